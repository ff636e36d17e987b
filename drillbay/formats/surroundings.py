"""The bench and the room, or the lunar ground, that the runtime supplies round a pack."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import product

from drillbay.formats.bay import APRON, bay_fittings
from drillbay.formats.bounds import Box, object_box, panel_box, union, zone_box
from drillbay.formats.moon import on_the_moon
from drillbay.formats.scene import Material, ObjectSpec, Scene, Shape
from drillbay.kernels.vector import Vec, add, mix, sub

FLOOR = -0.9
SPAWN: Vec = (0.0, FLOOR, 0.55)

_SMALLEST_TOP: Box = ((-0.7, 0.0, -0.4), (0.7, 0.0, 0.4))
_SMALLEST_ROOM: Box = ((-3.0, FLOOR, -1.6), (3.0, 2.1, 3.0))
_SMALLEST_HALL: Box = ((-3.0, 0.0, -2.2), (3.0, 3.6, 2.6))
"""The space that is clear of the bay's furniture."""
_BODY, _TALLEST, _UNDERFOOT = 0.3, 2.0, 0.15  # m: a trainee's radius and height, and a step
_TOP_THICKNESS, _LEG, _LEG_INSET = 0.04, 0.05, 0.04
_BENCH_MARGIN, _ROOM_MARGIN = 0.05, 0.8
_SLAB = 0.3  # m: thick enough that nothing thrown passes through in one tick

_TAPE_TOP = 0.00045  # m: over the floor's joints, and under where a puddle is drawn
_DADO = 1.15  # m above the floor
_LAMP_PITCH = (2.0, 1.6)
"""In x and z, from the middle of the room: where the renderer's reflections have the lamps."""
_MOST_LAMPS = 7  # in a row

_WORKTOP = Material((0.6, 0.62, 0.61), rough=0.5, grain=0.18)
_FRAME = Material((0.17, 0.32, 0.5), rough=0.45)
_STEEL = Material((0.8, 0.82, 0.84), metal=1.0, rough=0.35)
_RUBBER = Material((0.12, 0.13, 0.14), rough=0.8)
_CONCRETE = Material((0.47, 0.48, 0.48), rough=0.7, grain=0.5)
_PAINT = Material((0.86, 0.86, 0.83), rough=0.9, grain=0.08)
_GLOSS = Material((0.55, 0.62, 0.65), rough=0.55, grain=0.1)
_TRIM = Material((0.27, 0.33, 0.38), rough=0.55)
_TAPE = Material((0.85, 0.7, 0.12), rough=0.6)
_GLASS = Material((0.1, 0.14, 0.17), rough=0.08)
_DIFFUSER = Material((1.0, 1.0, 1.0), emissive=(1.0, 0.99, 0.96), emissive_intensity=3.0)


def furnished(scene: Scene, scenery: Collection[str], aside: Collection[str] = ()) -> Scene:
    """`scene` on a bench in a room, both big enough for all but the objects named in `scenery`.

    The objects named in `aside` need room, and no bench. On the Moon there is only the ground,
    which is level under everything.
    """
    things = _boxes(scene, scenery)
    if scene.setting == "moon":
        things += (object_box(spec) for spec in scene.objects if spec.id in scenery)
        return on_the_moon(replace(scene, spawn=SPAWN), things)
    # What lies wholly below the top is on the floor, and a wider bench would only cover it.
    on_bench = [box for box in _boxes(scene, {*scenery, *aside}) if box[1][1] >= 0.0]
    top = _grown(_SMALLEST_TOP, on_bench, _BENCH_MARGIN)
    low, high = _grown(_SMALLEST_ROOM, [top, *things], _ROOM_MARGIN)
    room = (low[0], FLOOR, low[2]), high
    objects = (*scene.objects, _bench(top), *_room(room, scene.lighting))
    return replace(scene, objects=objects, room=room, spawn=SPAWN)


