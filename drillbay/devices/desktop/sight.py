"""Looks into the world: what is under the cursor, and where there is room for a hand."""

import math

from drillbay.components.cargo import EVERY_RAY, RIGHT_RAY, Borne
from drillbay.components.collider import SHAPES, Collider
from drillbay.components.grab import Grabbable
from drillbay.components.hazard import Hazard
from drillbay.components.pick import Button
from drillbay.components.pose import Pose
from drillbay.components.touching import Touchable
from drillbay.devices.desktop.camera import Ray
from drillbay.kernels.collider import cast_at, within
from drillbay.kernels.hand import FINGERTIP
from drillbay.kernels.jit import NONE, Rows, Table, kernel
from drillbay.kernels.pick import RAY_LENGTH
from drillbay.kernels.rotation import Frame, frame_of, to_world
from drillbay.kernels.vector import Vec, Y, across, along, dot, sub, vec
from drillbay.scenario.mission.states import seated, stows_a_tool
from drillbay.scenario.stage import Stage
from drillbay.sim.simulation import Simulation

_JITTER = 1.5  # times the last delay that the next may be
_FORGIVENESS = 0.008
"""Metres by which the cursor may miss a thin part."""
_KEEP_OFF = FINGERTIP + 0.02
"""Metres from a button or a safety zone at which a grip's fingertip is still clear of it."""
_WELL_INSIDE = 0.85  # of a grab sphere's radius
_SIDE_STEPS = tuple(0.005 * step for step in range(16, 0, -1))  # m
_RESTS: tuple[Vec, ...] = (
    (0.29, -0.23, -0.32),
    (0.24, -0.2, -0.1),
    (0.2, -0.17, 0.1),
    (0.17, 0.1, 0.2),
    (0.0, 0.5, 0.5),
)
"""Places for the idle hand in the head's frame: low in view, or else drawn back."""


def frame_at(sim: Simulation, row: int) -> Frame:
    return sim.world.view(row, Pose).frame


def grabbable_under(sim: Simulation, ray: Ray) -> tuple[int, Vec] | None:
    """The part or lever that a click would take, and the point of it."""
    for radius in (0.0, _FORGIVENESS):
        row, distance = _cast(sim, ray, radius, NONE, 0.0)
        if row == NONE:
            continue
        thing = sim.world.table(Grabbable)[row]
        if thing["present"] and thing["enabled"]:
            return row, ray.at(distance)
        on_control = sim.world.table(Button)["present"][row]
        if sim.mission and (asked := sim.world.view(row, Touchable)).present:
            on_control = asked.control
        if on_control:
            break
        if sim.mission and (sunk := _sunk_part(sim, ray, row)):
            return sunk
    return None


def is_only_clicked(sim: Simulation, row: int) -> bool:
    """Whether a click on a mission's part is no grab: where it inspects or confirms the part, or
    where a grab would break a rule."""
    if not (progress := sim.mission):
        return False
    stage = Stage(sim.world, sim.cast)
    about = [task for task in progress.phase.tasks if task.goal.target == stage.name(row)]
    if any(task.goal.kind == "grab" and task in progress.open for task in about):
        return False
    placings = (t.goal for t in about if t.goal.kind == "place" and not stows_a_tool(stage, t.goal))
    return (
        sim.world.view(row, Touchable).guarded
        or any(task.goal.kind == "inspect" for task in about)
        or any(seated(stage, goal) for goal in placings)
    )


def _sunk_part(sim: Simulation, ray: Ray, cover: int) -> tuple[int, Vec] | None:
    """A part that a task asks for, and that was authored inside what the ray meets first."""
    things, grabbables = sim.world.tables(Touchable, Grabbable)
    wanted = (things["wanted"] & grabbables["enabled"]).nonzero()[0].copy()
    row, distance = _cast(sim, ray, _FORGIVENESS, NONE, 0.0, wanted)
    if row == NONE:
        return None
    point, collider = ray.at(distance + _FORGIVENESS), sim.world.table(Collider)[cover]
    covered = within((point, point), (vec(collider["low"]), vec(collider["high"])), _FORGIVENESS)
    return (row, point) if covered else None


def room_along(sim: Simulation, ray: Ray, radius: float, held: int) -> float:
    """How far a held part can go with no touch, and no press or trespass by the hand on it."""
    return _cast(sim, ray, radius, held, _KEEP_OFF)[1]


