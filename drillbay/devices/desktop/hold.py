"""One hold of a part or a lever, from reaching for it to letting it go."""

from collections.abc import Callable, Iterator

from drillbay.components.body import Body
from drillbay.components.grab import Grip
from drillbay.components.hinge import Hinge
from drillbay.components.input import LEFT, RIGHT
from drillbay.devices.desktop.camera import Ray
from drillbay.devices.desktop.carry import Carry
from drillbay.devices.desktop.lever import Lever
from drillbay.devices.desktop.sight import beside, round_trip
from drillbay.devices.desktop.toss import Toss, rise_for
from drillbay.kernels.rotation import Frame, Quat, angle_between, rotate
from drillbay.kernels.vector import Vec, X, distance, length
from drillbay.sim.simulation import Simulation

_DRAG = 0.006
"""Radians that the cursor must move before the hand does: a plain click disturbs nothing."""
# Simulated seconds.
_GRAB_PATIENCE, _ARRIVE_PATIENCE, _CALM_PATIENCE = 0.25, 3.0, 0.5
_ARRIVE_TRIPS = 20
"""A guest's hand leads by only so much in each round trip, so it is given that many more."""
_STEADY = 0.06
"""Longer than the motion that the simulation remembers for a throw."""
_CALM_SPEED, _CALM_SPIN = 0.03, 0.3  # m/s, rad/s


class HandPose:
    """What one hand is to do in this frame. With no `frame` it is not tracked."""

    def __init__(self) -> None:
        self.frame: Frame | None = None
        self.squeezing = False


