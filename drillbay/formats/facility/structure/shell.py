"""One space as an object: its floor, its walls or fence, and its ceiling with lamps."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import product

from drillbay.formats.facility.layout import Space
from drillbay.formats.facility.structure.doorways import WALL, extent, strip
from drillbay.formats.facility.structure.faces import Faces, evenly, slab
from drillbay.formats.facility.structure.finishes import FINISHES, Finish
from drillbay.formats.facility.structure.walls import ROOF, Outline, Run
from drillbay.formats.floorplan import Area
from drillbay.formats.scene import Material, ObjectSpec, Shape, Text
from drillbay.kernels.vector import scale

FLOOR = 0.3  # m thick, so that nothing that falls passes through
PAINT = 0.001  # m by which a line lies over its surface
_SKIRTING, _BAND = 0.1, (0.98, 1.08)  # m above the floor
_CEILING_TILE, _LAMP_PITCH, _POST_PITCH, _BAR_PITCH = 0.6, 2.6, 2.5, 0.14  # m
_MOST_JOINTS, _MOST_LAMPS, _MOST_POSTS, _MOST_BARS = 100, 16, 40, 200
"""In a row. A vast space spreads them out."""

_TRIM = Material((0.25, 0.27, 0.3), rough=0.55)
_ROOFING = Material((0.27, 0.31, 0.36), metal=0.2, rough=0.6)
_TILE = Material((0.9, 0.9, 0.89), rough=1.0, grain=0.1)
_SLAB = Material((0.7, 0.7, 0.69), rough=1.0, grain=0.35)
_GRID = Material((0.66, 0.67, 0.68), rough=0.6)
_LAMP = Material((0.9, 0.9, 0.9), emissive=(1.0, 0.99, 0.95), emissive_intensity=3.0)
_FENCE = Material((0.16, 0.27, 0.22), metal=0.2, rough=0.55)


def shell_of(space: Space, outline: Outline) -> ObjectSpec:
    x, z = space.area.middle

    def own(area: Area) -> Area:
        """Rounded, so that equal rooms share their shapes."""
        (x0, z0), (x1, z1) = area.moved(-x, -z)
        return Area((round(x0, 7), round(z0, 7)), (round(x1, 7), round(z1, 7)))

    runs = tuple(run._replace(area=own(run.area)) for run in outline.runs)
    local = Outline(runs, tuple(map(own, outline.floors)), tuple(map(own, outline.ceilings)))
    low, high = own(space.area)
    shapes = _shapes(replace(space, id="", zone="", label=Text(), low=low, high=high), local)
    return ObjectSpec(
        f"@space.{space.id}", shapes, position=(x, 0.0, z), supplied=True, casts=False
    )


@lru_cache(maxsize=64)
def _shapes(space: Space, outline: Outline) -> tuple[Shape, ...]:
    faces, finish, height = Faces(), FINISHES[space.floor], space.height
    joint = replace(finish.floor, color=scale(finish.floor.color, 0.62))
    for area in outline.floors:
        faces.block(finish.floor, area, -FLOOR, 0.0)
        for line in _joints(space.area, area, finish.pitch, finish.joint):
            faces.level(joint, line, PAINT)
    for run in outline.runs:
        if space.outdoor:
            _fence(faces, run, height)
        else:
            _wall(faces, run, space, finish)
    for area in outline.ceilings:
        _ceiling(faces, area, space, finish)
    solids = [slab(area, -FLOOR, 0.0) for area in outline.floors]
    solids += (slab(run.area, run.bottom, height) for run in outline.runs)
    solids += (slab(area, height, height + ROOF) for area in outline.ceilings)
    return *faces.shapes(), *(each for each in solids if min(each.size) > 0.0)


def _joints(whole: Area, piece: Area, pitch: float, width: float) -> Iterator[Area]:
    """Those on one `piece`, of a grid that starts at the low corner of the `whole`."""
    if not pitch:
        return
    pitch *= 1 + int(max(whole.size) / pitch) // _MOST_JOINTS
    for across in (0, 1):
        (low, high), start = extent(piece, across), whole.low[across]
        for number in range(int((low - start) / pitch) + 1, int((high - start) / pitch) + 1):
            if (at := start + number * pitch) < high - width:
                through = at - 0.5 * width, at + 0.5 * width
                yield strip(across, through, extent(piece, 1 - across))


def _wall(faces: Faces, run: Run, space: Space, finish: Finish) -> None:
    faces.block(finish.wall, run.area, run.bottom, space.height)
    if run.bottom:
        return
    (near, far), along = extent(run.area, run.across), extent(run.area, 1 - run.across)
    faces.block(_TRIM, strip(run.across, (near - 0.012, far + 0.012), along), -0.05, _SKIRTING)
    if space.accent:
        at = far + PAINT if run.inward > 0.0 else near - PAINT
        low, high = extent(space.area.grown(-WALL), 1 - run.across)
        line = strip(run.across, (at, at), (max(along[0], low), min(along[1], high)))
        faces.upright(Material(space.accent, rough=0.7), line, *_BAND, run.inward)


def _fence(faces: Faces, run: Run, height: float) -> None:
    across, (low, high) = run.across, extent(run.area, 1 - run.across)
    at = run.area.middle[across]
    faces.block(FINISHES["concrete"].floor, run.area, -0.05, 0.12)
    count = len(evenly(low, high, _POST_PITCH, _MOST_POSTS))
    for number in range(count + 1):
        post = low + 0.05 + (high - low - 0.1) * number / count
        faces.block(_FENCE, strip(across, (at, at), (post, post)).grown(0.04), 0.0, height)
    for y in (0.3, 0.5 * height + 0.05, height - 0.25):
        faces.block(_FENCE, strip(across, (at - 0.015, at + 0.015), (low, high)), y, y + 0.045)
    for bar, way in product(evenly(low, high, _BAR_PITCH, _MOST_BARS), (1.0, -1.0)):
        line = strip(across, (at, at), (bar - 0.014, bar + 0.014))
        faces.upright(_FENCE, line, 0.12, height - 0.05, way)


def _ceiling(faces: Faces, area: Area, space: Space, finish: Finish) -> None:
    height = space.height
    faces.block(_ROOFING, area, height + 0.01, height + ROOF)
    faces.block(_TILE if finish.suspended else _SLAB, area, height, height + 0.01)
    for line in _joints(space.area, area, _CEILING_TILE * finish.suspended, 0.02):
        faces.level(_GRID, line, height - PAINT, up=False)
    for lamp in _lamps(space.area, finish):
        if area.holds(lamp.low, -WALL) and area.holds(lamp.high, -WALL):
            drop = 0.015 if finish.suspended else 0.07
            faces.block(_GRID, lamp, height - drop, height)
            faces.block(_LAMP, lamp.grown(-0.025), height - drop - 0.008, height - drop)


def _lamps(whole: Area, finish: Finish) -> Iterator[Area]:
    rows = []
    for axis in (0, 1):
        low, high = extent(whole, axis)
        places = evenly(low, high, _LAMP_PITCH, _MOST_LAMPS)
        if finish.suspended:  # Each takes the place of a tile.
            tiles = (int((at - low) / _CEILING_TILE - 0.01) for at in places)
            places = [low + (tile + 0.5) * _CEILING_TILE for tile in tiles]
        rows.append(places)
    lengthwise = (0.65, 0.08) if whole.size[0] >= whole.size[1] else (0.08, 0.65)
    wide, deep = (0.3, 0.3) if finish.suspended else lengthwise
    for x, z in product(*rows):
        yield Area((x - wide, z - deep), (x + wide, z + deep))