def touches(sim: Simulation, row: int, point: Vec) -> bool:
    """Whether a hand that closed at `point` would touch that entity, and no other to grab."""
    radius = _WELL_INSIDE * float(sim.world.table(Grabbable)["radius"][row])
    rows, here = sim.world.rows(Grabbable, Collider, Pose), Ray(point, Y)
    on_it = _cast(sim, here, radius, NONE, 0.0, rows[rows == row])[1] == 0.0
    return on_it and _cast(sim, here, radius, row, 0.0, rows)[1] > 0.0


def beside(sim: Simulation, row: int, point: Vec, right: Vec) -> Vec:
    """A grip on a part, as far to the right of `point` as holds, so that the glove hides little."""
    for offset in _SIDE_STEPS:
        grip = along(point, right, offset)
        if touches(sim, row, grip) and _is_safe(sim, grip):
            return grip
    return point


def first_among(sim: Simulation, ray: Ray, rows: Rows) -> int:
    return _cast(sim, ray, 0.0, NONE, 0.0, rows, unseen=(NONE, NONE))[0]


def is_roomy(sim: Simulation, point: Vec, radius: float, minds_the_belt: bool) -> bool:
    unseen = RIGHT_RAY, NONE if minds_the_belt else EVERY_RAY
    return _cast(sim, Ray(point, Y), radius, NONE, 0.0, unseen=unseen)[1] > 0.0


def resting_place(sim: Simulation, head: Frame) -> Vec:
    for offset in _RESTS:
        point = to_world(head, offset)
        if _is_safe(sim, point):
            break
    return point


def _is_safe(sim: Simulation, grip: Vec) -> bool:
    buttons = sim.world.rows(Button, Collider, Pose)
    if sim.pack.mission:
        guarded = sim.world.table(Touchable)["guarded"].nonzero()[0].copy()
        if len(guarded) and _cast(sim, Ray(grip, Y), _KEEP_OFF, NONE, 0.0, guarded)[1] == 0.0:
            return False
    return _cast(sim, Ray(grip, Y), 0.0, NONE, _KEEP_OFF, buttons)[1] > 0.0


def _cast(
    sim: Simulation,
    ray: Ray,
    radius: float,
    ignored: int,
    margin: float,
    rows: Rows | None = None,
    unseen: tuple[int, int] = (RIGHT_RAY, EVERY_RAY),
) -> tuple[int, float]:
    """It passes through what has one of the `unseen` as its `Borne.sides`."""
    world = sim.world
    return _first_hit(
        world.rows(Collider, Pose) if rows is None else rows,
        world.rows(Hazard, Pose),
        world.table(Collider),
        world.table(Pose),
        world.pool(SHAPES).items,
        world.table(Button),
        world.table(Hazard),
        world.table(Borne),
        unseen,
        (ray.origin, ray.direction),
        radius,
        ignored,
        margin,
    )


@kernel
def _first_hit(
    rows: Rows,
    hazard_rows: Rows,
    colliders: Table,
    poses: Table,
    shapes: Table,
    buttons: Table,
    hazards: Table,
    borne: Table,
    unseen: tuple[int, int],
    ray: tuple[Vec, Vec],
    radius: float,
    ignored: int,
    margin: float,
) -> tuple[int, float]:
    """Casts a sphere. With a `margin`, it stops that far short of buttons and of safety zones."""
    chosen, best = NONE, RAY_LENGTH
    for row in rows:
        if row != ignored and borne[row].sides not in unseen:
            size = radius + margin if buttons[row].present else radius
            distance = cast_at(colliders[row], frame_of(poses[row]), shapes, ray, size, best)
            if distance < best:
                chosen, best = row, distance
    if margin > 0.0:
        for row in hazard_rows:
            offset = sub(vec(poses[row].position), ray[0])
            aside, ahead = across(offset, ray[1]), dot(offset, ray[1])
            square = (hazards[row].radius + radius + margin) ** 2 - dot(aside, aside)
            if square > 0.0 and -math.sqrt(square) < ahead < best + math.sqrt(square):
                chosen, best = row, max(ahead - math.sqrt(square), 0.0)
    return chosen, best


def round_trip(sim: Simulation) -> float:
    """The seconds to allow before an input shows in the simulation: none, but for a guest."""
    return _JITTER * sim.delay
