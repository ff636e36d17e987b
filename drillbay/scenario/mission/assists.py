"""TAKE, the pull and the double-tap: each sends a part or a tool on an errand."""

from typing import Literal

from drillbay.components.body import Body
from drillbay.components.collider import Collider
from drillbay.components.errand import GESTURES, Errand, Route
from drillbay.components.grab import Grabbable, Grip
from drillbay.components.hand import Hand
from drillbay.components.pick import Pointer
from drillbay.components.pose import Pose, plain_frame
from drillbay.components.snap import Snappable, SnapZone
from drillbay.formats.mission import PHASES, Task
from drillbay.formats.pack import Goal
from drillbay.kernels.body import PARKED, SNAPPED
from drillbay.kernels.errand import APPLY, FETCH, HOME, IDLE, SEAT, TRIED, TURN, WAIT, head_home
from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import to_world
from drillbay.kernels.route import aim
from drillbay.kernels.vector import ZERO, across, distance, length, sub, vec
from drillbay.scenario.mission.machine import Machine
from drillbay.scenario.mission.offers import barring, current, item_of
from drillbay.scenario.mission.progress import MissionProgress
from drillbay.scenario.mission.routes import angle_owed, plan_route
from drillbay.scenario.mission.tools import turn_by_itself
from drillbay.scenario.stage import Stage

JOB_FOR = {"place": SEAT, "apply": APPLY, "turn": TURN}
"""For each kind of goal that a double-tap does."""
_AHEAD, _BELOW = 0.45, 0.12  # m from the eyes, where a part waits that has no hand to go to
_OFF_THE_EYE, _OFF_THE_GRIP = 0.02, 0.11  # m


def note(
    machine: Machine, assist: Literal["take", "do", "doubleTap"], name: str, task: Task | None
) -> None:
    place = task.place if task else machine.progress.place
    machine.log.write("assistUsed", **place, assist=assist, object=name)


def take(machine: Machine, task: Task | None, name: str, hand: int = NONE) -> None:
    """Fetches a thing to `hand`, or to whichever is free."""
    stage = machine.stage
    body, errand = stage.view(name, Body), stage.view(name, Errand)
    if body.holders or errand.job in (FETCH, *JOB_FOR.values()) or not _is_free(stage, name):
        return
    if _stopped(machine, Goal("grab", name)):
        return
    note(machine, "take", name, task)
    for other in _busy(stage):
        if other.job in (FETCH, WAIT) and other.row != errand.row:
            _send_home(stage, other)
    player = stage.cast.players[machine.log.player or 0]
    hand = _free_hand(stage, player.hands) if hand == NONE else hand
    if hand == NONE:
        ahead = _AHEAD + stage.view(name, Collider).radius
        end = to_world(stage.world.view(player.head, Pose).frame, (0.0, -_BELOW, -ahead))
    else:
        end = stage.world.view(hand, Pose).frame[0]
    upright = plain_frame(body.home_position, body.home_orientation)[1]
    aim(stage.view(name, Route).record, stage.view(name, Pose).frame, (end, upright))
    _set_out(machine, name, FETCH, hand, task)


def double_tap(machine: Machine, task: Task) -> None:
    if not machine.allows(task.permit, task):
        return
    name = item_of(machine.stage, task.goal)
    under_way = machine.stage.view(name, Errand).job in JOB_FOR.values()
    if not under_way and _can_be_done(machine.stage, task) and not _stopped(machine, task.goal):
        note(machine, "doubleTap", name, task)
        perform(machine, task)


def perform(machine: Machine, task: Task) -> None:
    """Has a task's part or tool do it."""
    stage, goal = machine.stage, task.goal
    name = item_of(stage, goal)
    plan_route(stage, task, stage.view(name, Route))
    stage.view(name, Errand).owed = angle_owed(stage, task)
    _set_out(machine, name, JOB_FOR[goal.kind], stage.cast.rows[goal.zone or goal.target], task)


