"""When a press of a button that has latched is meant as one more press, and not to let it out."""

from drillbay.formats.equipment.installation import Installation
from drillbay.formats.equipment.loops import own_reactions
from drillbay.formats.equipment.values import FALSE, TRUE, Address
from drillbay.scenario.equipment.clicks import stands
from drillbay.scenario.procedure.prerequisites import prerequisites
from drillbay.scenario.procedure.progress import ProcedureProgress


def is_asked_again(progress: ProcedureProgress, address: Address) -> bool:
    """Whether the open step wants that control pressed, and left as it is."""
    if (step := progress.open) is None or (goal := step.step.goal).blocked:
        return False
    installation, values = progress.pack.installation, progress.values
    hotspot = installation.hotspot(address)
    if address == goal.address and goal.value is not None:
        # Each alarm needs an answer of its own, and so does each step on a button.
        again = step.audio or (hotspot.kind == "button" and address in progress.answered)
        return bool(again) and stands(goal, values)
    latched = hotspot.kind == "button" and values[address] == TRUE and address in values.causes
    if not latched or _switches_off(installation, address):
        return False
    if goal.kind == "work" and goal.value is None:
        return goal.address in (address, Address(address.unit, ""))
    return (address, TRUE) in prerequisites(installation, goal)


def _switches_off(installation: Installation, address: Address) -> bool:
    """Whether letting it out does something, as with a power button."""
    unit = installation.by_id[address.unit]
    reactions = (*installation.reactions, *own_reactions(unit))
    sources = (key for h in unit.hotspots for key in (h.power, h.follows and h.follows.key))
    return address.key in sources or any(each.when == (address, FALSE) for each in reactions)
