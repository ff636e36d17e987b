"""Where a facility's panels stand: at the edges of a window, or round the trainee in a headset."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from drillbay.app.hud.facility.clearance import Clearance
from drillbay.app.hud.facility.follower import Follower
from drillbay.app.hud.facility.look import BANNER, GAP, TABLET
from drillbay.components.input import HandInput
from drillbay.devices.locomotion import heading
from drillbay.formats.floorplan import Floorplan
from drillbay.kernels.rotation import Frame, Quat, about, angle_between, multiply, rotate, to_world
from drillbay.kernels.vector import FORWARD, Vec, X, Y, add, along, distance, sub
from drillbay.ui.panel import ON_TOP, Face, Panel

_HALF_HEIGHT = math.tan(math.radians(35.0))
_WINDOW_DISTANCE, _EDGE = 0.5, 10.0
_NARROWEST = 2 * (TABLET + 2 * _EDGE) + BANNER
"""In a window with fewer pixels across than this, they shrink."""

_RADIANS = 0.0015
"""To a pixel, in a headset: the capitals of body text are a degree high."""
_FAR, _NEAR, _SPARE, _LEAD = 0.8, 0.4, 0.04, 0.25  # m
_SIDE, _DIP = math.radians(33.0), math.radians(-12.0)
_SIDE_TOP, _RESULT_TOP, _BANNERS_TOP, _BANNERS_FOOT = 150.0, 200.0, 400.0, 150.0
"""Pixels above the middle of each one's plane."""
_SPAN = 0.5 * TABLET * _RADIANS
_KEYBOARD = 170.0
"""Pixels by which banners rise to clear it."""
_READ_MARGIN = math.radians(8.0)
_AT_THE_WORK, _WORK_WITHIN = math.radians(14.0), 6.0  # and m

_WRIST, _WRIST_SCALE, _WRIST_TREMOR = (0.11, 0.045), 0.0007, 0.002  # m: behind the grip, and up


class Shown(NamedTuple):
    """Each stack hangs down from its first face, whose origin is the middle of its top edge."""

    tablet: tuple[Face, ...]
    ticket: tuple[Face, ...]
    result: tuple[Face, ...]
    cue: tuple[Face, ...]
    narration: tuple[Face, ...]
    notices: tuple[Face, ...]
    bar: tuple[Face, ...] = ()
    over_a_keyboard: bool = False


def _height(faces: tuple[Face, ...]) -> float:
    return sum(GAP - face.bounds.bottom for face in faces)


def _hung(
    faces: tuple[Face, ...], eye: Frame, top: Vec, scale: float, lead: float, shown: Shown
) -> Iterator[Panel]:
    # Hands are drawn before the guides, and must come over a keyboard, which follows these.
    (x, y, z), hides = top, not shown.over_a_keyboard
    for face in faces:
        yield Panel(face, (to_world(eye, (x, y, z)), eye[1]), scale, lead=lead, hides_guides=hides)
        y += (face.bounds.bottom - GAP) * scale


class WindowPlaces:
    def __init__(self, rtl: bool, foot: float) -> None:
        """`foot` is the height, in pixels, of what lies along the bottom already."""
        self._leading, self._foot = 1.0 if rtl else -1.0, foot
        self._view = (1.6 * _HALF_HEIGHT, _HALF_HEIGHT)
        self._placed: object = None
        self._panels: list[Panel] = []

    def fit(self, fov: tuple[float, float, float, float]) -> None:
        self._view = math.tan(fov[1]), math.tan(fov[2])

    def panels(self, shown: Shown, head: Frame) -> list[Panel]:
        if (placed := (shown, head, self._view)) != self._placed:
            self._placed, self._panels = placed, list(self._place(shown, head))
        return self._panels

    def _place(self, shown: Shown, head: Frame) -> Iterator[Panel]:
        across, up = self._view
        pixel = min(_HALF_HEIGHT / 400, 2 * across / _NARROWEST)
        side, top = across / pixel - _EDGE, up / pixel - _EDGE
        floor = _HALF_HEIGHT * (self._foot / 400 - 1.0) / pixel + GAP
        low = shown.narration + shown.bar
        unit = pixel * _WINDOW_DISTANCE
        for faces, edge, y in (
            (shown.tablet, self._leading, top),
            (shown.ticket, -self._leading, top),
            (shown.result + shown.cue + shown.notices, 0.0, top),
            (low, 0.0, floor + _height(low)),
        ):
            if faces:
                # A stack that is too tall shrinks, or its buttons would be out of sight.
                share = min((top - floor) / _height(faces), 1.0)
                x = edge * (side - share * faces[0].bounds.right)
                place = x * unit, y * unit, -_WINDOW_DISTANCE
                yield from _hung(faces, head, place, share * unit, ON_TOP, shown)


