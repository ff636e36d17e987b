"""The goals that fill, seal, throw and catch, and the order that they must come in."""

from dataclasses import replace

from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.pack import Goal, Preparation, Step
from drillbay.formats.problems import quoted
from drillbay.formats.scene import Text
from drillbay.formats.schema1.equipment import Equipment
from drillbay.kernels.scalar import PI
from drillbay.kernels.vector import ZERO

_BRIMFUL = 0.9  # of a vessel: some always trickles out while it is being righted
_TOP_UP = Text(
    "Too little is left in {0} to seal it. Scoop more.",
    "ما بقي في {0} لا يكفي للإغلاق. اغرف المزيد.",
)


def read_collect(fields: Fields, equipment: Equipment, target: str) -> Goal:
    written = fields["mass"].required("the kilograms to collect")
    goal = Goal("collect", target, mass=written.number(Span(0.0001, 1000.0, "kg"), 0.0))
    vessel = equipment.objects[target].vessel if target else None
    beds = [spec.regolith for spec in equipment.objects.values() if spec.regolith]
    if target and vessel is None:
        fields["target"].error(f'{quoted(target)} cannot hold soil. Give it a "vessel".')
    if not beds:
        fields.whole.error('there is nothing to collect. Give an object a "regolith".')
    elif vessel:
        bore = PI * vessel.radius * vessel.radius * (vessel.mouth - vessel.bottom)
        capacity = bore * max(bed.density for bed in beds)
        supply = sum(b.pickup * b.density * b.size[0] * b.size[1] * b.size[2] for b in beds)
        if goal.mass > capacity:
            written.error(f"{quoted(target)} is full at {capacity:.4g} kg. Ask for less.")
        elif goal.mass > supply:
            written.error(f'the beds yield {supply:.4g} kg. Raise their "size" or "pickup".')
        elif goal.mass > _BRIMFUL * capacity:
            written.warn(f"this nearly fills its {capacity:.4g} kg, and will spill. Ask for less.")
    return goal


def read_seal(fields: Fields, equipment: Equipment, target: str) -> Goal:
    vessel = equipment.objects[target].vessel if target else None
    if target and not (vessel and vessel.lid):
        fields["target"].error(f'{quoted(target)} has no lid. Give it a "vessel" with a "lid".')
    return Goal("seal", target, lid=(vessel and vessel.lid) or "")


def read_rise(fields: Fields, equipment: Equipment) -> float:
    if equipment.gravity == ZERO:
        fields.whole.error('nothing rises or falls here. Give the pack a "gravity" above 0.')
    return fields["rise"].number(Span(0.05, 10.0, "m"), 0.2)


def with_sample(step: Step, earlier: list[Step], written: Value, equipment: Equipment) -> Step:
    """A seal needs the sample that was last collected, and prompts for it if that is lost."""
    if all(goal.kind not in ("collect", "seal") for goal in step.goals):
        return step
    goals = [goal for each in earlier for goal in each.goals]
    for goal in step.goals:
        sealed = any(g.kind == "seal" and g.target == goal.target for g in goals)
        if goal.kind == "collect" and goal.target and sealed:
            written.error(f"{quoted(goal.target)} is sealed by now. Collect before sealing.")
        goals.append(goal)
    samples = [g for g in goals if g.kind == "collect" and g.target == step.goal.target]
    if step.goal.kind != "seal" or not samples:
        return step
    label = equipment.label(step.goal.target)
    prompt = Text(_TOP_UP.en.format(label.get("en")), _TOP_UP.ar.format(label.get("ar")))
    return replace(
        step,
        goal=replace(step.goal, mass=samples[-1].mass),
        prepare=step.prepare or Preparation(samples[-1], prompt),
    )