class Hold:
    """It keeps to the simulation's clock, so slow frames and a pause change nothing that it does.

    A hand is untracked for a moment on its way out and back. Otherwise the frame loop would sweep
    it through every button and safety zone in between.
    """

    def __init__(self, sim: Simulation, row: int, point: Vec, ray: Ray, aim: Quat) -> None:
        self._sim, self._row, self._aim, self._first_ray = sim, row, aim, ray
        self.hands = (HandPose(), HandPose())
        self.ray = ray
        """Where the cursor asks for it to be."""
        self.two_hands = False
        self.tipped = False
        """The key that tips a part is down."""
        self.taking = True
        self.letting_go = False
        self.done = False
        self._dragged = False
        self._time, self._dt = sim.time, 0.0
        self._motion: Carry | Lever | None = None
        self._toss: Toss | None = None
        self._elapsed = 0.0
        self._script = self._play(point)

    def advance(self, elapsed: float) -> None:
        """A toss keeps to the frames' seconds, since whole ticks would make its speed jitter."""
        self._elapsed = elapsed
        self._time, self._dt = self._sim.time, max(self._sim.time - self._time, 0.0)
        next(self._script, None)

    def turn(self, turn: Vec) -> None:
        if isinstance(self._motion, Carry) and not self.letting_go:
            self._dragged = True
            self._motion.turn(turn)

    def push(self, notches: float) -> None:
        if isinstance(self._motion, Carry) and not self.letting_go:
            self._dragged = True
            self._motion.push(notches, self.ray)

    def toss(self) -> None:
        """Throws the part, or closes the hand on it as it falls."""
        may = rise_for(self._sim, self._row) > 0.0 and not self.letting_go
        if self._toss:
            self._toss.snatch()
        elif may and isinstance(self._motion, Carry):
            self._toss = Toss(self._sim, self._row, self._motion.hand)

    def _play(self, point: Vec) -> Iterator[None]:
        sim, row = self._sim, self._row
        is_lever = row in sim.world.rows(Hinge)
        hand = (point if is_lever else beside(sim, row, point, rotate(self._aim, X)), self._aim)
        yield from self._wait(0.0)
        yield from self._close(RIGHT, hand)
        self._motion = Lever(sim, row, hand) if is_lever else Carry(sim, row, hand, self.ray)
        self.taking = False

        while self._holds(RIGHT) and not self.letting_go:
            yield from self._throw(self._toss) if self._toss else self._follow(self._motion)
        # A quick drag is over before the hand has got there, so it finishes the move first.
        deadline = self._time + _ARRIVE_PATIENCE + _ARRIVE_TRIPS * sim.delay
        while self._holds(RIGHT) and self._time < deadline:
            yield from self._follow(self._motion)
            if self._motion.arrived or not self._dragged:
                break
        self.letting_go = True
        yield from self._wait(_STEADY + sim.delay)
        yield from self._wait(_CALM_PATIENCE, until=self._is_calm)

        for pose in self.hands:
            pose.squeezing = False
        yield from self._wait(0.0)
        for pose in self.hands:
            pose.frame = None
        yield from self._wait(0.0)
        self.done = True

    def _wait(self, seconds: float, until: Callable[[], bool] = lambda: False) -> Iterator[None]:
        """Stays for two frames with ticks in them, since a frame's buttons act only at its end."""
        deadline, frames = self._time + seconds, 0
        while not until() and (frames < 2 or self._time < deadline):
            yield
            frames += self._dt > 0.0

    def _close(self, side: int, frame: Frame) -> Iterator[None]:
        self.hands[side].frame, self.hands[side].squeezing = frame, True
        yield from self._wait(_GRAB_PATIENCE + round_trip(self._sim), lambda: self._holds(side))

    def _throw(self, toss: Toss) -> Iterator[None]:
        hand = self.hands[RIGHT]
        while self._holds(RIGHT):
            toss.swing(self._elapsed)
            hand.frame, hand.squeezing = toss.hand, toss.squeezing
            yield
        yield from self._wait(_GRAB_PATIENCE, until=lambda: toss.flying)
        while toss.flying and not (toss.squeezing or self.letting_go):
            toss.wait(self._elapsed)
            hand.frame, hand.squeezing = toss.hand, toss.squeezing
            yield
        if toss.squeezing:
            yield from self._close(RIGHT, toss.hand)
        if self._holds(RIGHT):
            self._motion = Carry(self._sim, self._row, toss.hand, self.ray)
        self._toss = None

    def _follow(self, motion: Carry | Lever) -> Iterator[None]:
        if isinstance(motion, Lever):
            yield from self._join_in(motion)
        elif self.tipped != motion.tipped:
            self._dragged = True
            motion.tip(self.tipped, self.ray)
        first, ray = self._first_ray, self.ray
        moved = angle_between(first.direction, ray.direction) + distance(first.origin, ray.origin)
        self._dragged |= moved > _DRAG or (isinstance(motion, Carry) and motion.seated)
        if self._dragged:
            motion.follow(ray, self._dt)
        self.hands[RIGHT].frame = motion.hand
        if isinstance(motion, Lever) and self.hands[LEFT].frame:
            self.hands[LEFT].frame = motion.other_hand(taking=False)
        yield

    def _join_in(self, lever: Lever) -> Iterator[None]:
        """Adds the left hand, or takes it away. The right one waits meanwhile."""
        left = self.hands[LEFT]
        if self.two_hands and not left.frame:
            yield from self._wait(_CALM_PATIENCE, until=self._is_calm)
            yield from self._close(LEFT, lever.other_hand(taking=True))
        elif left.frame and not self.two_hands:
            left.squeezing = False
            yield from self._wait(0.0)
            left.frame = None

    def _holds(self, side: int) -> bool:
        return int(self._sim.world.table(Grip)["held"][self._sim.cast.hands[side]]) == self._row

    def _is_calm(self) -> bool:
        if not self._holds(RIGHT):
            return True
        if isinstance(self._motion, Lever):
            return abs(float(self._sim.world.table(Hinge)["speed"][self._row])) < _CALM_SPIN
        body = self._sim.world.table(Body)[self._row]
        speed, spin = length(tuple(body["velocity"])), length(tuple(body["spin"]))
        return speed < _CALM_SPEED and spin < _CALM_SPIN
