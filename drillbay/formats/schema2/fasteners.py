"""The lockwire and the pin of a mission's `world.fx`."""

from collections.abc import Iterator

from drillbay.formats.bounds import own_box
from drillbay.formats.effects import PinFx, TailFx, WireFx
from drillbay.formats.facets import Obstacle
from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.mission import Task
from drillbay.formats.scene import ObjectSpec, Shape
from drillbay.formats.schema1.equipment import Equipment
from drillbay.formats.schema2.phases import Plan
from drillbay.kernels.rotation import UPRIGHT, about, compose, multiply
from drillbay.kernels.scalar import PI, clamp, sin_cos
from drillbay.kernels.vector import ZERO, Vec, X, Y, Z, add, along, mix, sub

_SLIDE = Span(-1.0, 1.0, "m")
_USUAL_DEPTH = (0.0, 0.0, -0.03)
_THROWS = ((0.05, 0.0, 0.07), (-0.06, 0.0, 0.04))  # m by which the tails spring aside
_FLAT = 0.002  # m by which a top that a tail lies on may be uneven
_USUAL_GAUGE = 0.001  # m, the radius of a wire that is no torus


def read_wire(value: Value, plan: Plan, equipment: Equipment) -> WireFx | None:
    if not value.given:
        return None
    fields = value.fields()
    id, tasks = read_object(fields, equipment), plan.tasks.values()
    usual = next((t.key for t in tasks if t.goal.kind == "apply" and t.goal.target == id), "")
    cut = plan.find_task(fields["cutTask"]) if fields["cutTask"].given else usual
    spec = equipment.objects.get(id)
    return WireFx(id, cut, tuple(_tails(spec, equipment))) if spec and spec.shapes else None


def read_pin(value: Value, plan: Plan, equipment: Equipment) -> PinFx | None:
    if not value.given:
        return None
    fields = value.fields()
    keys = plan.find_task(fields["task"]), plan.find_task(fields["removeTask"])
    task, removal = map(plan.tasks.get, keys)
    depth, id = fields["depth"].vector(_SLIDE, _USUAL_DEPTH), read_object(fields, equipment)
    if id not in equipment.objects:
        return None
    authored = equipment.objects[id].position
    if removal and (task is None or removal.index < task.index):
        return PinFx(id, *keys, depth, sub(authored, depth), starts_in=True)
    zone = equipment.zones.get(_hole(id, task, plan)) if task else None
    return PinFx(id, *keys, depth, zone.position if zone else authored, zone.id if zone else "")


def read_object(fields: Fields, equipment: Equipment) -> str:
    return equipment.ids.find(fields["object"].required("the id of an object"), "object")


def _hole(pin: str, task: Task, plan: Plan) -> str:
    """The zone that the pin was last put in by then or, if `task` only takes it, is next put in."""
    places = [t for t in plan.tasks.values() if t.goal.kind == "place" and t.goal.target == pin]
    if task.goal.kind == "grab" and task.goal.target == pin:
        return next((each.goal.zone for each in places if each.index > task.index), "")
    return next((each.goal.zone for each in reversed(places) if each.index <= task.index), "")


def _tails(wire: ObjectSpec, equipment: Equipment) -> Iterator[TailFx]:
    """The ring's two halves, sprung open. Each lands flat on a level top, or on the floor."""
    box, first = own_box(wire), wire.shapes[0]
    radius = clamp(0.5 * max(sub(box[1], box[0])), 0.008, 0.06)
    gauge = first.size[1] if first.kind == "torus" else _USUAL_GAUGE
    turns = (sin_cos(0.3 * step) for step in range(-3, 4))
    arc = [(1.5 * radius * (cosine - 0.8), 1.5 * radius * sine, 0.0) for sine, cosine in turns]
    points = (*arc, add(arc[-1], (0.2 * radius, 0.4 * radius, 0.0)))
    shape = Shape("tube", (gauge, radius), first.material, solid=False, points=points)
    ring = compose((wire.position, wire.orientation), (mix(*box, 0.5), first.orientation))
    fixed = [Obstacle(each) for each in equipment.objects.values() if not each.grab]
    below = [each for each in fixed if not each.surrounds(ring[0], radius)]
    for half, throw in enumerate(_THROWS):
        start = compose(
            compose(ring, (ZERO, about(Z, PI * half))), ((0.6 * radius, 0.0, 0.0), UPRIGHT)
        )
        x, _, z = above = add(start[0], throw)
        rest = x, max([0.0, *(_level_top(each, above, radius) for each in below)]) + gauge, z
        yield TailFx(shape, start, (rest, multiply(about(Y, 0.7 + 2.0 * half), about(X, 0.5 * PI))))


def _level_top(thing: Obstacle, above: Vec, reach: float) -> float:
    """Its height under a place, where it is level for `reach` all round. Otherwise 0."""
    places = (along(above, way, side * reach) for way in (X, Z) for side in (-1.0, 1.0))
    met = [thing.first_crossing([place, (place[0], 0.0, place[2])]) for place in places]
    heights = [point[1] if point else 0.0 for point in met]
    return max(heights) if max(heights) - min(heights) < _FLAT else 0.0