def housed(scene: Scene, scenery: Collection[str], footprint: Box | None) -> Scene:
    """`scene` on the floor of a bay, at y = 0, with tape round the `footprint` to keep clear."""
    things = _boxes(scene, scenery)
    spawn = _standing_room([box for box in things if box[1][1] > _UNDERFOOT])
    things += [(spawn, spawn), *([footprint] if footprint else [])]
    low, high = _grown(_SMALLEST_HALL, things, _ROOM_MARGIN)
    room = _inset(((low[0], 0.0, low[2]), high), -APRON)
    floor, *others = _room(room, scene.lighting)
    tape = _band(footprint, (-0.01, _TAPE_TOP), 0.05, _TAPE) if footprint else []
    floor = replace(floor, shapes=(*tape, *floor.shapes))
    objects = *scene.objects, floor, *others, *bay_fittings(room)
    return replace(scene, objects=objects, room=room, spawn=spawn)


def _standing_room(things: list[Box]) -> Vec:
    """As far ahead of the origin as a bench's trainee stands, or further back to be clear."""
    z = SPAWN[2]
    for low, high in sorted(things, key=lambda box: box[0][2]):
        beside = low[0] > _BODY or high[0] < -_BODY or low[1] > _TALLEST
        if not beside and low[2] - _BODY < z:
            z = max(z, high[2] + _BODY)
    return 0.0, 0.0, z


def _boxes(scene: Scene, scenery: Collection[str]) -> list[Box]:
    things = [object_box(spec) for spec in scene.objects if spec.id not in scenery]
    things += map(panel_box, scene.panels)
    things += (
        # A safety zone is only air, so its centre is all that needs a bench under it.
        zone_box(zone) if zone.kind == "snap" else (zone.position, zone.position)
        for zone in scene.zones
    )
    return things


def _grown(smallest: Box, boxes: list[Box], margin: float) -> Box:
    """Each side moves out, to `margin` beyond `boxes`, only if one of them crosses it."""
    low, high = union([smallest, *boxes])

    def beyond(corner: Vec, least: Vec, by: float) -> Vec:
        x, y, z = (by if abs(a - b) > 1e-9 else 0.0 for a, b in zip(corner, least, strict=True))
        return add(corner, (x, y, z))

    return beyond(low, smallest[0], -margin), beyond(high, smallest[1], margin)


def _block(low: Vec, high: Vec, material: Material) -> Shape:
    return Shape("box", sub(high, low), material, mix(low, high, 0.5))


def _detail(low: Vec, high: Vec, material: Material) -> Shape:
    return replace(_block(low, high, material), solid=False)


def _band(plan: Box, heights: tuple[float, float], width: float, material: Material) -> list[Shape]:
    """Four drawn strips, just inside the sides of `plan`."""
    (left, _, back), (right, _, front) = plan
    low, high = heights
    return [
        _detail((left, low, back), (right, high, back + width), material),
        _detail((left, low, front - width), (right, high, front), material),
        _detail((left, low, back + width), (left + width, high, front - width), material),
        _detail((right - width, low, back + width), (right, high, front - width), material),
    ]


def _inset(plan: Box, by: float) -> Box:
    return add(plan[0], (by, 0.0, by)), sub(plan[1], (by, 0.0, by))


def _bench(top: Box) -> ObjectSpec:
    """Only the top and the legs are solid."""
    (left, _, back), (right, _, front) = top
    shapes = [_block((left, -_TOP_THICKNESS, back), (right, 0.0, front), _WORKTOP)]
    shapes += _band(_inset(top, -0.002), (-_TOP_THICKNESS - 0.002, -0.003), 0.02, _STEEL)
    shapes += _frame(_inset(top, _LEG_INSET))
    return ObjectSpec("@bench", tuple(shapes), supplied=True)


def _frame(plan: Box) -> Iterator[Shape]:
    """Legs on feet, an apron with two drawers, and rails that leave the front open for knees."""
    (left, _, back), (right, _, front) = plan
    sides, under, rail = (left, right - _LEG), -_TOP_THICKNESS, FLOOR + 0.18
    for x, z in product(sides, (back, front - _LEG)):
        yield _block((x, FLOOR, z), (x + _LEG, under, z + _LEG), _FRAME)
        foot = (x - 0.01, FLOOR, z - 0.01), (x + _LEG + 0.01, FLOOR + 0.02, z + _LEG + 0.01)
        yield _detail(*foot, _RUBBER)
    yield from _band(_inset(plan, 0.005), (under - 0.11, under), 0.025, _FRAME)
    for x in sides:
        yield _detail((x + 0.01, rail, back + 0.01), (x + 0.04, rail + 0.04, front - 0.01), _FRAME)
    yield _detail(
        (left + 0.01, rail, back + 0.01), (right - 0.01, rail + 0.04, back + 0.04), _FRAME
    )
    for x in (0.5 * (left + right) + offset for offset in (-0.3, 0.3)):
        face = (x - 0.27, under - 0.1, front - 0.01), (x + 0.27, under - 0.012, front + 0.008)
        yield _detail(*face, _GLOSS)
        pull = (x - 0.09, under - 0.06, front), (x + 0.09, under - 0.048, front + 0.026)
        yield _detail(*pull, _STEEL)


