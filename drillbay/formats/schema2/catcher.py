"""The catcher of a mission's `world.fx`."""

from dataclasses import replace
from typing import NamedTuple

from drillbay.formats.basins import Wish, hollowed, model_of
from drillbay.formats.bounds import object_box
from drillbay.formats.facets import Obstacle
from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.scene import ObjectSpec, ZoneSpec
from drillbay.formats.schema1.equipment import Equipment
from drillbay.formats.schema1.limits import POSITION, SIZE
from drillbay.formats.schema1.objects import is_carried
from drillbay.formats.schema2.fasteners import read_object
from drillbay.formats.schema2.phases import Plan
from drillbay.kernels.vector import Vec, Y, along

_AREA = Span(1e-6, 100.0, "m^2")
_ON_IT = 0.002  # m under a surface at which a place is still on it


class Catcher(NamedTuple):
    object: ObjectSpec | None = None
    zone: ZoneSpec | None = None


def read_catcher(value: Value, plan: Plan, equipment: Equipment) -> Catcher:
    """It makes the object hollow, and lifts it and its zone out of whatever they are sunk in."""
    if not value.given:
        return Catcher()
    fields = value.fields()
    id, wish = read_object(fields, equipment), _read_wish(fields)
    goals = (task.goal for task in plan.tasks.values())
    usual = next((goal.zone for goal in goals if goal.kind == "place" and goal.target == id), "")
    zone = equipment.zones.get(equipment.ids.find(fields["zone"], "zone") or usual)
    spec = equipment.objects.get(id)
    if not (spec and spec.shapes):
        return Catcher(None, zone)
    was_model, spec = model_of(spec), hollowed(spec, wish)
    if was_model and not model_of(spec):
        fields["object"].warn(
            "its model has no hollow that opens upward, so a plain basin of its size is drawn. "
            "Model the inside too."
        )
    if is_carried(spec):
        under = spec.position[1] - object_box(spec)[0][1]
        fixed = [Obstacle(each) for each in equipment.objects.values() if not each.grab]
        spec = replace(spec, position=_standing(spec.position, under, fixed))
        if zone and zone.id in spec.snaps_to:
            zone = replace(zone, position=_standing(zone.position, under, fixed))
            equipment.zones[zone.id] = zone
    equipment.objects[id] = spec
    return Catcher(spec, zone)


def _read_wish(fields: Fields) -> Wish:
    fill, radius = fields["fill"].fields(), fields["radius"].number(SIZE, None)
    width, length = fill["w"].number(SIZE, None), fill["h"].number(SIZE, None)
    return Wish(
        width=width or (radius and 2.0 * radius),
        length=length or (radius and 2.0 * radius),
        depth=fill["depth"].number(SIZE, fields["height"].number(SIZE, None)),
        floor=fields["floorY"].number(POSITION, None),
        area=fill["area"].number(_AREA, width and length and width * length),
    )


def _standing(place: Vec, under: float, fixed: list[Obstacle]) -> Vec:
    """For a thing that reaches `under` below its position."""
    plumb = along(place, Y, _ON_IT), along(place, Y, -under)
    tops = [met[1] for each in fixed if (met := each.first_crossing(plumb))]
    top = max([0.0, *tops])
    return (place[0], top + under, place[2]) if top - plumb[1][1] > 1e-6 else place
