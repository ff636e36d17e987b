"""Where each of a team starts."""

from collections.abc import Sequence
from dataclasses import replace

from drillbay.formats.facility.structure.obstacles import obstacles_of
from drillbay.formats.facility.structure.spawns import clear_start
from drillbay.formats.floorplan import Area
from drillbay.formats.pack import Pack
from drillbay.formats.scene import Scene
from drillbay.formats.team import OPERATOR, Team, technician_seat
from drillbay.kernels.vector import Vec, Y, add, along

_PLACES = [
    (side * across, 0.0, behind)
    for behind, ways in ((0.2, (0.8,)), (0.9, (0.4, 1.2)), (1.6, (0.8, 1.6, 0)), (2.3, (0.4, 1.2)))
    for across in ways
    for side in (1, -1)
]
"""From the pack's start, in rows that see between the heads in front. The best come first."""
_FROM_WALLS, _ELBOW_ROOM, _BODY = 0.3, 0.5, 0.25  # m


def spawns_of(pack: Pack, team: Team) -> list[Vec]:
    """The technician has the pack's own start, which is in reach of the work."""
    scene, procedure, first = pack.scene, pack.procedure, technician_seat(team)
    others = [member for seat, member in enumerate(team) if seat != first]
    spawns: list[Vec] = []
    if procedure and (plan := scene.floorplan):
        for member in others:
            people = (Area(at[::2], at[::2]).grown(_BODY) for at in (scene.spawn, *spawns))
            crowded = replace(plan, obstacles=(*plan.obstacles, *people))
            wanted = (procedure.second_spawn if member.role == OPERATOR else None) or scene.spawn
            spawns.append(clear_start(crowded, procedure.layout.spaces, wanted, exact=False))
    elif others:
        spawns += _places_in(scene)[: len(others)]
    spawns.insert(first, scene.spawn)
    return spawns


def _places_in(scene: Scene) -> Sequence[Vec]:
    """Those on clear floor come first."""
    (low, high), lift = scene.walkable, -scene.spawn[1]
    floor = Area(low[::2], high[::2]).grown(-_FROM_WALLS)
    things = (replace(spec, position=along(spec.position, Y, lift)) for spec in scene.objects)
    solid = list(obstacles_of(things))

    def drawbacks(place: Vec) -> tuple[bool, bool]:
        spot = place[::2]
        return not floor.holds(spot), any(area.holds(spot, _ELBOW_ROOM) for area in solid)

    return sorted((add(scene.spawn, each) for each in dict.fromkeys(_PLACES)), key=drawbacks)