def is_mouse(stage: Stage, hand: int) -> bool:
    """A mouse points from the eye, and not from the hand that it stands for."""
    head = stage.cast.players[stage.seat_of(hand)].head
    ray, eyes = stage.world.view(hand, Pointer), stage.world.view(head, Pose).frame[0]
    origin, direction = vec(ray.origin), vec(ray.direction)
    apart = distance(origin, stage.world.view(hand, Pose).frame[0])
    return apart > _OFF_THE_GRIP and length(across(sub(eyes, origin), direction)) < _OFF_THE_EYE


def arm_assists(stage: Stage, progress: MissionProgress) -> None:
    """Calls off the errands that have lost their purpose, and has the current seat attract."""
    wanted = {task.index: task for task in progress.open}
    for errand in _busy(stage):
        task = wanted.get(errand.step)
        if errand.step == NONE:
            goes_on = progress.running and PHASES[errand.phase] == progress.phase.id
        else:
            goes_on = task is not None
        if task and errand.job in JOB_FOR.values() and progress.rules.prevent_unsafe:
            goes_on = not barring(progress, task.goal)
        if not goes_on and errand.job not in (TRIED, HOME):
            if errand.job == TURN:
                turn_by_itself(stage, progress.mission.tasks[errand.step], 0.0)
            _send_home(stage, errand)
    task, part = current(progress), NONE
    if task and task.goal.kind == "place" and progress.rules.hints:
        part = stage.cast.rows.get(item_of(stage, task.goal), NONE)
    gestures = stage.world.pool(GESTURES).items[0]
    if gestures["part"] != part:
        gestures["part"], gestures["furthest"] = part, 0.0


def _busy(stage: Stage) -> list[Errand]:
    rows = (stage.world.table(Errand)["job"] != IDLE).nonzero()[0]
    return [stage.world.view(row, Errand) for row in rows.tolist()]


def _is_free(stage: Stage, name: str) -> bool:
    """Not locked in its seat."""
    return stage.view(name, Grabbable).enabled or stage.view(name, Errand).locked


def _can_be_done(stage: Stage, task: Task) -> bool:
    goal = task.goal
    takes_it = goal.kind != "place" or stage.view(goal.zone, SnapZone).enabled
    return takes_it and _is_free(stage, item_of(stage, goal))


def _stopped(machine: Machine, goal: Goal) -> bool:
    """An assist breaks the rules that the hands would have broken."""
    machine.confirm_safety(rule for rule, _ in barring(machine.progress, goal))
    rules = barring(machine.progress, goal)
    return any(machine.break_rule(rule, object=name) for rule, name in rules)


def _free_hand(stage: Stage, hands: tuple[int, int]) -> int:
    for row in reversed(hands):
        empty = stage.world.view(row, Grip).held == NONE
        if empty and stage.world.view(row, Hand).valid and not is_mouse(stage, row):
            return row
    return NONE


def _set_out(machine: Machine, name: str, job: int, target: int, task: Task | None) -> None:
    stage = machine.stage
    errand, body = stage.view(name, Errand), stage.view(name, Body)
    errand.job, errand.target, errand.step = job, target, task.index if task else NONE
    errand.time, errand.phase = 0.0, PHASES.index(machine.progress.phase.id)
    errand.position = stage.view(name, Pose).position
    errand.locked, stage.view(name, Grabbable).enabled = True, False
    if (part := stage.view(name, Snappable)).present:
        part.zone = NONE if body.mode == SNAPPED else part.zone
        part.carried, part.band = False, 0
    body.mode, body.velocity, body.spin, body.handled = PARKED, ZERO, ZERO, True


def _send_home(stage: Stage, errand: Errand) -> None:
    route, body, pose = (stage.world.table(kind)[errand.row] for kind in (Route, Body, Pose))
    head_home(errand.record, route, body, pose)
