"""Where each of a team starts."""

from drillbay.formats.pack import Pack
from drillbay.formats.team import Team
from drillbay.kernels.vector import Vec

_APART = 0.7  # m


def spawns_of(pack: Pack, team: Team) -> list[Vec]:
    x, y, z = pack.scene.spawn
    sides = (0, 1, -1, 2, -2, 3, -3, 4)
    return [(x + _APART * sides[seat], y, z) for seat in range(max(len(team), 1))]
