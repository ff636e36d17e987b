"""Turns mouse and key events into `Input`. It knows nothing of the window that they come from."""

import math
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple, TypeAlias

from drillbay.components.input import LEFT, RIGHT, Command, Input
from drillbay.devices.desktop import pockets
from drillbay.devices.desktop.camera import Camera, Cursor, Ray
from drillbay.devices.desktop.framing import work_points
from drillbay.devices.desktop.hold import Hold
from drillbay.devices.desktop.sight import is_only_clicked, resting_place, round_trip
from drillbay.kernels.rotation import UPRIGHT, about, angle_between, rotate
from drillbay.kernels.vector import Vec, Y, scale
from drillbay.sim.simulation import DT, Simulation

Key: TypeAlias = Literal[
    "w", "a", "s", "d", "q", "e", "h", "r", "f", "t", "up", "down", "left", "right",
    "space", "shift", "home", "escape",
    "g", "n", "tab", "x", "y", "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
    "p", "b", ",", ".", "[", "]",
]  # fmt: skip

WALK_SPEED = 1.1  # m/s
COARSE_TURN, FINE_TURN = math.radians(15.0), math.radians(2.0)
_WALKS: dict[Key, tuple[int, int]] = {"w": (0, 1), "s": (0, -1), "a": (-1, 0), "d": (1, 0)}
_TURNS: dict[Key, Vec] = {
    "up": (1.0, 0.0, 0.0),
    "down": (-1.0, 0.0, 0.0),
    "left": (0.0, 1.0, 0.0),
    "right": (0.0, -1.0, 0.0),
    "q": (0.0, 0.0, 1.0),
    "e": (0.0, 0.0, -1.0),
    "space": (1.0, 0.0, 0.0),
}
_COMMANDS: dict[Key, Command] = {"h": Command.HINT, "r": Command.RECALL}
HUD_KEYS: dict[Key, str] = {"g": "g", "n": "n", "tab": "\t"}
SLOT_KEYS: tuple[Key, ...] = ("1", "2", "3", "4", "5", "6", "7", "8", "9", "0")
AIM_START = 0.2
"""Metres from the eye. A ray drawn from any nearer would be a blot over the cursor."""
LONGEST_FRAME = 0.25
"""Seconds that one frame may count for. The loop would drop the rest, with the hand's travel."""
_PULL = 0.012
"""Radians of drag that take a part which a click only points at: more than a shaky click has."""
_EDGE_SECONDS = 3.0 * DT
_PAUSED_SECONDS = 0.05
"""With no tick for this long, and for two frames, the simulation is taken to be paused."""


class _Event(NamedTuple):
    apply: Callable[[], None]
    needs_free_hand: bool = False


