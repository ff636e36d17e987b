"""The transport bar from frame to frame: what is pressed on it, and the panels that show it."""

import math
import string
from collections.abc import Hashable, Sequence
from functools import lru_cache, partial

from drillbay.app.hud.words import Voice, texts_in
from drillbay.app.review import faces, phrases
from drillbay.app.review.faces import GAP, HEIGHT, TRACK, BarFaces, Buttons
from drillbay.app.review.places import DISTANCE, HeadsetPlace, WindowPlace
from drillbay.app.review.transport import Act, Transport
from drillbay.components.input import RIGHT, Input
from drillbay.components.pose import Pose
from drillbay.formats.scene import Text
from drillbay.formats.team import Team
from drillbay.kernels.rotation import UPRIGHT, Frame, to_local, to_world, unrotate
from drillbay.kernels.vector import ZERO
from drillbay.ui.panel import ON_TOP, Face, Panel
from drillbay.ui.pointing import Finger
from drillbay.ui.text import warm

_SCRUB_PERIOD = 0.15
"""Seconds between the seeks of a drag, each of which may cost a headset a frame or two."""
_TREMOR = 2.0  # pixels of the bar, that a ray from a hand must move to scrub
_SLOW_SEEK = 0.4  # s
_MIDDLE = 0.1
"""The tangent of the angle, either side of the bar's middle, that no card reaches into."""


