"""What a sequence did, from its events alone."""

from collections.abc import Iterable, Mapping
from typing import Any

from drillbay.scenario.events import Event


def sequence_report(events: Iterable[Event]) -> dict[str, Any]:
    """`status` is `running`, `complete`, `recovery_required` or `halted`."""
    report: dict[str, Any] = {"status": "running", "states": [], "flight": None, "failed_gates": []}
    for event in events:
        fields = event.fields
        match event.type:
            case "stateEntered":
                report["states"].append(fields["state"])
            case "sequenceEnded":
                report["status"] = fields["status"]
            case "gateChecked" if not fields["passed"]:
                report["failed_gates"].append(dict(fields))
            case "flightMeasured":
                report["flight"] = {
                    "apex_rise_m": fields["apexRise"],
                    "range_m": fields["range"],
                    "time_s": fields["seconds"],
                }
    return report


def describe_gate(gate: Mapping[str, Any]) -> str:
    """A `gateChecked` event's fields, in words."""
    bound = "most" if "most" in gate else "least"
    unit = "" if gate["unit"] in ("count", "share") else f" {gate['unit']}"
    where = f" ({', '.join(gate['objects'])})" if gate["objects"] else ""
    return (
        f"{gate['gate']}{where} in {gate['state']} measured {gate['measured']:.4g}{unit}, "
        f"and must be at {bound} {gate[bound]:.4g}{unit}"
    )
