"""Cuts each space's walls, floor and ceiling round its doors and its neighbours."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from itertools import pairwise
from typing import NamedTuple

from drillbay.formats.facility.layout import Space
from drillbay.formats.facility.structure.area_tree import AreaTree
from drillbay.formats.facility.structure.doorways import (
    DOOR_HEIGHT,
    SLACK,
    WALL,
    Doorway,
    Range,
    extent,
    strip,
)
from drillbay.formats.floorplan import Area

ROOF = 0.3  # m thick
_MOST_CUT_OUT = 64
"""Of the spaces that overlap one, the largest so many shape it. That bounds the work."""


class Run(NamedTuple):
    """A stretch of wall or fence, from `bottom` up to its space's height."""

    area: Area
    across: int
    inward: float
    """1 or -1: the way along `across` to its space's floor."""
    bottom: float = 0.0


class Outline(NamedTuple):
    runs: tuple[Run, ...]
    floors: tuple[Area, ...]
    ceilings: tuple[Area, ...]


def outlines_of(spaces: Sequence[Space], doorways: Sequence[Doorway]) -> list[Outline]:
    outlines = list(_own_outlines(spaces, doorways))
    built = [(s, run) for s, each in zip(spaces, outlines, strict=True) for run in each.runs]
    tree = AreaTree(run.area for _, run in built)

    def fence(space: Space, run: Run) -> Iterator[Run]:
        """A building's wall right behind it, or a smaller yard's fence, stands in for it."""
        near = (built[number] for number in tree.meeting(run.area.grown(WALL + SLACK)))
        cuts = [
            (extent(other.area, 1 - run.across), space.height)
            for owner, other in near
            if (other.across, other.inward, other.bottom) == (run.across, -run.inward, 0.0)
            and (owner.rank < space.rank or not owner.outdoor)
        ]
        return _cut(run, cuts, space.height)

    return [
        each._replace(runs=tuple(rest for run in each.runs for rest in fence(space, run)))
        if space.outdoor
        else each
        for space, each in zip(spaces, outlines, strict=True)
    ]


def _own_outlines(spaces: Sequence[Space], doorways: Sequence[Doorway]) -> Iterator[Outline]:
    plan, openings = AreaTree(s.area for s in spaces), AreaTree(d.area for d in doorways)
    ranks = [space.rank for space in spaces]
    for space, rank in zip(spaces, ranks, strict=True):
        smaller = (n for n in plan.meeting(space.area.grown(-SLACK)) if ranks[n] < rank)
        inside = [spaces[n] for n in nlargest(_MOST_CUT_OUT, smaller, key=ranks.__getitem__)]
        runs: list[Run] = []
        for whole in _sides(space):
            through = (doorways[n] for n in openings.meeting(whole.area.grown(-SLACK)))
            cuts = [(d.along, DOOR_HEIGHT) for d in through if d.across == whole.across]
            cuts += _covered(whole, inside)
            if space.outdoor:
                cuts = [(along, space.height) for along, _ in cuts]
            runs += _cut(whole, cuts, space.height)
        taller = (each for each in inside if each.outdoor or each.height + ROOF > space.height)
        ceilings = () if space.outdoor else _without(space.area, taller)
        yield Outline(tuple(runs), _without(space.area, inside), ceilings)


def _sides(space: Space) -> Iterator[Run]:
    for across in (0, 1):
        (low, high), along = extent(space.area, across), extent(space.area, 1 - across)
        thickness = min(WALL, 0.5 * (high - low))
        yield Run(strip(across, (low, low + thickness), along), across, 1.0)
        yield Run(strip(across, (high - thickness, high), along), across, -1.0)


def _covered(run: Run, inside: Iterable[Space]) -> Iterator[tuple[Range, float]]:
    """A wall that runs through a smaller space starts again over that one's roof."""
    near, far = extent(run.area, run.across)
    for each in inside:
        low, high = extent(each.area, run.across)
        if low - SLACK <= near and far <= high + SLACK:
            top = float("inf") if each.outdoor else each.height + ROOF
            yield extent(each.area, 1 - run.across), top


def _cut(run: Run, cuts: list[tuple[Range, float]], height: float) -> Iterator[Run]:
    """Each cut takes the wall away up to its own height."""
    low, high = extent(run.area, 1 - run.across)
    ends = sorted({low, high, *(end for along, _ in cuts for end in along if low < end < high)})
    ahead, active = sorted(cuts, reverse=True), list[tuple[Range, float]]()
    pieces: list[tuple[float, float, float]] = []
    for start, end in pairwise(ends):
        while ahead and ahead[-1][0][0] <= start:
            active.append(ahead.pop())
        active = [cut for cut in active if cut[0][1] > start]
        bottom = max((top for _, top in active), default=0.0)
        pieces.append(
            (pieces.pop()[0] if pieces and pieces[-1][2] == bottom else start, end, bottom)
        )
    for start, end, bottom in pieces:
        if bottom < height and end - start > SLACK:
            area = strip(run.across, extent(run.area, run.across), (start, end))
            yield run._replace(area=area, bottom=bottom)


def _without(whole: Area, holes: Iterable[Space]) -> tuple[Area, ...]:
    pieces = [whole]
    for hole in holes:
        pieces = [rest for piece in pieces for rest in _around(piece, hole.area)]
    return tuple(pieces)


def _around(piece: Area, hole: Area) -> list[Area]:
    if not piece.meets(hole.grown(-SLACK)):
        return [piece]
    ((x0, z0), (x1, z1)), ((left, back), (right, front)) = piece, hole
    left, right = max(left, x0), min(right, x1)
    rest = (
        Area((x0, z0), (left, z1)),
        Area((right, z0), (x1, z1)),
        Area((left, z0), (right, back)),
        Area((left, front), (right, z1)),
    )
    return [each for each in rest if min(each.size) > SLACK]
