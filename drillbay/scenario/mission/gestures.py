"""Watches for a double-tap, for a pull from afar, and for a part that nears the seat it needs."""

import numpy as np

from drillbay.components.body import Body
from drillbay.components.errand import GESTURES, Errand
from drillbay.components.grab import Grabbable, Grip
from drillbay.components.hand import Hand
from drillbay.components.pick import Pointer
from drillbay.components.pose import Pose
from drillbay.components.snap import Snappable, SnapZone
from drillbay.formats.mission import Task
from drillbay.kernels.body import FREE
from drillbay.kernels.jit import NONE
from drillbay.kernels.snap import misfit
from drillbay.kernels.vector import distance, vec
from drillbay.scenario.blame import handler
from drillbay.scenario.mission import assists
from drillbay.scenario.mission.machine import Machine
from drillbay.scenario.mission.offers import barring, current, item_of
from drillbay.scenario.mission.progress import MissionProgress
from drillbay.scenario.mission.routes import seat_for
from drillbay.scenario.mission.states import is_fastened

MAGNET = 0.14
"""Metres from which the current step's seat draws its part in."""
DOUBLE_TAP = 0.5
"""Seconds from one tap to the next."""
_APPROACH = 0.01  # m that a part must have come nearer, so that lifting it is not enough
_LONGEST_CLICK = 2.5  # s, of one that picks a part up and puts it down at a few frames a second
_SAME_AIM = 0.02  # rad


class Gestures:
    """Make another when the world's version changes. All of its state is in the world."""

    def __init__(self, machine: Machine) -> None:
        self._machine, self._stage = machine, machine.stage
        world = self._stage.world
        self._state: np.void = world.pool(GESTURES).items[0]
        self._parts, self._deadlines = (world.pool(GESTURES).items[n] for n in ("part", "deadline"))
        self._clicked, self._modes = world.table(Pointer)["clicked"], world.table(Body)["mode"]
        self._positions, self._held = world.table(Pose)["position"], world.table(Grip)["held"]

    def watch(self, progress: MissionProgress, answered: bool) -> None:
        """A click that has been `answered` already, as by passing a task, is no gesture."""
        if (part := self._parts.item(0)) != NONE and not answered:
            self._attract(progress, part)
        if not (progress.rules.assists and progress.running):
            return
        stage, log = self._stage, self._machine.log
        for hand in stage.hands:
            if self._clicked.item(hand) and not answered:
                with log.by(stage.seat_of(hand)):
                    self._tap(progress, hand)
        if self._deadlines.item(0):
            with log.by(stage.seat_of(int(self._state["hand"]))):
                self._await_second(progress)

    def _attract(self, progress: MissionProgress, row: int) -> None:
        stage, state = self._stage, self._state
        if self._modes.item(row) != FREE or (task := current(progress)) is None:
            state["furthest"] = 0.0
            return
        goal, places = task.goal, self._positions
        apart = distance(places[row].tolist(), places[stage.cast.rows[goal.zone]].tolist())
        state["furthest"] = furthest = max(state["furthest"], apart)
        if apart >= MAGNET or apart > furthest - _APPROACH:
            return
        zone, frame = stage.view(goal.zone, SnapZone), stage.view(goal.target, Pose).frame
        aligned = misfit(zone.record, seat_for(stage, goal), frame)[1] <= zone.tolerance
        barred = progress.rules.prevent_unsafe and barring(progress, goal)
        if not progress.acting_role(task.permit, handler(stage, progress.crew, goal.target)):
            return
        if aligned and zone.enabled and stage.view(goal.target, Snappable).present and not barred:
            assists.perform(self._machine, task)

    def _tap(self, progress: MissionProgress, hand: int) -> None:
        stage, state, now = self._stage, self._state, self._machine.log.now
        world = stage.world
        ray, grip, mouse = world.view(hand, Pointer), world.view(hand, Grip), False
        row = ray.target
        if world.view(hand, Hand).tracked and grip.held != NONE:
            row = grip.held  # The pinch has just picked it up.
        else:
            mouse = assists.is_mouse(stage, hand)
        again = state["deadline"] and stage.seat_of(int(state["hand"])) == stage.seat_of(hand)
        if again and (task := self._doable(progress, int(state["tapped"]))):
            # A part that the first click let fall is no longer under the cursor.
            steady = mouse and self._steady(hand)
            if steady or (row == state["tapped"] and now - state["at"] <= DOUBLE_TAP):
                state["deadline"] = 0.0
                assists.double_tap(self._machine, task)
                return
        if row == NONE or not world.view(row, Errand).present:
            return
        far = grip.hover != row and ray.distance > world.view(row, Grabbable).reach
        state["pulls"] = far and not mouse and grip.held == NONE and self._is_wanted(progress, row)
        state["tapped"], state["hand"], state["direction"] = row, hand, ray.direction
        state["at"] = now
        # Only what a second tap would send elsewhere waits to be pulled.
        state["deadline"] = now + (DOUBLE_TAP if self._doable(progress, row) else 0.0)

    def _await_second(self, progress: MissionProgress) -> None:
        state, now = self._state, self._machine.log.now
        row, hand = int(state["tapped"]), int(state["hand"])
        # A mouse's second click waits for the hand to let go, which takes frames and not seconds.
        away = self._held.item(hand) == row or not self._stage.world.view(hand, Hand).valid
        if away and not state["pulls"] and (taken := now - state["at"]) < _LONGEST_CLICK:
            more = taken if self._steady(hand) else 0.0
            state["deadline"] = max(state["at"] + DOUBLE_TAP, now + more)
        if now < state["deadline"]:
            return
        state["deadline"] = 0.0
        if state["pulls"] and self._held.item(hand) == NONE:
            stage, name = self._stage, self._stage.name(row)
            task = next((t for t in progress.open if item_of(stage, t.goal) == name), None)
            assists.take(self._machine, task, name, hand)

    def _is_wanted(self, progress: MissionProgress, row: int) -> bool:
        """A tap that inspects a part, or the second of two that confirm it, must not unseat it.

        Nor does pointing at a guarded part that no open task asks for break its rule.
        """
        name, now = self._stage.name(row), self._machine.log.now
        about = [task for task in progress.phase.tasks if task.goal.target == name]
        if any(now - progress.done[task] <= DOUBLE_TAP for task in about if task in progress.done):
            return False
        needed = any(item_of(self._stage, task.goal) == name for task in progress.open)
        kept = progress.guards(name) or is_fastened(self._stage, progress, name)
        return needed or not (kept or any(task.goal.kind == "inspect" for task in about))

    def _steady(self, hand: int) -> bool:
        """Whether it points as it did at the first tap."""
        direction = self._stage.world.view(hand, Pointer).direction
        return distance(vec(direction), vec(self._state["direction"])) < _SAME_AIM

    def _doable(self, progress: MissionProgress, row: int) -> Task | None:
        """The current task, if a double-tap on `row` does it."""
        task = current(progress)
        if task is None or task.goal.kind not in assists.JOB_FOR:
            return None
        return task if item_of(self._stage, task.goal) == self._stage.name(row) else None