class HeadsetPlaces:
    """The tablet and the ticket stand either side of the work, and banners above the gaze."""

    def __init__(self, rtl: bool, plan: Floorplan | None) -> None:
        self._side = -_SIDE if rtl else _SIDE
        self._follower, self._clearance = Follower(), Clearance(plan)
        self._notices: set[Face] = set()
        self.work: Vec | None = None
        """What the open step is about. A look toward it is no reading of a panel in the way."""
        self._placed: object = None
        self._panels: list[Panel] = []

    def panels(
        self, shown: Shown, head: Frame, rig: Frame, now: float, pointed_at: bool, still: bool
    ) -> list[Panel]:
        follower = self._follower
        reading = (pointed_at or self._is_read(shown)) and not self._faces_the_work(head)
        follower.update(head, rig, now, reading, still)
        placed = shown, rig, follower.position, follower.yaw, follower.pitch
        if placed != self._placed:
            self._placed, self._panels = placed, list(self._place(shown, rig))
            if not self._notices.issuperset(shown.notices):
                follower.level_with_the_gaze()
            self._notices = set(shown.notices)
        return self._panels

    def _faces_the_work(self, head: Frame) -> bool:
        if self.work is None or distance(self.work, head[0]) > _WORK_WITHIN:
            return False
        return angle_between(rotate(head[1], FORWARD), sub(self.work, head[0])) < _AT_THE_WORK

    def _is_read(self, shown: Shown) -> bool:
        turn, pitch = self._follower.look
        faces = shown.tablet if turn * self._side > 0.0 else shown.ticket
        if not faces or abs(abs(turn) - _SIDE) > 1.3 * _SPAN:
            return False
        low, high = (math.atan(y * _RADIANS) for y in (_SIDE_TOP - _height(faces), _SIDE_TOP))
        return low - _READ_MARGIN < pitch - _DIP < high + _READ_MARGIN

    def _place(self, shown: Shown, rig: Frame) -> Iterator[Panel]:
        follower = self._follower
        eye, ahead = to_world(rig, follower.position), heading(rig[1]) + follower.yaw
        banners = shown.cue + shown.narration + shown.notices
        rise = min(_BANNERS_FOOT + _height(banners), _BANNERS_TOP)
        middle = banners, 0.0, follower.pitch, rise + _KEYBOARD * shown.over_a_keyboard
        if shown.result:
            middle = shown.result + banners, 0.0, 0.5 * _DIP, _RESULT_TOP
        for faces, turn, pitch, top in (
            (shown.tablet, self._side, _DIP, _SIDE_TOP),
            (shown.ticket, -self._side, _DIP, _SIDE_TOP),
            middle,
        ):
            if faces:
                away, lead = self._room_for(eye, ahead + turn)
                scale, frame = away * _RADIANS, (eye, _facing(ahead + turn, pitch))
                yield from _hung(faces, frame, (0.0, top * scale, -away), scale, lead, shown)

    def _room_for(self, eye: Vec, yaw: float) -> tuple[float, float]:
        """A panel comes nearer, and as much smaller, to keep before a wall. With no room even
        then, it is drawn over the wall.
        """
        toward, spot = self._clearance.toward, eye[::2]
        edges = min(toward(spot, yaw - _SPAN), toward(spot, yaw + _SPAN)) * math.cos(_SPAN)
        room = min(toward(spot, yaw), edges) - _SPARE
        return (min(room, _FAR), _LEAD) if room > _NEAR else (_NEAR, ON_TOP)


class WristPlace:
    def __init__(self) -> None:
        self._panels: list[Panel] = []

    def panels(self, face: Face | None, hand: HandInput, head: Frame, held: bool) -> list[Panel]:
        """It is `held` still while the other hand points at it."""
        if face is None or not hand.valid:
            self._panels = []
            return self._panels
        back = along(hand.grip.frame[0], rotate(hand.aim.frame[1], FORWARD), -_WRIST[0])
        position, last = add(back, (0.0, _WRIST[1], 0.0)), next(iter(self._panels), None)
        if not math.isfinite(sum(position)):
            return []
        if last and (held or distance(position, last.frame[0]) < _WRIST_TREMOR):
            if last.face is face:
                return self._panels
            frame = last.frame
        else:
            x, y, z = sub(position, head[0])
            frame = position, _facing(math.atan2(-x, -z), math.atan2(y, math.hypot(x, z)))
        self._panels = [Panel(face, frame, _WRIST_SCALE, lead=0.08)]
        return self._panels


def _facing(yaw: float, pitch: float) -> Quat:
    return multiply(about(Y, yaw), about(X, pitch))
