"""Says which button a step needs, where it is about the belt, the inventory or a tool."""

from drillbay.app.hud.facility import phrases
from drillbay.app.hud.team.phrases import OTHERS_STEP
from drillbay.app.hud.words import Voice
from drillbay.formats.pack import Goal
from drillbay.formats.team import roles_of
from drillbay.render.presence import carries, left_to
from drillbay.scenario.inventory.inventory import Inventory
from drillbay.sim.simulation import Simulation


def how_to_handle(sim: Simulation, goal: Goal | None, say: Voice, vr: bool) -> str:
    """Empty for a step that a click or a look does."""
    if goal is None or (inventory := sim.inventory) is None:
        return ""
    if doer := left_to(sim):
        return say.fill(OTHERS_STEP, next(r.label for r in roles_of(sim.pack) if r.id == doer))
    if not carries(sim):
        return ""
    units = sim.pack.installation.by_id
    at_hand = (inventory.in_use, *inventory.slots, *inventory.on_belt)
    if goal.kind == "use":
        tools = (id for id in at_hand if id and units[id].tool_category == goal.category)
        if not (tool := next(tools, "")):
            return ""
        return _fetch(sim, inventory, tool, say, vr) or say(phrases.HOW_TO_USE[vr])
    if goal.kind == "take":
        belted = (id == goal.target or units[id].type.id == goal.type for id in inventory.on_belt)
        return say(phrases.ON_THE_BELT if any(belted) else phrases.HOW_TO_TAKE)
    if goal.kind in ("move", "release"):
        if (thing := goal.target or inventory.in_use) not in units or thing not in at_hand:
            return say(phrases.HOW_TO_TAKE)
        return _fetch(sim, inventory, thing, say, vr) or say(phrases.HOW_TO_DROP)
    return ""


def _fetch(sim: Simulation, inventory: Inventory, id: str, say: Voice, vr: bool) -> str:
    """Empty if it is the item in use."""
    name = say(sim.pack.installation.by_id[id].name) or id
    if id == inventory.in_use:
        return ""
    if id in inventory.slots:
        return say.fill(phrases.HOW_TO_CHOOSE[vr], name)
    return say.fill(phrases.FROM_THE_BELT, name)
