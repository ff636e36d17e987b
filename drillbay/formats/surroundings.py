"""The bench and the room that the runtime supplies round a schema-1 pack."""

from collections.abc import Collection
from dataclasses import replace

from drillbay.formats.bounds import Box, object_box, panel_box, union, zone_box
from drillbay.formats.scene import Material, ObjectSpec, Scene, Shape
from drillbay.kernels.vector import Vec, add, mix, sub

FLOOR = -0.9
SPAWN: Vec = (0.0, FLOOR, 0.55)

_SMALLEST_TOP: Box = ((-0.7, 0.0, -0.4), (0.7, 0.0, 0.4))
_SMALLEST_ROOM: Box = ((-3.0, FLOOR, -1.6), (3.0, 2.1, 3.0))
_TOP_THICKNESS, _LEG, _LEG_INSET = 0.04, 0.05, 0.04
_BENCH_MARGIN, _ROOM_MARGIN = 0.05, 0.8
_SLAB = 0.3  # m: thick enough that nothing thrown passes through in one tick

_WORKTOP = Material((0.52, 0.54, 0.55), metal=0.3, rough=0.55, grain=0.15)
_FRAME = Material((0.16, 0.22, 0.3), rough=0.5)
_CONCRETE = Material((0.42, 0.43, 0.42), rough=0.85, grain=0.6)
_PAINT = Material((0.76, 0.77, 0.74), rough=0.9, grain=0.2)


def furnished(scene: Scene, scenery: Collection[str]) -> Scene:
    """`scene` on a bench in a room, both big enough for all but the objects named in `scenery`."""
    things = [object_box(spec) for spec in scene.objects if spec.id not in scenery]
    things += map(panel_box, scene.panels)
    things += (
        # A safety zone is only air, so its centre is all that needs a bench under it.
        zone_box(zone) if zone.kind == "snap" else (zone.position, zone.position)
        for zone in scene.zones
    )
    # What lies wholly below the top is on the floor, and a wider bench would only cover it.
    on_bench = [box for box in things if box[1][1] >= 0.0]
    top = _grown(_SMALLEST_TOP, on_bench, _BENCH_MARGIN)
    low, high = _grown(_SMALLEST_ROOM, [top, *things], _ROOM_MARGIN)
    room = (low[0], FLOOR, low[2]), high
    objects = (*scene.objects, _bench(top), *_room(room))
    return replace(scene, objects=objects, room=room, spawn=SPAWN)


def _grown(smallest: Box, boxes: list[Box], margin: float) -> Box:
    """Each side moves out, to `margin` beyond `boxes`, only if one of them crosses it."""
    low, high = union([smallest, *boxes])

    def beyond(corner: Vec, least: Vec, by: float) -> Vec:
        x, y, z = (by if abs(a - b) > 1e-9 else 0.0 for a, b in zip(corner, least, strict=True))
        return add(corner, (x, y, z))

    return beyond(low, smallest[0], -margin), beyond(high, smallest[1], margin)


def _block(low: Vec, high: Vec, material: Material) -> Shape:
    return Shape("box", sub(high, low), material, mix(low, high, 0.5))


def _bench(top: Box) -> ObjectSpec:
    (left, _, back), (right, _, front) = top
    shapes = [_block((left, -_TOP_THICKNESS, back), (right, 0.0, front), _WORKTOP)]
    shapes += (
        _block((x, FLOOR, z), (x + _LEG, -_TOP_THICKNESS, z + _LEG), _FRAME)
        for x in (left + _LEG_INSET, right - _LEG_INSET - _LEG)
        for z in (back + _LEG_INSET, front - _LEG_INSET - _LEG)
    )
    return ObjectSpec("@bench", tuple(shapes), supplied=True)


def _room(inside: Box) -> tuple[ObjectSpec, ...]:
    (left, floor, back), (right, ceiling, front) = inside
    x0, y0, z0 = sub(inside[0], (_SLAB, _SLAB, _SLAB))
    x1, y1, z1 = add(inside[1], (_SLAB, _SLAB, _SLAB))
    slabs = {
        "@floor": (_block((x0, y0, z0), (x1, floor, z1), _CONCRETE),),
        "@walls": (
            _block((x0, floor, z0), (x1, ceiling, back), _PAINT),
            _block((x0, floor, front), (x1, ceiling, z1), _PAINT),
            _block((x0, floor, back), (left, ceiling, front), _PAINT),
            _block((right, floor, back), (x1, ceiling, front), _PAINT),
        ),
        "@ceiling": (_block((x0, ceiling, z0), (x1, y1, z1), _PAINT),),
    }
    return tuple(ObjectSpec(id, shapes, supplied=True) for id, shapes in slabs.items())
