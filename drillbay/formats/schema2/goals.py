"""The hands-on goals of a mission's tasks."""

from drillbay.formats.fields import Fields, Span
from drillbay.formats.pack import Goal
from drillbay.formats.problems import quoted
from drillbay.formats.schema1 import goals
from drillbay.formats.schema1.equipment import Equipment

TURNS = Span(0.01, 100.0, "turns")


def _with_tool(fields: Fields, equipment: Equipment) -> tuple[str, str]:
    target = goals.read_touchable(fields, equipment, "object", "button")
    if target in equipment.objects:
        equipment.make_pickable(target)
    tool = goals.read_carried(fields["tool"].required("the id of the tool"), equipment)
    if tool and tool == target:
        fields["tool"].error(f"{quoted(tool)} cannot work on itself. Name another tool or target.")
    return target, tool


def _poke(fields: Fields, equipment: Equipment) -> Goal:
    if not fields["tool"].given:
        return goals.READERS["poke"](fields, equipment)
    target, tool = _with_tool(fields, equipment)
    return Goal("apply", target, tool=tool)


def _toggle(fields: Fields, equipment: Equipment) -> Goal:
    goal = goals.READERS["toggle"](fields, equipment)
    if goal.target in equipment.gauges:
        fields["target"].error(f'{quoted(goal.target)} is a gauge. Use an "inspect" goal.')
    return goal


def _turn(fields: Fields, equipment: Equipment) -> Goal:
    target, tool = _with_tool(fields, equipment)
    if target in equipment.buttons:
        fields["target"].error(f"{quoted(target)} is a panel's button. Name an object.")
    sense = 1.0 if fields["dir"].choice(("ccw", "cw"), "ccw") == "ccw" else -1.0
    turns, torque = fields["turns"].number(TURNS, 1.0), fields["torque"].boolean(False)
    return Goal("turn", target, tool=tool, turns=sense * turns, torque=torque)


READERS: dict[str, goals.GoalReader] = {
    "poke": _poke,
    **{name: goals.READERS[name] for name in ("grab", "place", "inspect", "work")},
    "toggle": _toggle,
    "turn": _turn,
}