def _room(inside: Box, lighting: float) -> tuple[ObjectSpec, ...]:
    """Only its six slabs are solid."""
    (left, floor, back), (right, ceiling, front) = inside
    x0, y0, z0 = sub(inside[0], (_SLAB, _SLAB, _SLAB))
    x1, y1, z1 = add(inside[1], (_SLAB, _SLAB, _SLAB))
    dado = floor + _DADO
    slabs = {
        "@floor": (_block((x0, y0, z0), (x1, floor, z1), _CONCRETE),),
        "@walls": (
            # The paint comes first, so that the depth test spares shading the wall behind it.
            *_band(inside, (floor, floor + 0.1), 0.014, _TRIM),
            *_band(inside, (dado, dado + 0.04), 0.006, _TRIM),
            *_door((0.0, floor, front)),
            *_band(inside, (floor, dado), 0.004, _GLOSS),
            _block((x0, floor, z0), (x1, ceiling, back), _PAINT),
            _block((x0, floor, front), (x1, ceiling, z1), _PAINT),
            _block((x0, floor, back), (left, ceiling, front), _PAINT),
            _block((right, floor, back), (x1, ceiling, front), _PAINT),
        ),
        "@ceiling": (*_lamps(inside, lighting), _block((x0, ceiling, z0), (x1, y1, z1), _PAINT)),
    }
    return tuple(ObjectSpec(id, shapes, supplied=True) for id, shapes in slabs.items())


def _door(sill: Vec) -> Iterator[Shape]:
    """In a wall that faces -Z."""
    pieces = (
        ((-0.53, 0.0, -0.018), (0.53, 2.12, 0.0), _TRIM),
        ((-0.46, 0.01, -0.024), (0.46, 2.05, 0.0), _FRAME),
        ((-0.43, 0.03, -0.027), (0.43, 0.26, 0.0), _STEEL),  # kick plate
        ((-0.32, 1.18, -0.027), (-0.08, 1.87, 0.0), _STEEL),
        ((-0.3, 1.2, -0.029), (-0.1, 1.85, 0.0), _GLASS),
        ((-0.42, 0.92, -0.028), (-0.36, 1.1, 0.0), _STEEL),  # the handle's plate, neck and lever
        ((-0.4, 1.03, -0.07), (-0.38, 1.05, 0.0), _STEEL),
        ((-0.4, 1.03, -0.085), (-0.26, 1.05, -0.067), _STEEL),
    )
    return (_detail(add(sill, low), add(sill, high), material) for low, high, material in pieces)


def _lamps(inside: Box, lighting: float) -> Iterator[Shape]:
    (left, _, back), (right, ceiling, front) = inside
    lit = replace(_DIFFUSER, emissive_intensity=_DIFFUSER.emissive_intensity * lighting)
    across, along = _row(left, right, _LAMP_PITCH[0]), _row(back, front, _LAMP_PITCH[1])
    for x, z in product(across, along):
        yield _detail((x - 0.63, ceiling - 0.05, z - 0.11), (x + 0.63, ceiling, z + 0.11), _GLOSS)
        yield _detail((x - 0.6, ceiling - 0.08, z - 0.09), (x + 0.6, ceiling - 0.04, z + 0.09), lit)


def _row(low: float, high: float, pitch: float) -> list[float]:
    """Places `pitch` apart about the middle, clear of the ends. A long row skips some evenly."""
    each_side = int((0.5 * (high - low) - 0.65) / pitch)
    stride = -(-each_side // (_MOST_LAMPS // 2))
    shown = each_side // stride
    return [0.5 * (low + high) + index * stride * pitch for index in range(-shown, shown + 1)]
