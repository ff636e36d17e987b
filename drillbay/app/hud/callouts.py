"""What appears beside the work: name tags, a held part's readout and the hint for a stiff lever."""

import numpy as np

from drillbay.app.hud import words
from drillbay.app.hud.seat_readout import seat_readout
from drillbay.app.hud.words import Voice
from drillbay.components.body import Body
from drillbay.components.collider import Collider
from drillbay.components.grab import Grabbable, Grip
from drillbay.components.hinge import Hinge
from drillbay.components.pick import Pointer
from drillbay.components.pose import Pose
from drillbay.components.snap import Snappable
from drillbay.components.visual import Visual
from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import UPRIGHT, Quat, inverse, multiply, rotate, unrotate
from drillbay.kernels.vector import ZERO, Vec, Y, Z, add, dot, length
from drillbay.render.presence import is_guided
from drillbay.scenario.mission.lesson import Tutor, slot_of
from drillbay.scenario.stage import Stage
from drillbay.sim.simulation import Simulation
from drillbay.ui import theme, widgets
from drillbay.ui.panel import ON_TOP, Facing, Panel

STALL_SECONDS = 0.6
_AT_LIMIT = 0.95
"""The share of a hand's greatest force from which it counts as giving all that it has."""
_MOST_TAGS = 6
_SMALL = 0.15
"""Half the depth, in metres, of the largest thing that a tag could hide."""


class NameTags:
    """Over what a hand is at or points to, and what the step highlights."""

    def __init__(self, sim: Simulation, say: Voice, facing: Facing) -> None:
        self._sim, self._say, self._facing = sim, say, facing
        # An assessment has none: even a tag's absence would tell which part is next.
        named = sim.pack.scene.objects if sim.difficulty == "guided" else ()
        self._labels = {sim.cast.rows[spec.id]: say(spec.label) for spec in named if spec.label}
        self._rows = np.array(list(self._labels), np.intp)
        poses, colliders = sim.world.table(Pose), sim.world.table(Collider)
        self._boxes: dict[int, tuple[Vec, Vec, Quat]] = {}
        """Each one's box, from its position, and the orientation in which it was measured."""
        for row in self._labels:
            low, high = colliders["low"][row], colliders["high"][row]
            x, y, z = ((low + high) / 2 - poses["position"][row]).tolist()
            dx, dy, dz = ((high - low) / 2).tolist()
            qx, qy, qz, qw = poses["orientation"][row].tolist()
            centre = (x, y, z) if colliders["count"][row] else ZERO
            self._boxes[row] = centre, (dx, dy, dz), (qx, qy, qz, qw)
        self._drawn: dict[tuple[int, bool, Quat, int], Panel | None] = {}
        self._stage = Stage(sim.world, sim.cast)
        self._tutor = Tutor(self._stage) if sim.mission else None

    def panels(self, held: list[int]) -> list[Panel]:
        if not self._labels:
            return []
        world = self._sim.world
        lit = self._rows[world.table(Visual)["highlight"][self._rows] != 0][:_MOST_TAGS].tolist()
        wanted = dict.fromkeys(lit if is_guided(self._sim) else (), True)
        hover, pointers = world.table(Grip)["hover"], world.table(Pointer)
        for hand, holds in zip(self._sim.cast.hands, held, strict=True):
            if holds == NONE and pointers["valid"].item(hand):
                row = hover.item(hand)
                row = pointers["target"].item(hand) if row == NONE else row
                if row in self._labels:
                    wanted.setdefault(row, False)
        orientations, modes = world.table(Pose)["orientation"], world.table(Body)["mode"]
        left_out, drawn = (*held, *self._demonstrated()), {}
        for row, highlighted in wanted.items():
            if row not in left_out:
                key = (row, highlighted, tuple(orientations[row].tolist()), modes.item(row))
                drawn[key] = self._drawn[key] if key in self._drawn else self._tag(*key[:3])
        self._drawn = drawn
        return [panel for panel in drawn.values() if panel]

    def _demonstrated(self) -> tuple[int, ...]:
        """The things over which a demonstration has its own writing, or that an assist works."""
        sim, tutor = self._sim, self._tutor
        lesson = tutor.lesson(sim.mission) if tutor and sim.mission and is_guided(sim) else None
        if not (tutor and lesson and (tutor.flies or tutor.plays(lesson, sim.time))):
            return ()
        return sim.cast.rows[lesson.item], sim.cast.rows[lesson.task.goal.target]

    def _tag(self, row: int, highlighted: bool, orientation: Quat) -> Panel | None:
        """None for a thing that is hidden, or that a mission's slot has a label over."""
        name = self._stage.name(row)
        if self._stage.view(name, Visual).hidden or (self._tutor and slot_of(self._stage, name)):
            return None
        centre, half, measured_in = self._boxes[row]
        turn = multiply(orientation, inverse(measured_in))
        up, back = (dot(half, _sizes(unrotate(turn, axis))) for axis in (Y, Z))
        # A thing that lies flat is seen from above, so a tag over its middle would cover it.
        flat = 4.0 * up < back < _SMALL
        top = add(rotate(turn, centre), (0.0, up + 0.004, -back if flat else 0.0))
        color = theme.ACCENT if highlighted else theme.MUTED
        face = widgets.tag(self._labels[row], self._say.rtl, color, stem=26)
        return Panel(face, (top, UPRIGHT), 0.0009, row, self._facing, lead=0.12)


