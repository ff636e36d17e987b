"""Where a mission's flashes and its spotlight are. They follow from the events and the time."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import TypeAlias

from drillbay.components.grab import Grip
from drillbay.components.pick import Button
from drillbay.formats.control_shapes import OUTLET
from drillbay.formats.engine import drawn_box
from drillbay.formats.mission import Task
from drillbay.formats.pack import Pack
from drillbay.kernels.rotation import UPRIGHT, rotate, to_world
from drillbay.kernels.scalar import clamp
from drillbay.kernels.vector import ZERO, Vec, distance, mix, scale
from drillbay.render.ambience import NO_SPOT
from drillbay.render.flares import MOST_FLARES, Flare, Kind
from drillbay.render.objects import Objects
from drillbay.render.placement import Placement
from drillbay.render.shadows import LIGHT
from drillbay.scenario.events import Event
from drillbay.scenario.mission.progress import MissionProgress
from drillbay.sim.simulation import Simulation

Ball: TypeAlias = tuple[Vec, float]
"""A sphere's centre and radius."""

FLASH_SECONDS, DRAIN_SECONDS = 0.9, 2.0
_SMALLEST, _LARGEST = 0.035, 0.18
"""Metres: the radii between which a ring or a flash fits its thing."""
_POOL_MARGIN, _BEAM = 0.08, scale(LIGHT, 1.2)  # m


class Feedback:
    def __init__(
        self, sim: Simulation, placement: Placement, objects: Objects, balls: dict[str, Ball]
    ) -> None:
        """Make another when the world's version changes."""
        self.flares: list[Flare] = []
        self.spot = NO_SPOT
        """The spotlight's target, and the radius of its pool."""
        self.on_panel = False
        """The target is a panel's button, so that panels must not cover its ring."""
        self._sim, self._placement, scene = sim, placement, sim.cast.scene
        self._buttons = {button.id for panel in scene.panels for button in panel.buttons}
        self._zones = {zone.id for zone in scene.zones}
        self._balls = balls
        station = sim.pack.mission and sim.pack.mission.station
        self._valves = {c.id for c in station.controls if c.kind == "valve"} if station else set()
        self._held, self._moved = sim.world.table(Grip)["held"], placement.places["moved"]
        self._strengths = objects.slots["flash"]
        self._heard, self._target = -1, ""
        self._stops: list[tuple[str, int]] = []
        """What the next task needs in the hand, if anything, and then where it is done."""
        self._aims: list[Flare] = []
        self._flashes: list[tuple[Flare, int]] = []
        """Each with the row of the part that glows with it."""

    def prepare(self, progress: MissionProgress, time: float, aiming: bool) -> None:
        changed = self._heard != (heard := len(self._sim.events))
        if changed:
            self._heard = heard
            self._hear(progress, time)
        changed |= self._aim(aiming)
        if self._flashes:
            changed |= self._fade(time)
        if changed:
            self.flares = [*self._aims, *(flare for flare, _ in self._flashes)][:MOST_FLARES]

    def _hear(self, progress: MissionProgress, time: float) -> None:
        events, rows = self._sim.events, self._sim.cast.rows
        self._stops = [(name, rows[name]) for name in _stops(progress.pointed)]
        self._strengths[:], self._flashes = 0.0, []
        for number in reversed(range(len(events))):
            if time - (event := events[number]).t > DRAIN_SECONDS:
                break
            if event.type == "stepPassed" and (task := progress.task_of(event)):
                self._flashes += self._passed(task, event.t)
            elif event.type == "poked" and event.fields["object"] in self._valves:
                self._flashes += self._drained(event)

    def _passed(self, task: Task, when: float) -> Iterator[tuple[Flare, int]]:
        goal = task.goal
        if task.kind == "goal" and (goal.kind in ("place", "inspect") or goal.tool):
            centre, reach = self._ball(goal.zone or goal.target)
            kind = Kind.CLICK if goal.kind == "turn" and goal.torque else Kind.PASSED
            radius = clamp(reach, 1.6 * _SMALLEST, _LARGEST)
            flare = Flare(kind, centre, radius, reach + radius, ZERO, when, FLASH_SECONDS)
            yield flare, self._sim.cast.rows[goal.target]

    def _drained(self, event: Event) -> Iterator[tuple[Flare, int]]:
        """A valve that a rule has shut again drains nothing."""
        row = self._sim.cast.rows[event.fields["object"]]
        if event.fields.get("state") and self._sim.world.view(row, Button).on:
            frame = self._placement.frame(row)
            place, way = to_world(frame, OUTLET[0]), rotate(frame[1], OUTLET[1])
            yield Flare(Kind.DRAIN, place, 0.03, 0.02, way, event.t, DRAIN_SECONDS), row

    def _fade(self, time: float) -> bool:
        """Returns whether a flash has ended."""
        count = len(self._flashes)
        for flare, row in reversed(self._flashes):
            if flare.kind != Kind.DRAIN:
                self._strengths[row] = max(1.0 - (time - flare.start) / flare.seconds, 0.0)
        self._flashes = [each for each in self._flashes if time - each[0].start < each[0].seconds]
        return len(self._flashes) != count

    def _aim(self, aiming: bool) -> bool:
        """Returns whether the spotlight has moved."""
        name, row = self._stops[0] if self._stops and aiming else ("", 0)
        hands = (hand for rows in self._sim.cast.players for hand in rows.hands)
        if name and row in map(self._held.item, hands):
            name, row = self._stops[-1]
        if name == self._target and not (name and self._moved.item(row)):
            return False
        self._target, self._aims, self.spot = name, [], NO_SPOT
        self.on_panel = name in self._buttons
        if name:
            centre, reach = self._ball(name)
            radius = clamp(1.15 * reach, _SMALLEST, _LARGEST)
            self.spot = *centre, radius + _POOL_MARGIN
            self._aims = [Flare(Kind.BEAM, centre, self.spot[3], 0.0, _BEAM)]
            # A zone that is asked for has a ring already.
            if name not in self._zones:
                self._aims.append(Flare(Kind.RING, centre, radius, reach + radius))
        return True

    def _ball(self, name: str) -> Ball:
        """Round a thing, where it is drawn."""
        centre, radius = self._balls[name]
        return to_world(self._placement.frame(self._sim.cast.rows[name]), centre), radius


def _stops(task: Task | None) -> list[str]:
    if task is None:
        return []
    return list(filter(None, (task.goal.tool, task.goal.target, task.goal.zone)))


def balls_of(pack: Pack) -> dict[str, Ball]:
    """Round each thing that a goal names. It is too slow to be left to a frame."""
    scene, goals = pack.scene, (step.goal for step in pack.steps)
    named = {name for goal in goals for name in (goal.target, goal.tool)}
    balls = {zone.id: (ZERO, zone.radius) for zone in scene.zones}
    for button in (button for panel in scene.panels for button in panel.buttons):
        balls[button.id] = ZERO, 0.5 * math.hypot(*button.size)
    balls |= {each.id: (ZERO, 0.5 * math.hypot(each.width, each.height)) for each in scene.panels}
    for spec in (spec for spec in scene.objects if spec.id in named):
        low, high = drawn_box(replace(spec, position=ZERO, orientation=UPRIGHT))
        balls[spec.id] = mix(low, high, 0.5), 0.5 * distance(low, high)
    return balls
