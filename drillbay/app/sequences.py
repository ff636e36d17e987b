"""How a robot's sequence went wrong, in words."""

from collections.abc import Mapping
from typing import Any

from drillbay.scenario.sequence.report import describe_gate

_ENDINGS = {
    "recovery_required": "The robot missed its catch, and ended in recovery_required",
    "halted": "The robot halted",
}


def sequence_trouble(report: Mapping[str, Any]) -> str | None:
    """None while it is running, and once it is complete."""
    if (ending := _ENDINGS.get(report["status"])) is None:
        return None
    gates = "; ".join(f"gate {describe_gate(gate)}" for gate in report["failed_gates"])
    return f"{ending}: {gates}." if gates else f"{ending}."
