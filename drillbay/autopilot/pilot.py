"""The autopilot: it reads the open goal, plans moves for it, and gives one input a tick."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from drillbay.autopilot.facility.walker import Walker
from drillbay.autopilot.figure import Figure, Moves, StuckError
from drillbay.autopilot.guest import act_out
from drillbay.autopilot.handling import pick_up, place, put_down
from drillbay.autopilot.missions import take_task
from drillbay.autopilot.pointing import inspect, press, work_part
from drillbay.autopilot.sampling import collect, seal
from drillbay.autopilot.survey import Survey
from drillbay.autopilot.tossing import toss
from drillbay.autopilot.turning import bleed, turn
from drillbay.autopilot.working import work
from drillbay.components.input import LEFT, RIGHT, Command, Input
from drillbay.formats.pack import Goal
from drillbay.kernels.jit import NONE
from drillbay.sim.simulation import Simulation

_READING_SECONDS = 0.4
_TRIES = 2
_CORRECTION = 0.1
"""The share of a hand's error that a tick removes. It is stable up to a gain of 20."""


@dataclass(frozen=True)
class Stuck:
    step: str
    reason: str

    def __str__(self) -> str:
        return f'The autopilot is stuck at step "{self.step}": {self.reason}'


class Autopilot:
    def __init__(self, sim: Simulation) -> None:
        self._sim = sim
        self._figure = Figure(Survey(sim.world, sim.cast), sim.pack.scene, sim.seed)
        self._given, self._follow = self._figure.input, self._figure.follow
        self._tried: list[object] = []
        self._one_step = self._take_task if sim.mission else self._take_step
        self._moves = self._play()
        if sim.procedure:
            # Its route planner is slow to import.
            from drillbay.autopilot.facility.playing import FacilityPlayer

            walker = Walker(self._figure.survey.frame(sim.cast.head)[0], sim.pack.scene.eyes[1])
            player = FacilityPlayer(sim, walker)
            self._given, self._follow = walker.input, lambda: None
            self._one_step, self._moves = player.take_step, player.play()
        self._displacements = np.zeros((2, 3))
        self.stuck: Stuck | None = None

    def next(self) -> Input | None:
        """The input for the next tick, or None once the scenario is over or it is stuck."""
        place, sim = self._sim.progress.place, self._sim
        if not (place or sim.procedure) or self.stuck or sim.finished:
            return None
        self._given.command = Command.NONE
        try:
            next(self._moves)
        except StopIteration:
            return None
        except StuckError as reason:
            self.stuck = Stuck(place.get("step") or place["phase"], str(reason))
            return None
        return self._steered()

    def _steered(self) -> Input:
        self._follow()
        return self._given if self._sim.acted is self._sim.input else self._corrected()

    def _corrected(self) -> Input:
        """Steers by where it sees its hands, as a person does when a plugin displaces them."""
        given, sim = self._given.copy(), self._sim
        for side, hand in enumerate(given.hands):
            seen = sim.acted.hands[side].grip.position - sim.input.hands[side].grip.position
            self._displacements[side] += _CORRECTION * (seen - self._displacements[side])
            hand.grip.position -= self._displacements[side]
            hand.aim.position -= self._displacements[side]
        return given

    def _play(self) -> Moves:
        while True:
            yield from self._one_step()

    def _take_task(self) -> Moves:
        assert self._sim.mission is not None
        return take_task(self._figure, self._sim.mission, self._act, self._tried)

    def _take_step(self) -> Moves:
        progress, before = self._sim.progress, None
        while before != (before := (progress.index, progress.preparing)):
            yield from self._figure.wait(_READING_SECONDS)
        self._tried.append((before, progress.started))
        if self._tried.count((before, progress.started)) > _TRIES:
            raise StuckError("its goal was acted out, and the step still did not pass")
        goal, later = progress.goal, self._later()
        assert goal is not None
        yield from self._tidy()
        yield from self._act(goal, later)

    def _later(self) -> list[Goal]:
        steps = self._sim.pack.steps[self._sim.progress.index :]
        return [goal for step in steps for goal in step.goals]

    def _tidy(self) -> Moves:
        """Puts down what no step needs any more, and brings empty hands back to the body."""
        figure, later, step = self._figure, self._later(), self._sim.progress.step
        tool = step.tool if step else None
        wanted = {tool, *(name for goal in later for name in (goal.target, goal.lid))}
        for side in (LEFT, RIGHT):
            held = figure.survey.grip(side).held
            if held != NONE and figure.survey.name(held) not in wanted:
                yield from put_down(figure, side, later)
            if figure.survey.grip(side).held == NONE and not figure.resting(side):
                yield from figure.travel(side, [figure.rest(side)])

    def _act(self, goal: Goal, later: Sequence[Goal]) -> Moves:
        figure, rows = self._figure, self._sim.cast.rows
        if self._sim.progress.goal is not goal:
            return
        match goal.kind:
            case "poke" | "toggle":
                yield from press(figure, rows[goal.target], later)
            case "work":
                yield from work(self._sim, goal, lambda m: work_part(figure, rows[m.target], later))
            case "grab":
                yield from pick_up(figure, rows[goal.target], later)
            case "place":
                yield from place(figure, rows[goal.target], rows[goal.zone], later)
            case "inspect":
                yield from inspect(figure, rows[goal.target], self._sim.progress, later)
            case "rotate":
                yield from turn(figure, rows[goal.target], goal.angle, goal.tolerance, later)
            case "bleed":
                yield from bleed(figure, goal, later)
            case "verify":
                yield from bleed(figure, goal, later)
                yield from press(figure, rows[goal.target], later)
            case "collect":
                yield from collect(figure, rows[goal.target], goal.mass, later)
            case "seal":
                yield from seal(figure, rows[goal.target], later)
            case "throw" | "catch":
                yield from toss(figure, rows[goal.target], later)
            case "plugin":
                yield from act_out(figure, self._sim, goal, later)
            case "sequence" | "wait":
                while self._sim.progress.goal is goal:
                    yield
            case "quiz":
                while question := self._sim.progress.question:
                    yield from figure.wait(1.0)
                    figure.input.command, figure.input.argument = Command.ANSWER, question.answer
                    yield