class Bar:
    def __init__(
        self,
        transport: Transport,
        say: Voice,
        place: WindowPlace | HeadsetPlace,
        team: Team,
        going: Text,
    ) -> None:
        """`going` labels the button that moves the viewer."""
        self.panels: list[Panel] = []
        self.shown = True
        self.used = False
        """The viewer has pressed something on it."""
        self._transport, self._say, self._place, self._team = transport, say, place, team
        self._headset = isinstance(place, HeadsetPlace)
        marks = transport.marks
        told = tuple((m.what, m.measured, m.required, m.note) for m in marks.mistakes)
        own = dict.fromkeys(texts_in((vars(phrases), told, marks.names.steps)))
        warm([*map(say, own), *(each.name for each in team), f"{string.digits}\u00d7"], say.rtl)
        self._faces = BarFaces(say, place.width, marks, transport.seeker.length, going)
        self._knob, self._card = lru_cache(1)(self._faces.knob), lru_cache(4)(self._mistake_card)
        self.fingers = [Finger(touches=self._headset) for _ in range(2)]
        self._sides = (0, 1) if self._headset else (RIGHT,)
        self._frame: Frame = ZERO, UPRIGHT
        self._holder: Finger | None = None
        self._held_at, self._scrubbed = 0.0, -math.inf
        self._arrived = 0.0
        """When it was last where it should be, on the display's clock."""
        self._end = 1.0 if say.rtl else -1.0
        self._laid: object = None
        self._panels: list[Panel] = []

    def toggle(self, viewer: Input) -> None:
        self.shown = not self.shown
        if self.shown and viewer.head_valid:
            self._place.fetch(viewer)

    def press(self, viewer: Input, now: float, covered: bool) -> list[Act]:
        """Seeks for its track and marks, and keeps its presses from the cards behind it."""
        if viewer.head_valid:
            pointed_at = any(finger.spot for finger in self.fingers) or self._holder is not None
            self._frame = self._place.frame(viewer, now, pointed_at)
        transport, acts = self._transport, []
        ground = self._faces.bar(Buttons(transport.playing, transport.speed))[0]
        targets = [self._panel(ground)] if self.shown and not covered else []
        for side in self._sides:
            finger = self.fingers[side]
            key = finger.update(viewer.hands[side], targets, math.inf)
            finger.hide_pull(viewer.hands[side])
            self.used |= key is not None
            if isinstance(key, Act):
                acts.append(key)
            elif isinstance(key, int):
                transport.choose(key)
            elif key == TRACK:
                self._holder, self._held_at, self._scrubbed = finger, math.inf, -math.inf
        if self._holder:
            self._scrub(self._holder, now, bool(targets))
        transport.scrubbing = self._holder is not None
        return acts

    def show(self, now: float, covered: bool) -> None:
        """Call it once the frame's ticks have run."""
        transport, drawn = self._transport, self._faces
        if transport.seeker.arrived:
            self._arrived = now
        if covered or not self.shown:
            self.panels = []
            return
        tick = drawn.tick_at(self._held_at) if self._holder else transport.tick
        knob = self._knob(round(drawn.across(tick)), round(drawn.across(transport.seeker.ready)))
        bar = *drawn.bar(Buttons(transport.playing, transport.speed)), knob, drawn.clock(tick)
        laid = bar, self._above(now), self._frame
        if laid != self._laid:
            self._laid, self._panels, up = laid, [self._panel(face) for face in bar], HEIGHT + GAP
            for face, across in laid[1]:
                room = 0.5 * self._place.width - face.bounds.right
                self._panels.append(self._panel(face, min(max(across, -room), room), up))
                up += face.bounds.top + GAP
        rings = (finger.marks(self._headset) for finger in self.fingers if _key(finger) != TRACK)
        self.panels = [*self._panels, *(panel for ring in rings for panel in ring)]

    def _scrub(self, finger: Finger, now: float, usable: bool) -> None:
        """The ray may leave the bar, and still holds the knob. A fingertip only taps."""
        scale, (x, _, z) = self._place.scale, to_local(self._frame, finger.origin)
        across, _, toward = unrotate(self._frame[1], finger.direction)
        if finger.spot:
            x = finger.spot.x
        else:
            x = (x - z * across / toward) / scale if toward < -0.1 else self._held_at
        holding = finger.pulled and usable
        # A controller jerks as its trigger is let go.
        steady = holding or not self._headset or math.isinf(self._held_at)
        if steady and abs(x - self._held_at) > _TREMOR * self._headset:
            self._held_at = x
        if not holding or now - self._scrubbed >= _SCRUB_PERIOD:
            self._transport.seek(self._faces.tick_at(self._held_at))
            self._scrubbed, self._holder = now, finger if holding else None

    def _above(self, now: float) -> Sequence[tuple[Face, float]]:
        """What stands on the bar, from the bottom up, each with its place across."""
        transport, say, told = self._transport, self._say, self._transport.told
        line, above = partial(faces.note, rtl=say.rtl), list[tuple[Face, float]]()
        for finger in self.fingers:
            if isinstance(key := _key(finger), int):
                told = key
            elif finger.spot and key == TRACK and not above:
                tick = self._faces.tick_at(round(finger.spot.x))
                words = say.fill(Text("{}  {}"), faces.clock(tick), transport.marks.step_at(tick))
                above.append((line(words), float(round(finger.spot.x))))
        if transport.seeker.rough:
            above.append((line(say(phrases.ROUGH)), 0.0))
        elif now - self._arrived > _SLOW_SEEK:
            above.append((line(say(phrases.SEEKING)), 0.0))
        return above if told is None else [*above, (self._card(told), self._aside(told))]

    def _aside(self, mistake: int) -> float:
        """Its card keeps to one end of the bar, and changes ends if it is over what went wrong."""
        sim, things = (
            self._transport.seeker.replay.sim,
            self._transport.marks.mistakes[mistake].things,
        )
        if things and things[0] in sim.cast.rows:
            place = sim.world.view(sim.cast.rows[things[0]], Pose).frame[0]
            x, _, z = to_local(self._frame, place)
            if x * self._end > _MIDDLE * (abs(z) + DISTANCE):
                self._end = -self._end
        return self._end * math.inf

    def _mistake_card(self, number: int) -> Face:
        marks = self._transport.marks
        seat = marks.mistakes[number].player
        who = self._team[seat].name if seat is not None and 0 <= seat < len(self._team) else ""
        return faces.mistake_card(self._say, marks, number, who)

    def _panel(self, face: Face, across: float = 0.0, up: float = 0.0) -> Panel:
        scale = self._place.scale
        place = to_world(self._frame, (across * scale, up * scale, 0.0))
        return Panel(face, (place, self._frame[1]), scale, lead=ON_TOP, hides_guides=True)


def _key(finger: Finger) -> Hashable | None:
    return hit.key if finger.spot and (hit := finger.spot.hit) else None