class Controls:
    """Events are queued, and each edge is shown until the simulation must have seen it.

    So a click or a whole drag that falls between two frames plays out over the next few.
    """

    def __init__(self, sim: Simulation, aspect: float, cursor: Cursor = (0.5, 0.5)) -> None:
        self.camera = Camera(sim.pack.scene, aspect, work_points(sim))
        self.input = Input()
        self.time = 0.0
        """Seconds, at the last frame."""
        self.typing = False
        self.typed = self.shortcuts = ""
        """In the last frame."""
        self._sim, self._cursor = sim, cursor
        self._events: deque[_Event] = deque()
        self._down: set[Key] = set()
        self._tapped: set[Key] = set()
        self._looking = self._trigger = self._menu = self._clicking = False
        self._command, self._argument = Command.NONE, 0
        self._pocketing: Key | None = None
        """X or Y, while it is shown."""
        self._left_handed = False
        """The press is on a control of what the right hand carries."""
        self._hold: Hold | None = None
        self._pressed_on: tuple[Callable[[], Hold], Ray] | None = None
        """A part that the button is down on, and that is taken only if the cursor drags it."""
        self._frames = self._moved = 0
        self._edge = (-2, -math.inf)
        """The frame and the time of the last edge."""
        self._ticked = (0, 0.0, sim.ticks)
        """The frame and the time at which the simulation was last seen to move, and its ticks."""
        self._write()  # which loads the kernel before play begins

    def move(self, cursor: Cursor) -> None:
        self._events.append(_Event(partial(self._move, cursor)))

    def left_button(self, down: bool) -> None:
        if down:
            self._events.append(_Event(self._steady, needs_free_hand=True))
        self._events.append(_Event(self._press if down else self._release))

    def right_button(self, down: bool) -> None:
        self._events.append(_Event(partial(setattr, self, "_looking", down)))

    def scroll(self, notches: float) -> None:
        """Positive is away from the user."""
        self._events.append(_Event(partial(self._scroll, notches)))

    def key(self, key: Key, down: bool) -> None:
        """A key that repeats goes down again without coming up."""
        self._events.append(
            _Event(partial(self._key, key, down), needs_free_hand=key in ("r", "y"))
        )

    def text(self, characters: str) -> None:
        self._events.append(_Event(partial(self._text, characters)))

    @property
    def idle(self) -> bool:
        """Every event has played out, and the hand is at rest."""
        busy = self._events or self._clicking or self._menu or self._pocketing
        return self._edge_is_seen and not (busy or (self._hold and self._running))

    @property
    def offers_grip(self) -> bool:
        """The hand has something, or a press here would take something."""
        ray = self.camera.ray(self._cursor)
        found = self._hold or pockets.click_takes(self._sim) or pockets.is_on_the_belt(self._sim)
        return self._running and bool(found or pockets.draggable_under(self._sim, ray))

    def frame(self, sim: Simulation, elapsed: float) -> Input:
        """The input `elapsed` seconds after the last frame's. The next call writes over it."""
        if sim is not self._sim:
            if sim.pack is self._sim.pack:
                self.camera.recentre()
            else:
                self.camera.change_scene(sim.pack.scene, work_points(sim))
            self._sim, self._hold, self._clicking, self._pressed_on = sim, None, False, None
        elapsed = min(elapsed, LONGEST_FRAME)
        self.time += elapsed
        self._frames += 1
        if sim.ticks != self._ticked[2]:
            self._ticked = (self._frames, self.time, sim.ticks)
        self.typed, self.shortcuts, self._command = "", "", Command.NONE

        if self._edge_is_seen:
            self._after_edge()
        while self._events and self._may_apply(self._events[0]):
            self._events.popleft().apply()
        self._walk(elapsed)
        if hold := self._hold:
            if not hold.letting_go:
                hold.ray = self.camera.ray(self._cursor)
                hold.two_hands = "shift" in self._down
                hold.tipped = "f" in self._down
            hold.advance(elapsed if self._running else 0.0)
            self._hold = None if hold.done else hold
        return self._write()

    @property
    def _edge_is_seen(self) -> bool:
        # A guest's press takes a round trip, and never comes back if a card has had it.
        on_its_way = self._clicking and not self._sim.input.right.trigger
        seconds = _EDGE_SECONDS + (round_trip(self._sim) if on_its_way else 0.0)
        return self._frames >= self._edge[0] + 2 and self.time >= self._edge[1] + seconds

    @property
    def _running(self) -> bool:
        frame, time, _ = self._ticked
        return self._frames < frame + 2 or self.time < time + _PAUSED_SECONDS + self._sim.delay

    def _may_apply(self, event: _Event) -> bool:
        if not self._edge_is_seen:
            return False
        if self._hold and self._running:
            return not (self._hold.taking or (self._hold.letting_go and event.needs_free_hand))
        return True

    def _mark_edge(self) -> None:
        self._edge = (self._frames, self.time)

    def _after_edge(self) -> None:
        if self._menu or self._pocketing:
            self._menu, self._pocketing = False, None
            self._mark_edge()
        # A trigger that never reached the simulation went to a card or a menu.
        if self._clicking and self._running and self._sim.input.right.trigger and not self._hold:
            ray = self.camera.ray(self._cursor)
            if pockets.click_takes(self._sim):
                self._pocket("x")
            elif found := pockets.draggable_under(self._sim, ray):
                take = partial(Hold, self._sim, *found, ray, self.camera.aim(self._cursor))
                self._pressed_on = take, ray
                if not (
                    is_only_clicked(self._sim, found[0])
                    or pockets.needs_a_drag(self._sim, found[0])
                ):
                    self._take()
        self._clicking = False

    def _pocket(self, key: Key) -> None:
        self._pocketing = key
        self._mark_edge()

    def _take(self) -> None:
        if self._pressed_on:
            self._hold, self._pressed_on, self._trigger = self._pressed_on[0](), None, False

    def _move(self, cursor: Cursor) -> None:
        if self._looking:
            self.camera.look(cursor[0] - self._cursor[0], cursor[1] - self._cursor[1])
        self._cursor, self._moved = cursor, self._frames
        if self._pressed_on and self._running:
            moved = angle_between(self._pressed_on[1].direction, self.camera.ray(cursor).direction)
            if moved > _PULL:
                self._take()

    def _steady(self) -> None:
        """Whether a card or the scene gets a click depends on where the ray was a tick before."""
        if self._moved == self._frames:
            self._mark_edge()

    def _press(self) -> None:
        """Every press starts as the trigger, which is how a card in front of a part gets it."""
        self._trigger, self._clicking = True, not pockets.is_on_the_belt(self._sim)
        self._left_handed = pockets.is_on_own_control(self._sim, self.camera.ray(self._cursor))
        self._mark_edge()

    def _release(self) -> None:
        self._pressed_on = None
        if self._trigger:
            self._trigger = False
            self._mark_edge()
        if self._hold and not self._hold.letting_go:
            self._hold.ray = self.camera.ray(self._cursor)
            self._hold.two_hands = "shift" in self._down
            self._hold.letting_go = True

    def _scroll(self, notches: float) -> None:
        if self._hold:
            self._hold.push(notches)

    def _text(self, characters: str) -> None:
        if self.typing:
            self.typed += characters

    def _key(self, key: Key, down: bool) -> None:
        puts_a_note_aside = key == "escape" and bool(self._sim.procedure or self._sim.team)
        if not down or (self.typing and not puts_a_note_aside):
            self._down.discard(key)
            return
        repeated = key in self._down
        self._down.add(key)
        self._tapped.add(key)
        if key in _TURNS and not (repeated and key == "space"):
            self._turn(key)
        elif repeated:
            return
        elif key == "t" and self._hold and self._running:
            self._hold.toss()
        elif key == "home":
            self.camera.recentre()
        elif key == "escape":
            self._menu = True
            self._mark_edge()
        elif key in HUD_KEYS:
            self.shortcuts += HUD_KEYS[key]
        elif key in _COMMANDS:
            self._command, self._argument = _COMMANDS[key], 0
            self._mark_edge()
        elif key in ("x", "y") and self._sim.inventory:
            self._pocket(key)
        elif key in SLOT_KEYS and self._sim.inventory:
            self._command, self._argument = Command.SELECT, SLOT_KEYS.index(key)
            self._mark_edge()

    def _turn(self, key: Key) -> None:
        # About the room's nearest axes, not the view's, so that a square part stays square.
        quarter = 0.5 * math.pi
        axis = rotate(about(Y, quarter * round(self.camera.yaw / quarter)), _TURNS[key])
        step = FINE_TURN if "shift" in self._down else COARSE_TURN
        if self._hold:
            self._hold.turn(scale(axis, quarter if key == "space" else step))

    def _walk(self, seconds: float) -> None:
        steps = [step for key, step in _WALKS.items() if key in self._down or key in self._tapped]
        self._tapped.clear()
        right, ahead = sum(step[0] for step in steps), sum(step[1] for step in steps)
        if (right or ahead) and not self.typing:
            speed = WALK_SPEED * self.camera.pace(hurried="shift" in self._down)
            stride = speed * seconds / math.hypot(right, ahead)
            self.camera.walk(right * stride, ahead * stride)

    def _write(self) -> Input:
        player, camera = self.input, self.camera
        player.rig.frame = (camera.scene.spawn, UPRIGHT)
        player.head.frame, player.head_valid = camera.frame, True
        player.command, player.argument = self._command, self._argument if self._command else 0
        left, right = player.hands
        right.aim.frame = (camera.ray(self._cursor).at(AIM_START), camera.aim(self._cursor))
        right.trigger = float(self._trigger and not self._left_handed)
        left.trigger, left.menu = float(self._trigger and self._left_handed), self._menu
        left.primary, left.secondary = self._pocketing == "x", self._pocketing == "y"
        if self._hold is None:
            rest = pockets.idle_grip if self._sim.inventory else resting_place
            right.grip.frame = (rest(self._sim, camera.frame), camera.orientation)
            # The left stays until the simulation has seen its trigger let go.
            pressing = self._trigger or not self._edge_is_seen
            right.valid, left.valid = True, self._left_handed and pressing
            if left.valid:
                left.grip.frame = pockets.out_of_sight(camera.frame), camera.orientation
                left.aim.frame = right.aim.frame
            self._left_handed = left.valid
            right.squeeze = left.squeeze = 0.0
            return player
        for side in (LEFT, RIGHT):
            hand, wanted = player.hands[side], self._hold.hands[side]
            hand.valid, hand.squeeze = wanted.frame is not None, float(wanted.squeezing)
            if wanted.frame:
                hand.grip.frame = wanted.frame
        left.aim.frame = left.grip.frame
        if not (right.valid or self._running):  # A menu needs the ray.
            right.grip.frame = (resting_place(self._sim, camera.frame), camera.orientation)
            right.valid = True
        return player
