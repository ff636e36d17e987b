"""Carries a part under the cursor, choosing the depth that a mouse cannot give."""

import math
from collections.abc import Iterator

from drillbay.components.body import Body
from drillbay.components.collider import Collider
from drillbay.components.grab import Grabbable, Grip
from drillbay.components.input import RIGHT
from drillbay.components.snap import SnapZone, zones_for
from drillbay.components.tool import Tool
from drillbay.components.vessel import Vessel
from drillbay.devices.desktop.camera import Ray
from drillbay.devices.desktop.sight import frame_at, room_along
from drillbay.devices.desktop.toolwork import Toolwork
from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import (
    Frame,
    compose,
    multiply,
    relative,
    rotate,
    swing,
    to_world,
    turn_between,
    turned,
)
from drillbay.kernels.scalar import clamp, lerp
from drillbay.kernels.vector import (
    Vec,
    Y,
    across,
    add,
    along,
    capped,
    cross,
    distance,
    dot,
    length,
    mix,
    scale,
    sub,
    unit,
    vec,
)
from drillbay.sim.simulation import Simulation

WHEEL_STEP = 0.02  # m a notch
_NEAREST = 0.25  # m from the eye
_ARM, _STRETCH = 1.1, 0.3
"""Only the wheel or a zone takes a part beyond both: metres from the eye, and past where it was."""
_GAP = 0.01  # m, kept from the surface behind
_DIP = math.radians(30.0)  # of a tipped part, below level
_EASE = 0.04  # s, time constant
_SPEED, _SPIN = 2.0, 8.0  # m/s, rad/s
_LEASH = 0.08
"""Metres by which the ideal pose may leave a part that is heavy or caught."""
_LONGEST_LEASH = 0.25  # m, for a guest, who sees the part where it was a moment ago
_CAUGHT, _UNDER_CURSOR = 0.01, 0.012  # m behind the ideal pose, and from the cursor's ray
_RETREAT_SPEED, _MOST_RETREAT = 0.5, 0.4  # m/s, m
_SAMPLE_GAP, _SAMPLES = 0.03, 12  # m, and the most, along the way to the cursor
_LOCK_ON = 0.015
"""Metres outside a zone within which the cursor's ray still gets exactly that zone's depth."""
_RISE, _SINK = 0.12, 0.1
"""Further metres over which a zone's pull fades. Sinking to a zone starts later, so that the
part comes in along the line of sight, which is clear."""


