"""Photographs each mistake as a replay passes it."""

import copy
import io
from collections import defaultdict
from collections.abc import Iterable, Sequence

from drillbay.app.drawing_start import load_drawing
from drillbay.app.hud import Hud, Switch
from drillbay.app.hud.control_panels import ControlPanels
from drillbay.app.hud.fixtures import Fixtures
from drillbay.app.hud.instruments import InstrumentFaces
from drillbay.app.hud.words import Voice
from drillbay.app.report.answers import ANSWERED, question_of
from drillbay.app.report.framing import Subject, eye_on, in_picture, outline, subjects_of
from drillbay.app.screenshot import Camera, eye_of, seen_from
from drillbay.formats.scene import Language, Text
from drillbay.kernels.vector import Vec, distance
from drillbay.records.mistakes import Mistake
from drillbay.records.report.debrief import Picture, Ring
from drillbay.records.report.story import Story
from drillbay.render.offscreen import picture
from drillbay.render.view import Eye, View
from drillbay.sim.simulation import Simulation
from drillbay.ui.panel import Facing, Panel

MOST_PICTURES = 100
SIZE = 800, 500
_QUALITY = 80
_ASPECT = SIZE[0] / SIZE[1]
_RING_MARGIN = 5.0  # pixels
_AT_WORK = 0.15  # m from a thing, beyond which a hand is only in the way


class Photographer:
    """Making one raises DeviceError where there is no OpenGL."""

    def __init__(self, story: Story, language: Language) -> None:
        self.pictures: dict[int, Picture] = {}
        """By the index of each one's mistake."""
        self._story, self._language = story, language
        self._due = defaultdict[int, list[int]](list)
        for index in _chosen(story.mistakes):
            mistake = story.mistakes[index]
            # An answer takes its question away.
            tick = mistake.tick - (mistake.event.type in ANSWERED)
            self._due[min(max(tick, 0), story.entry.ticks)].append(index)
        self._camera = Camera(SIZE, samples=4, still=True)
        self._loaded = False

    def watch(self, sim: Simulation) -> None:
        for index in self._due.pop(sim.ticks, ()):
            if not self._loaded:
                load_drawing(self._camera.renderer, sim)
                self._loaded = True
            self.pictures[index] = self._photograph(sim, self._story.mistakes[index])

    def close(self) -> None:
        self._camera.close()

    def _photograph(self, sim: Simulation, mistake: Mistake) -> Picture:
        """With nothing to point at, as when time runs out, it is the trainee's own view."""
        seat = (mistake.player or 0) if sim.team else 0
        player = seen_from(sim.inputs[seat], sim.pack.scene)
        timed_out = mistake.event.fields.get("reason") == "timeExceeded"
        if not timed_out and (subjects := subjects_of(sim, mistake.things + mistake.wanted)):
            return self._close_up(sim, mistake, subjects, player.head.frame[0])
        theirs = copy.copy(sim)  # A window offers only what its seat's role may do.
        theirs.seat = seat
        hud = Hud(theirs, self._language, self._story.entry.trainee, "none", spectator=True)
        hud.switches.add(Switch.STILL)
        hud.fit((eye := eye_of(player, SIZE)).fov)
        hud.update(player.copy())
        answered = mistake.event.type in ANSWERED
        if not (asked := answered and question_of(sim, hud, player, mistake.event, _ASPECT)):
            return Picture(self._draw(sim, eye, hud.panels, (True, True)), SIZE)
        rings = [_ring(asked.given, asked.eye, mistake.measured, wanted=False)]
        if asked.right:
            rings.append(_ring(asked.right, asked.eye, mistake.required, wanted=True))
        return Picture(self._draw(sim, asked.eye, [asked.panel]), SIZE, tuple(rings))

    def _close_up(
        self, sim: Simulation, mistake: Mistake, subjects: list[Subject], head: Vec
    ) -> Picture:
        """With the writing that is on things, and without the cards, which would hide them."""
        eye, say = eye_on(sim, subjects, head, _ASPECT), Voice(self._language)
        fixtures = Fixtures(sim, say, self._story.entry.trainee, Facing.SCREEN)
        panels = fixtures.printed + fixtures.readings(eye.position)
        panels += ControlPanels(sim, say).panels() + InstrumentFaces(sim, say).panels()
        left, right = (
            any(distance(hand.grip.frame[0], s.centre) < s.radius + _AT_WORK for s in subjects)
            for hand in sim.input.hands
        )
        rings = []
        for each in subjects:
            name, wanted = self._story.names.thing(each.id), each.id in mistake.wanted
            ring = _ring(outline(each, eye), eye, name, wanted)
            rings.append(ring._replace(round=not each.corners))
        return Picture(self._draw(sim, eye, panels, (left, right)), SIZE, tuple(rings))

    def _draw(
        self,
        sim: Simulation,
        eye: Eye,
        panels: Sequence[Panel],
        hands: tuple[bool, bool] = (False, False),
    ) -> bytes:
        """`hands` says which of the first seat's are shown."""
        own = sim.input.copy()
        own.head.frame, own.head_valid = (eye.position, eye.orientation), True
        self._camera.renderer.prepare(sim, View(own, hands_shown=hands, still=True), panels)
        content = io.BytesIO()
        picture(self._camera.renderer, eye, SIZE).save(content, "JPEG", quality=_QUALITY)
        return content.getvalue()


def _ring(points: Iterable[Vec], eye: Eye, name: Text, wanted: bool) -> Ring:
    left, top, right, bottom = in_picture(points, eye, SIZE)
    width, height = (round(side + 2 * _RING_MARGIN) for side in (right - left, bottom - top))
    return Ring(round(left - _RING_MARGIN), round(top - _RING_MARGIN), width, height, name, wanted)


def _chosen(mistakes: Sequence[Mistake]) -> list[int]:
    """Where there are too many, those that repeat an earlier one go without."""
    first: dict[object, int] = {}
    for index, mistake in enumerate(mistakes):
        first.setdefault((mistake.step, mistake.what, mistake.things), index)
    return list(dict.fromkeys([*first.values(), *range(len(mistakes))]))[:MOST_PICTURES]