def _sizes(vector: Vec) -> Vec:
    return abs(vector[0]), abs(vector[1]), abs(vector[2])


class HandCallouts:
    """Beside what the hands hold."""

    def __init__(self, sim: Simulation, say: Voice, facing: Facing, two_hands: bool) -> None:
        self._sim, self._say, self._facing, self._two_hands = sim, say, facing, two_hands
        scene, rows = sim.pack.scene, sim.cast.rows
        self._zones = {rows[zone.id]: zone for zone in scene.zones}
        self._hinges = {rows[spec.id] for spec in scene.objects if spec.hinge}
        self._parts = {rows[spec.id] for spec in scene.objects if spec.snaps_to}
        self._straining: dict[int, float] = {}
        """For each stalled hinge, since when."""

    def panels(self, held: list[int]) -> list[Panel]:
        shown, straining = [], {}
        for row in dict.fromkeys(held):
            if row in self._hinges:
                hands = [h for h, at in zip(self._sim.cast.hands, held, strict=True) if at == row]
                if self._stalled(row, hands):
                    now = self._sim.time
                    straining[row] = min(now, self._straining.get(row, now))
                    if now - straining[row] >= STALL_SECONDS:
                        shown.append(self._advice(row, hands))
            elif row in self._parts:
                shown += self._readout(row)
        self._straining = straining
        return shown

    def _stalled(self, row: int, hands: list[int]) -> bool:
        world = self._sim.world
        hinge, grips = world.table(Hinge)[row], world.table(Grip)
        if abs(hinge["speed"]) > 0.02 or hinge["latched"] or not hinge["enabled"]:
            return False
        limit = _AT_LIMIT * world.table(Grabbable)["max_force"].item(row)
        for hand in hands:
            stop = hinge["high"] if grips["lead"][hand] > 0 else hinge["low"]
            if length(grips["force"][hand].tolist()) < limit or abs(hinge["angle"] - stop) < 1e-3:
                return False
        return True

    def _advice(self, row: int, hands: list[int]) -> Panel:
        text = words.STALLED if self._two_hands and len(hands) == 1 else words.STALLED_OUT
        face = widgets.tag(self._say(text), self._say.rtl, theme.WARN, "info", stem=70)
        world = self._sim.world
        anchor = world.table(Grip)["anchor"][hands[0]].tolist()
        offset = rotate(world.table(Pose)["orientation"][row].tolist(), anchor)
        return Panel(face, (offset, UPRIGHT), 0.0009, row, self._facing, lead=ON_TOP)

    def _readout(self, row: int) -> list[Panel]:
        part = self._sim.world.table(Snappable)[row]
        zone, distance = self._zones.get(int(part["zone"])), float(part["distance"])
        if zone is None or not part["band"]:
            return []
        faces = seat_readout(zone, distance, float(part["angle"]), self._say)
        return [Panel(f, (ZERO, UPRIGHT), 0.00095, row, self._facing, ON_TOP) for f in faces]
