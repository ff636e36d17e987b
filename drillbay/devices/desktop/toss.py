"""Throws a carried part straight up, and waits under it with an open hand."""

import math

from drillbay.components.body import Body
from drillbay.components.flight import Flight
from drillbay.devices.desktop.sight import frame_at
from drillbay.kernels.rotation import Frame
from drillbay.kernels.vector import add, along, dot, length, scale, sub, unit, vec
from drillbay.sim.simulation import Simulation

_SPARE = 1.2  # times the highest rise that the pack asks of the part
_SWING = 0.12  # s: longer than the motion that the simulation remembers for a throw
_FOLLOW_THROUGH = 0.01  # s: a frame can be shorter than the wait for the tick that lets go
_READY = 0.3  # s for which a press of the key waits for the part
_REACH = 0.12  # m above and below its place within which the hand goes to meet the part


def rise_for(sim: Simulation, row: int) -> float:
    """How high a toss takes the part, in metres. At 0 no step throws it, and nor does the key."""
    name = sim.cast.ids.get(row)
    rises = [step.goal.rise for step in sim.pack.steps if step.goal.target == name]
    return _SPARE * max(rises, default=0.0)


class Toss:
    """The key gives the throw its speed. The trainee has to time the catch."""

    def __init__(self, sim: Simulation, row: int, hand: Frame) -> None:
        self._sim, self._row, self._gravity = sim, row, sim.pack.scene.gravity
        self._up = unit(scale(self._gravity, -1.0))
        self._speed = math.sqrt(2.0 * length(self._gravity) * rise_for(sim, row))
        self._offset = sub(hand[0], frame_at(sim, row)[0])
        self._time, self._ready = 0.0, 0.0
        self._place = hand[0]
        self.hand = hand
        self.squeezing = True

    @property
    def swinging(self) -> bool:
        return self._time < _SWING

    @property
    def flying(self) -> bool:
        return self._sim.world.view(self._row, Flight).flying

    def swing(self, seconds: float) -> None:
        """The hand opens in the swing's last frame, since a frame's buttons act at its end."""
        if not self.swinging:
            seconds = min(seconds, _FOLLOW_THROUGH)
        self._time += seconds
        self._place = along(self._place, self._up, self._speed * seconds)
        self.hand, self.squeezing = (self._place, self.hand[1]), self.swinging

    def snatch(self) -> None:
        self._ready = 0.0 if self.swinging else _READY

    def wait(self, seconds: float) -> None:
        """Closes the hand if the key is fresh, and the part falls within reach in this frame."""
        velocity = vec(self._sim.world.view(self._row, Body).velocity)
        now = add(frame_at(self._sim, self._row)[0], self._offset)
        soon = along(along(now, velocity, seconds), self._gravity, 0.5 * seconds * seconds)
        falling = dot(along(velocity, self._gravity, seconds), self._up) < 0.0
        before, after = (dot(sub(point, self._place), self._up) for point in (now, soon))
        if self._ready > 0.0 and falling and before > -_REACH and after < _REACH:
            self.hand, self.squeezing = (soon, self.hand[1]), True
        self._ready -= seconds
