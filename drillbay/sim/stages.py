"""The whole tick, in order."""

from collections.abc import Callable, Sequence
from functools import partial

from drillbay.components.input import Input
from drillbay.ecs import System
from drillbay.formats.effects import Effects
from drillbay.formats.pack import Pack
from drillbay.scenario.inventory.inventory import Inventory
from drillbay.scenario.sequence.director import Director
from drillbay.systems.body import bodies, islands
from drillbay.systems.contact import contacts, passages
from drillbay.systems.control import handles, needles, screen_keys
from drillbay.systems.engine import engines
from drillbay.systems.errand import errands
from drillbay.systems.fasteners import fasteners
from drillbay.systems.flight import flights
from drillbay.systems.fluid import films, leaks, particles, trays
from drillbay.systems.grab import grabs, releases
from drillbay.systems.hand import Seats, hands
from drillbay.systems.hazard import hazards
from drillbay.systems.hinge import hinges
from drillbay.systems.line import lines
from drillbay.systems.motion import motions
from drillbay.systems.mount import mounts
from drillbay.systems.neighbour import Neighbours, neighbours
from drillbay.systems.observation import observations
from drillbay.systems.pick import picks
from drillbay.systems.plant import plants
from drillbay.systems.pose import poses
from drillbay.systems.ratchet import ratchets
from drillbay.systems.recall import recalls
from drillbay.systems.regolith import rakes
from drillbay.systems.snap import snaps
from drillbay.systems.sweep import sweeps
from drillbay.systems.touching import touches
from drillbay.systems.vessel import lids, vessels


def stages(
    players: Sequence[Input],
    pack: Pack,
    scenario: list[tuple[str, System]],
    robot: Director | None,
    inventory: Inventory | None,
    plugged: Callable[[str], list[tuple[str, System]]],
) -> list[tuple[str, System]]:
    """`plugged` gives the plugins' systems for a stage, or in the place of a built-in one."""
    scene, mission = pack.scene, pack.mission
    effects = mission.effects if mission else Effects()
    x, y, z = map(float, scene.gravity)  # Whole numbers would compile the kernels again.
    gravity = x, y, z
    near, seats = Neighbours(), Seats(players)

    def with_robot(name: str) -> list[tuple[str, System]]:
        return [(name, getattr(robot, name))] if robot else []

    def with_inventory(name: str) -> list[tuple[str, System]]:
        return [(name, partial(getattr(inventory, name), near))] if inventory else []

    def only(wanted: object, **named: System) -> list[tuple[str, System]]:
        return list(named.items()) if wanted else []

    station = mission and mission.station
    liquid = {"particle": particles, "leak": leaks, "tray": trays, "film": films}
    flowing = [(name, partial(system, gravity)) for name, system in liquid.items()]
    systems: list[tuple[str, System]] = [
        ("pose", partial(poses, near)),
        *plugged("input"),
        # What the player does
        ("hand", partial(hands, seats)),
        *with_inventory("cargo"),
        # Before this tick's presses, so that none is felt until the scenario has let it stand.
        *only(station, screen_key=partial(screen_keys, players[0])),
        *only(station, plant=plants, needle=needles, handle=handles),
        ("release", partial(releases, gravity)),
        ("grab", partial(grabs, near)),
        ("pick", partial(picks, near, dwells=not pack.procedure)),
        *only(pack.procedure, observation=partial(observations, near)),
        *only(mission, touch=partial(touches, near)),
        *only(any(step.goal.kind == "turn" for step in pack.steps), ratchet=ratchets),
        *plugged("before_physics"),
        # What moves
        *with_robot("command"),
        ("motion", motions),
        *only(effects.engine, engine=engines),
        *only(pack.installation.units, mount=mounts),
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
        ("recall", partial(recalls, near, seats.players, scene.room)),
        *only(mission, errand=errands),
        ("regolith", partial(rakes, seats.players)),
        ("vessel", partial(vessels, gravity)),
        ("lid", lids),
        ("flight", partial(flights, gravity)),
        ("hazard", hazards),
        ("line", lines),
        *(flowing if scene.fluid else ()),
        *with_robot("sequence"),
        *plugged("after_physics"),
        *with_inventory("inventory"),
        *scenario,
        # The scenario puts each where it will end, which is all that a presented attempt shows.
        *only(effects.wire or effects.pin, fastener=fasteners),
    ]
    return [each for name, system in systems for each in plugged(name) or [(name, system)]]
