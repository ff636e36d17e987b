"""The whole tick, in order."""

from collections.abc import Callable
from functools import partial

from drillbay.components.input import Input
from drillbay.ecs import System
from drillbay.formats.pack import Pack
from drillbay.scenario.sequence.director import Director
from drillbay.sim import assists, effects, engine, station, tools
from drillbay.systems.body import bodies, islands
from drillbay.systems.contact import contacts, passages
from drillbay.systems.flight import flights
from drillbay.systems.fluid import films, leaks, particles, trays
from drillbay.systems.grab import grabs, releases
from drillbay.systems.hand import hands
from drillbay.systems.hazard import hazards
from drillbay.systems.hinge import hinges
from drillbay.systems.line import lines
from drillbay.systems.motion import motions
from drillbay.systems.neighbour import Neighbours, neighbours
from drillbay.systems.pick import picks
from drillbay.systems.pose import poses
from drillbay.systems.recall import recalls
from drillbay.systems.regolith import rakes
from drillbay.systems.snap import snaps
from drillbay.systems.sweep import sweeps
from drillbay.systems.vessel import lids, vessels


def stages(
    player: Input,
    pack: Pack,
    scenario: System,
    robot: Director | None,
    plugged: Callable[[str], list[tuple[str, System]]],
) -> list[tuple[str, System]]:
    """`plugged` gives the plugins' systems for a stage, or in the place of a built-in one."""
    scene = pack.scene
    x, y, z = map(float, scene.gravity)  # Whole numbers would compile the kernels again.
    gravity = x, y, z
    near = Neighbours()

    def with_robot(name: str) -> list[tuple[str, System]]:
        return [(name, getattr(robot, name))] if robot else []

    liquid = {"particle": particles, "leak": leaks, "tray": trays, "film": films}
    flowing = [(name, partial(system, gravity)) for name, system in liquid.items()]
    systems: list[tuple[str, System]] = [
        ("pose", partial(poses, near)),
        *plugged("input"),
        # What the player does
        ("hand", partial(hands, player)),
        ("release", partial(releases, gravity)),
        ("grab", partial(grabs, near)),
        ("pick", partial(picks, near)),
        *plugged("before_physics"),
        # What moves
        *with_robot("command"),
        ("motion", motions),
        ("hinge", hinges),
        ("neighbour", partial(neighbours, near)),
        ("island", partial(islands, near)),
        ("passage", partial(passages, near)),
        ("contact", partial(contacts, near)),
        ("body", partial(bodies, near, gravity)),
        ("sweep", partial(sweeps, near, gravity)),
        # What follows from it
        *with_robot("ledger"),
        ("snap", partial(snaps, near)),
        ("recall", partial(recalls, near, player, scene.room)),
        ("regolith", partial(rakes, player)),
        ("vessel", partial(vessels, gravity)),
        ("lid", lids),
        ("flight", partial(flights, gravity)),
        ("hazard", hazards),
        ("line", lines),
        *(flowing if scene.fluid else ()),
        *with_robot("sequence"),
        *plugged("after_physics"),
        ("scenario", scenario),
    ]
    for part in (assists, station, engine, effects, tools) if pack.mission else ():
        for after, added in part.systems(pack.mission, player, near).items():
            at = [name for name, _ in systems].index(after) + 1
            systems[at:at] = added
    return [each for name, system in systems for each in plugged(name) or [(name, system)]]
