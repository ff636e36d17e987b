"""Where each of a team starts."""

from dataclasses import replace

from drillbay.formats.facility.structure.spawns import clear_start
from drillbay.formats.floorplan import Area
from drillbay.formats.pack import Pack
from drillbay.formats.scene import Scene
from drillbay.formats.team import OPERATOR, Team, technician_seat
from drillbay.kernels.scalar import clamp
from drillbay.kernels.vector import Vec

_PLACES = (
    (0, 0), (0.8, 0.2), (-0.8, 0.2), (0.4, 0.9), (-0.4, 0.9), (1.2, 0.9), (-1.2, 0.9), (0, 1.6),
)  # fmt: skip
"""Metres to the right of the pack's start, and behind it."""
_FROM_WALLS, _BODY = 0.3, 0.25  # m


def spawns_of(pack: Pack, team: Team) -> list[Vec]:
    """The technician has the pack's own start, which is in reach of the work."""
    first = technician_seat(team)
    spawns = {first: pack.scene.spawn}
    for seat, member in enumerate(team):
        if seat != first:
            spawns[seat] = _place(pack, member.role, list(spawns.values()))
    return [spawns[seat] for seat in sorted(spawns)]


def _place(pack: Pack, role: str, taken: list[Vec]) -> Vec:
    scene, procedure = pack.scene, pack.procedure
    if not (procedure and (plan := scene.floorplan)):
        return _beside(scene, len(taken))
    people = (Area(spawn[::2], spawn[::2]).grown(_BODY) for spawn in taken)
    plan = replace(plan, obstacles=(*plan.obstacles, *people))
    wanted = procedure.second_spawn if role == OPERATOR else None
    return clear_start(plan, procedure.layout.spaces, wanted or scene.spawn, exact=False)


def _beside(scene: Scene, number: int) -> Vec:
    (x, y, z), (right, back), (low, high) = scene.spawn, _PLACES[number], scene.walkable
    return (
        clamp(x + right, low[0] + _FROM_WALLS, high[0] - _FROM_WALLS),
        y,
        clamp(z + back, low[2] + _FROM_WALLS, high[2] - _FROM_WALLS),
    )
