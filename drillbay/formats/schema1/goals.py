"""Each type of goal, checked against the equipment that it needs."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeAlias

from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.pack import Goal
from drillbay.formats.problems import quoted
from drillbay.formats.scene import LineSpec, Text
from drillbay.formats.schema1.equipment import Equipment
from drillbay.formats.schema1.limits import PRESSURE, TOLERANCE
from drillbay.formats.schema1.mechanisms import read_hinge_angle
from drillbay.formats.schema1.objects import is_carried
from drillbay.formats.schema1.sampling_goals import read_collect, read_rise, read_seal
from drillbay.formats.sequence import STATES

GoalReader: TypeAlias = Callable[[Fields, Equipment], Goal]

_ON_A_JOINT = 'No goal watches a "joint". For a lever or a door, give it a "hinge" instead.'
_GLANCE = 0.001  # s: under one tick, since a dwell of exactly 0 is not watched for


def read_goal(
    value: Value, equipment: Equipment, readers: Mapping[str, GoalReader] | None = None
) -> Goal | None:
    """`readers` are those of a format that has other types than schema 1."""
    readers = readers or READERS
    wanted = 'a goal such as { "type": "poke", "target": "start" }'
    if not isinstance(value.node.value, dict):
        value.required(wanted).expected(wanted)
        return None
    fields = value.fields()
    types = [*readers, *equipment.plugins.goals]
    kind = fields["type"].required(f"one of {', '.join(types)}").choice(types, None)
    if kind is None:
        fields.all()
        return None
    if kind in equipment.plugins.goals:
        return equipment.plugins.read_goal(kind, fields, equipment.ids)
    return readers[kind](fields, equipment)


def read_carried(value: Value, equipment: Equipment) -> str:
    """The id of an object that can be picked up, or ""."""
    id = equipment.ids.find(value, "object")
    if not id or is_carried(equipment.objects[id]):
        return id
    hinged = equipment.objects[id].hinge is not None
    mend = 'A hinge takes a "rotate" goal.' if hinged else 'Give it "grabbable": true.'
    mend = _ON_A_JOINT if equipment.objects[id].joint else mend
    value.error(f"{quoted(id)} cannot be picked up. {mend}")
    return ""


def plain_instruction(goal: Goal, equipment: Equipment) -> Text:
    """For a step whose author wrote none."""
    wording = _WORDING[_manner(goal)]
    target, other = (
        equipment.label(goal.target),
        equipment.label(goal.zone or goal.lid or goal.tool),
    )
    amount = f"{1000.0 * goal.mass or 100.0 * goal.rise:g}"  # g or cm
    return Text(
        wording.en.format(target.get("en"), other.get("en"), amount),
        wording.ar.format(target.get("ar"), other.get("ar"), amount),
    )


def _manner(goal: Goal) -> str:
    if goal.kind == "work" and not (goal.address and goal.address.key):
        return "select"
    if goal.kind == "toggle" and not goal.state:
        return "off"
    return "try" if goal.blocked else goal.kind


def target_of(fields: Fields) -> Value:
    return fields["target"].required("the id of what this goal acts on")


def read_touchable(fields: Fields, equipment: Equipment, *kinds: str) -> str:
    id = equipment.ids.find(target_of(fields), *kinds)
    spec = equipment.objects.get(id)
    if spec and all(shape.when == "snapped" for shape in spec.shapes):
        fields["target"].error(f'{quoted(id)} has no shape to point at. Give it a "primitive".')
    return id


def _pressed(fields: Fields, equipment: Equipment, toggled: bool = False) -> str:
    id = read_touchable(fields, equipment, "button", "object")
    if id in equipment.installed.objects:
        fields["target"].error(f'{quoted(id)} is equipment. Use a goal of the type "work".')
    elif id in equipment.objects:
        equipment.make_pokeable(id, "toggle" if toggled else "button")
    elif id and toggled and equipment.buttons[id].kind != "toggle":
        fields["target"].error(
            f'{quoted(id)} springs back. Give it "kind": "toggle", or use a "poke" goal.'
        )
    return id


def _poke(fields: Fields, equipment: Equipment) -> Goal:
    return Goal("poke", _pressed(fields, equipment))


def _toggle(fields: Fields, equipment: Equipment) -> Goal:
    target = _pressed(fields, equipment, toggled=True)
    return Goal("toggle", target, state=fields["state"].switch(True))


def _grab(fields: Fields, equipment: Equipment) -> Goal:
    return Goal("grab", read_carried(target_of(fields), equipment))


def _place(fields: Fields, equipment: Equipment) -> Goal:
    target = read_carried(target_of(fields), equipment)
    place = fields["zone"].required("the id of the snap zone that the part goes in")
    zone = equipment.ids.find(place, "zone")
    if zone and equipment.zones[zone].kind != "snap":
        place.error(f"{quoted(zone)} is a safety zone. Name a snap zone.")
    elif zone and target and zone not in equipment.objects[target].snaps_to:
        place.error(
            f"{quoted(zone)} does not take {quoted(target)}. "
            'Add the part to the zone\'s "accepts", or the zone to the part\'s "snapTo".'
        )
    return Goal("place", target, zone)


def _inspect(fields: Fields, equipment: Equipment) -> Goal:
    reading = equipment.installed.shown_for(fields["target"])
    target = reading or read_touchable(fields, equipment, "object", "panel", "button")
    if target in equipment.objects:
        equipment.make_pickable(target)
    seconds = fields["seconds"].number(Span(0.0, 600.0, "s"), 2.0)
    return Goal("inspect", target, seconds=max(seconds, _GLANCE))


def _quiz(fields: Fields, equipment: Equipment) -> Goal:
    return Goal("quiz")


def _rotate(fields: Fields, equipment: Equipment) -> Goal:
    target = equipment.ids.find(target_of(fields), "object")
    hinge = equipment.objects[target].hinge if target else None
    written, tolerance = fields["angle"], fields["tolerance"].number(TOLERANCE, None)
    if hinge is None:
        if target:
            mend = _ON_A_JOINT if equipment.objects[target].joint else 'Give it a "hinge".'
            fields["target"].error(f"{quoted(target)} cannot turn in a step. {mend}")
        return Goal("rotate", target)
    angle = hinge.latch_angle
    if written.given or angle is None:
        angle = read_hinge_angle(written, hinge.limits)
    goal = Goal("rotate", target, angle=angle, tolerance=tolerance or hinge.latch_tolerance)
    seat = hinge.latch_angle
    if seat is not None and angle * seat > 0.0 and abs(angle) - goal.tolerance > abs(seat):
        written.error(f"the hinge latches at {seat:g} rad, before it gets here. Give less.")
    return goal


def _line(fields: Fields, equipment: Equipment) -> LineSpec | None:
    if not fields["line"].given and len(equipment.lines) == 1:
        return next(iter(equipment.lines.values()))
    named = fields["line"].required('the id of one of the pack\'s "lines"')
    return equipment.lines.get(equipment.ids.find(named, "line"))


def _on_line(goal: Goal, fields: Fields, line: LineSpec | None) -> Goal:
    below = fields["below"].number(PRESSURE, line.bleed_to if line else 0.0)
    return replace(goal, line=line.id if line else "", below=below)


def _bleed(fields: Fields, equipment: Equipment) -> Goal:
    line = _line(fields, equipment)
    if line and not line.bleed:
        fields["line"].error(f'{quoted(line.id)} has no bleed valve. Name one as its "bleed".')
    return _on_line(Goal("bleed", (line and line.bleed) or ""), fields, line)


def _verify(fields: Fields, equipment: Equipment) -> Goal:
    return _on_line(Goal("verify", _pressed(fields, equipment)), fields, _line(fields, equipment))


def _collect(fields: Fields, equipment: Equipment) -> Goal:
    return read_collect(fields, equipment, read_carried(target_of(fields), equipment))


def _seal(fields: Fields, equipment: Equipment) -> Goal:
    return read_seal(fields, equipment, read_carried(target_of(fields), equipment))


def _throw(fields: Fields, equipment: Equipment) -> Goal:
    target = read_carried(target_of(fields), equipment)
    return Goal("throw", target, rise=read_rise(fields, equipment))


def _catch(fields: Fields, equipment: Equipment) -> Goal:
    return replace(_throw(fields, equipment), kind="catch")


def _sequence(fields: Fields, equipment: Equipment) -> Goal:
    if not equipment.has_sequence:
        fields.whole.error('there is no robot to wait for. Add the pack\'s "sequence".')
    return Goal("sequence", until=fields["until"].choice(STATES, STATES[-1]))


def _wait(fields: Fields, equipment: Equipment) -> Goal:
    seconds = fields["seconds"].required("how long the step lasts")
    return Goal("wait", seconds=seconds.number(Span(0.0, 86_400.0, "s"), 0.0))


def _work(fields: Fields, equipment: Equipment) -> Goal:
    return equipment.installed.read_work(fields)


READERS: dict[str, GoalReader] = {
    "poke": _poke,
    "toggle": _toggle,
    "grab": _grab,
    "place": _place,
    "inspect": _inspect,
    "quiz": _quiz,
    "sequence": _sequence,
    "rotate": _rotate,
    "bleed": _bleed,
    "verify": _verify,
    "collect": _collect,
    "seal": _seal,
    "throw": _throw,
    "catch": _catch,
    "wait": _wait,
    "work": _work,
}
GOAL_TYPES = tuple(READERS)
_WORDING = {
    "poke": Text("Press {0}.", "اضغط {0}."),
    "toggle": Text("Switch on {0}.", "شغّل {0}."),
    "off": Text("Switch off {0}.", "أوقف {0}."),
    "grab": Text("Pick up {0}.", "التقط {0}."),
    "place": Text("Put {0} in {1}.", "ضع {0} في {1}."),
    "inspect": Text("Look closely at {0}.", "افحص {0}."),
    "sequence": Text("Watch the robot.", "راقب الروبوت."),
    "wait": Text("Wait.", "انتظر."),
    "work": Text("Operate {0}.", "استعمل {0}."),
    "select": Text("Select {0}.", "اختر {0}."),
    "try": Text("Try {0}, to prove that it cannot move.", "حاول تحريك {0} للتأكد من ثباته."),
    "plugin": Text("Do the task.", "نفّذ المهمة."),
    "quiz": Text("Answer the questions.", "أجب عن الأسئلة."),
    "rotate": Text("Turn {0}.", "أدر {0}."),
    "apply": Text("Use {1} on {0}.", "استخدم {1} على {0}."),
    "turn": Text("Turn {0} with {1}.", "أدر {0} باستخدام {1}."),
    "bleed": Text("Open {0} and let the pressure fall.", "افتح {0} وانتظر هبوط الضغط."),
    "verify": Text("Check the pressure, then press {0}.", "تحقق من الضغط، ثم اضغط {0}."),
    "collect": Text("Scoop at least {2} g into {0}.", "اغرف {2} غ على الأقل في {0}."),
    "seal": Text("Close {0} with {1}.", "أغلق {0} باستخدام {1}."),
    "throw": Text("Throw {0} at least {2} cm upward.", "ارمِ {0} إلى أعلى {2} سم على الأقل."),
    "catch": Text(
        "Catch {0} as it falls from a throw of at least {2} cm.",
        "أمسك {0} أثناء الهبوط من رمية لا تقل عن {2} سم.",
    ),
}