class Carry:
    """Moves an ideal pose of the part. The hand keeps its grip on that, and physics follows."""

    def __init__(self, sim: Simulation, row: int, hand: Frame, ray: Ray) -> None:
        self._sim, self._row = sim, row
        self._part = compose(hand, sim.world.view(sim.cast.hands[RIGHT], Grip).frame)
        self._hand_in_part = relative(self._part, hand)
        self._orientation = self._part[1]
        self._radius = float(sim.world.table(Collider)["radius"][row])
        self._arm = max(_ARM, distance(ray.origin, self._part[0]) + _STRETCH)
        self._wheel = self._retreat = 0.0
        self._zones = zones_for(sim.world, row)
        vessels = (sim.world.view(each, Vessel) for each in sim.world.rows(Vessel).tolist())
        self._vessels = [v for v in vessels if row in (v.row, v.lid) and v.lid != NONE]
        self._tool = sim.world.view(row, Tool)
        self._work = Toolwork(sim, row, ray) if self._tool.present else None
        self._lined_up = False
        self.arrived = False
        """The hand has stopped where the cursor asks."""
        self.tipped = False

    @property
    def hand(self) -> Frame:
        return compose(self._part, self._hand_in_part)

    @property
    def seated(self) -> bool:
        """It is a tool on a nut, which the hand turns but does not move."""
        return self._tool.present and self._tool.seat != NONE

    def turn(self, turn: Vec) -> None:
        """Turns the part about its centre, by a world axis times an angle."""
        self._orientation = turned(self._orientation, turn)

    def tip(self, tipped: bool, ray: Ray) -> None:
        """Points its top down and to the left, as for scooping, or else straight up."""
        left = unit(cross(Y, ray.direction))
        top = along(scale(left, math.cos(_DIP)), Y, -math.sin(_DIP)) if tipped else Y
        self._orientation = multiply(swing(rotate(self._orientation, Y), top), self._orientation)
        self.tipped = tipped

    def push(self, notches: float, ray: Ray) -> None:
        """Moves it away from the eye, no further than into contact with what is behind."""
        clear = self._clear_depth(ray)
        base = min(clear, self._arm)
        wheel = self._wheel + notches * WHEEL_STEP
        self._wheel = clamp(wheel, _NEAREST - base, clear + self._radius + _GAP - base)

    def follow(self, ray: Ray, dt: float) -> None:
        position, orientation = self._part
        really = frame_at(self._sim, self._row)[0]
        self._unsnag(ray, really, distance(position, really), dt)
        if not self.seated:
            leash = min(_LEASH + _SPEED * self._sim.delay, _LONGEST_LEASH)
            position = add(really, capped(sub(position, really), leash))
        if work := self._work and self._work.pose(ray, orientation, self._lined_up, dt):
            self._retreat, (target, facing), waypoint = 0.0, work, work[0]
        else:
            depth = max(self._depth(ray, self._clear_depth(ray)) - self._retreat, _NEAREST)
            target, facing = ray.at(depth), self._orientation
            waypoint = self._waypoint(ray.origin, position, target)
        remaining, turn = distance(position, target), turn_between(orientation, facing)
        share = 1.0 - math.exp(-dt / _EASE)
        self._part = (
            add(position, capped(sub(waypoint, position), min(remaining * share, _SPEED * dt))),
            turned(orientation, capped(scale(turn, share), _SPIN * dt)),
        )
        self.arrived = remaining < 0.001 and length(turn) < 0.005 and self._retreat == 0.0
        self._lined_up = bool(work and self.seated and (self._lined_up or remaining < _CAUGHT))
        if work and self._lined_up:
            # A stroke is an arc, which easing would cut short. Letting go need not wait for it.
            self._part, self.arrived = work, True

    def _unsnag(self, ray: Ray, really: Vec, lag: float, dt: float) -> None:
        """A part that is caught short of the cursor backs toward the eye until it gets there."""
        if length(across(sub(really, ray.origin), ray.direction)) < _UNDER_CURSOR:
            self._retreat = max(self._retreat - _RETREAT_SPEED * dt, 0.0)
        elif lag > _CAUGHT and self._sim.world.table(Body)["impact"][self._row] > 0.0:
            self._retreat = min(self._retreat + _RETREAT_SPEED * dt, _MOST_RETREAT)

    def _waypoint(self, eye: Vec, start: Vec, end: Vec) -> Vec:
        """The first bend of a string pulled taut from `start` to `end`, in front of all between."""
        count = min(int(distance(start, end) / _SAMPLE_GAP), _SAMPLES)
        waypoint, steepest = end, 0.0
        for sample in range(1, count + 1):
            share = sample / (count + 1)
            offset = sub(mix(start, end, share), eye)
            ray = Ray(eye, unit(offset))
            clear = self._clear_depth(ray)
            if length(offset) > clear + _GAP:
                allowed = max(clear, self._depth(ray, clear))
                rise = (length(offset) - allowed - _GAP) / share
                if rise > steepest:
                    waypoint, steepest = ray.at(allowed), rise
        return waypoint

    def _clear_depth(self, ray: Ray) -> float:
        beyond = Ray(ray.at(_NEAREST), ray.direction)
        return _NEAREST + room_along(self._sim, beyond, self._radius + _GAP, self._row)

    def _seats(self) -> Iterator[tuple[Vec, float]]:
        """Where the part can go, and how near it must come."""
        world = self._sim.world
        for zone in self._zones:
            yield frame_at(self._sim, zone)[0], world.view(zone, SnapZone).radius
        for vessel in self._vessels:
            if vessel.sealed:
                continue
            seat, frame = vec(vessel.position), frame_at(self._sim, vessel.row)
            if vessel.lid == self._row:
                yield to_world(frame, seat), vessel.most_distance
            elif vessel.sealable and not world.view(vessel.lid, Grabbable).present:
                place, turn = frame_at(self._sim, vessel.lid)
                yield sub(place, rotate(turn, seat)), vessel.most_distance

    def _depth(self, ray: Ray, clear: float) -> float:
        free = clamp(min(clear, self._arm) + self._wheel, _NEAREST, clear + self._radius + _GAP)
        depth, best = free, (0.0, 0.0)
        for seat, radius in self._seats():
            offset = sub(seat, ray.origin)
            along_ray, miss = dot(offset, ray.direction), length(across(offset, ray.direction))
            outside = miss - radius - _LOCK_ON
            pull = clamp(1.0 - outside / (_RISE if along_ray < free else _SINK), 0.0, 1.0)
            if pull > 0.0 and along_ray > _NEAREST and (pull, -miss) > best:
                best = (pull, -miss)
                depth = lerp(free, along_ray, pull * pull * (3.0 - 2.0 * pull))
        return depth
