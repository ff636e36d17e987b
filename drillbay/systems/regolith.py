"""Rakes worn beds level again, so that no amount of spilling leaves nothing to collect."""

import math
from collections.abc import Callable

from drillbay.components.input import Command
from drillbay.components.regolith import Regolith, dug_depths, removed_mass
from drillbay.components.vessel import Vessel
from drillbay.ecs import World, unless_empty
from drillbay.kernels.jit import Table

_WORN = 0.25  # of a bed's soil gone, from which a recall brings the spill back


def rakes(players: Table, world: World, dt: float) -> Callable[[], object]:
    rows, commands = world.rows(Regolith).tolist(), players["command"]
    recall = float(Command.RECALL)  # numpy takes 10 us to compare with the enum itself.

    def step() -> None:
        if recall in commands.tolist():
            _rake(world, rows)

    return unless_empty(rows, step)


def _rake(world: World, rows: list[int]) -> None:
    """What stays missing from the beds is what the vessels hold, shared as it was dug."""
    beds, vessels = [world.view(row, Regolith) for row in rows], world.table(Vessel)
    shares = [removed_mass(world, bed.row) / (bed.density * math.prod(bed.size)) for bed in beds]
    if max(shares) < _WORN:
        return
    removed = math.fsum(removed_mass(world, row) for row in rows)
    kept = math.fsum(vessels["contents"].tolist()) / removed
    for bed, share in zip(beds, shares, strict=True):
        dug_depths(world, bed.row)[:] = kept * share * bed.size[1]
        bed.changes += 1
    vessels["spilled"] = 0.0
