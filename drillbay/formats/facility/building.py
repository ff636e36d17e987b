"""The scene of a layout: its floors, walls and decorations, round its equipment."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from drillbay.formats.bounds import object_box
from drillbay.formats.equipment.installation import Unit
from drillbay.formats.equipment.pieces import objects_of
from drillbay.formats.facility.layout import Layout, Space
from drillbay.formats.floorplan import Area, Floorplan, Room, Zone
from drillbay.formats.scene import Material, ObjectSpec, Scene, Shape
from drillbay.kernels.vector import Vec

_WALL, _HEIGHT, _DOOR_HEIGHT, _NEAR = 0.1, 3.0, 2.2, 0.3  # m
_STEP, _HEADROOM = 0.3, 1.8  # m


def scene_of(layout: Layout, units: Sequence[Unit], spawn: Vec) -> Scene:
    equipment = [(unit, objects_of(unit)) for unit in units]
    boxes = (object_box(objects[0]) for unit, objects in equipment if not unit.is_carried)
    obstacles = tuple(Area(a[::2], b[::2]) for a, b in boxes if b[1] > _STEP and a[1] < _HEADROOM)
    rooms, walls, doorways = [], [], []
    for space in layout.spaces:
        runs = list(_wall_runs(space, layout))
        walls += [area for area, gap in runs if not gap]
        doorways += [area for area, gap in runs if gap]
        whole = Area(space.low, space.high)
        shapes = [_slab(area, _DOOR_HEIGHT if gap else 0.0, _HEIGHT) for area, gap in runs]
        shapes += [_slab(whole, -0.2, 0.0)]
        if not space.outdoor:
            roof = _slab(whole, _HEIGHT, _HEIGHT + 0.2)
            rooms.append(ObjectSpec(f"@ceiling.{space.id}", (roof,), supplied=True))
        rooms.append(ObjectSpec(f"@{space.id}", tuple(shapes), supplied=True))
    spaces = tuple(Zone(space.zone, space.low, space.high) for space in layout.spaces)
    xs, zs = zip(*(corner for space in spaces for corner in space.area), strict=True)
    areas = [(Area(each.low, each.high), each) for each in layout.spaces]
    lit = tuple(
        Room(
            area,
            _HEIGHT,
            s.outdoor,
            () if s.outdoor else ((area.middle[0], _HEIGHT, area.middle[1]),),
        )
        for area, s in areas
    )
    return Scene(
        objects=(*rooms, *(spec for _, objects in equipment for spec in objects)),
        spawn=spawn,
        room=((min(xs), 0.0, min(zs)), (max(xs), _HEIGHT, max(zs))),
        setting="facility",
        floorplan=Floorplan(spaces, layout.zones, tuple(doorways), tuple(walls), obstacles, lit),
    )


def _wall_runs(space: Space, layout: Layout) -> Iterator[tuple[Area, bool]]:
    """Each space has its own half of every wall. A run that is a doorway comes with True."""
    for across, along in ((0, 1), (1, 0)):
        for edge, inward in ((space.low[across], _WALL), (space.high[across], -_WALL)):
            gaps = sorted(
                (door.position[along] - 0.5 * door.width, door.position[along] + 0.5 * door.width)
                for door in layout.doors
                if space.id in door.between and abs(door.position[across] - edge) <= _NEAR
            )
            low, high = space.low[along], space.high[along]
            cuts = [low, *(min(max(end, low), high) for gap in gaps for end in gap), high]
            near, far = sorted((edge, edge + inward))
            for number, (start, end) in enumerate(pairwise(cuts)):
                if end > start:
                    run = ((near, start), (far, end)) if along else ((start, near), (end, far))
                    yield Area(*run), number % 2 == 1


def _slab(area: Area, bottom: float, top: float) -> Shape:
    size = area.high[0] - area.low[0], top - bottom, area.high[1] - area.low[1]
    (x, z), y = area.middle, 0.5 * (bottom + top)
    return Shape("box", size, Material((0.75, 0.76, 0.78)), (x, y, z))
