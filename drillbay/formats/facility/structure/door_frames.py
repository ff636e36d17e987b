"""A doorway as an object: its lining, its sill, and on each side the name of what is beyond."""

from collections.abc import Iterator

from drillbay.formats.facility.structure.doorways import DOOR_HEIGHT, Doorway, strip
from drillbay.formats.facility.structure.faces import Faces, slab
from drillbay.formats.facility.structure.shell import FLOOR, PAINT
from drillbay.formats.floorplan import Area
from drillbay.formats.scene import Marking, Material, ObjectSpec, Shape
from drillbay.kernels.rotation import UPRIGHT, about
from drillbay.kernels.scalar import PI
from drillbay.kernels.vector import Y

_CASING, _PROUD = 0.06, 0.02  # m: the frame's width, and how far it stands out of the wall
_NAME_AT, _NAME_HEIGHT, _NAME_WIDTH = 2.46, 0.2, 1.3  # m. An exit sign fits below it.
_FRAME = Material((0.3, 0.33, 0.37), metal=0.3, rough=0.45)
_SILL = Material((0.62, 0.63, 0.65), metal=0.6, rough=0.5)
_PLATE = Material((0.12, 0.15, 0.2), rough=0.6)


def frame_of(doorway: Doorway, number: int) -> ObjectSpec:
    """In its own frame, the way through is along Z."""
    half = round(0.5 * doorway.width, 7)
    deep = round(0.5 * (doorway.through[1] - doorway.through[0]), 7)
    faces, outer, reach = Faces(), half + _CASING, deep + _PROUD
    jambs = [
        Area((-outer, -reach), (2.0 * PAINT - half, reach)),
        Area((half - 2.0 * PAINT, -reach), (outer, reach)),
    ]
    head, sill = Area((-outer, -reach), (outer, reach)), Area((-half, -deep), (half, deep))
    top = min(side.height for side in doorway.sides) if doorway.is_gate else DOOR_HEIGHT - PAINT
    for jamb in jambs:
        faces.block(_FRAME, jamb, -0.05, top)
    faces.block(_SILL, sill, -0.05, 2.0 * PAINT)
    shapes, markings = list[Shape](), list[Marking]()
    if doorway.is_bridge:
        shapes += (slab(sill, -FLOOR, 0.0), *(slab(jamb, 0.0, top) for jamb in jambs))
    if not doorway.is_gate:
        faces.block(_FRAME, head, top, DOOR_HEIGHT + _CASING)
        markings += _names(faces, doorway, deep)
    x, z = doorway.area.middle
    return ObjectSpec(
        f"@door.{number}",
        (*faces.shapes(), *shapes),
        position=(x, 0.0, z),
        orientation=UPRIGHT if doorway.across else about(Y, 0.5 * PI),
        markings=tuple(markings),
        supplied=True,
        casts=False,
    )


def cheeks_of(doorway: Doorway) -> list[Area]:
    """The walls on either side of one that crosses a gap."""
    start, end = doorway.along
    sides = ((start - _CASING, start), (end, end + _CASING)) if doorway.is_bridge else ()
    return [strip(doorway.across, doorway.through, side) for side in sides]


def _names(faces: Faces, doorway: Doorway, deep: float) -> Iterator[Marking]:
    lowest = min(side.height for side in doorway.sides if not side.outdoor)
    y, half = min(_NAME_AT, lowest - 0.6 * _NAME_HEIGHT), 0.5 * _NAME_HEIGHT
    wide = 0.5 * min(_NAME_WIDTH, doorway.width + 2.0 * _CASING)
    pairs = zip((1.0, -1.0), doorway.sides, doorway.sides[::-1], strict=True)
    for way, beyond, here in pairs:
        edge = (here.low if way > 0.0 else here.high)[doorway.across]
        # Outdoors there is no wall on this side, and the plate is on the building's.
        back = way * (edge - doorway.area.middle[doorway.across]) if here.outdoor else deep
        near, far = sorted((way * min(max(back - 0.1, 0.0), deep), way * (max(back, 0.0) + 0.012)))
        plate = Area((-wide, near), (wide, far))
        faces.block(_PLATE, plate, y - half, y + half)
        if beyond.accent:
            faces.block(Material(beyond.accent), plate, y - half - 0.025, y - half)
        place = 0.0, y, (far + PAINT if way > 0.0 else near - PAINT)
        turn = UPRIGHT if way > 0.0 else about(Y, PI)
        longest = max(len(beyond.label.en), len(beyond.label.ar), 1)
        size = max(0.035, min(0.11, 3.2 * wide / longest))
        yield Marking(beyond.label, place, turn, size, 1.92 * wide, (0.96, 0.97, 0.98))
