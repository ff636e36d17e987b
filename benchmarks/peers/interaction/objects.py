"""The scene's behaviour as an esper user would write it: dataclasses, processors and `math`.

Every part is a ball. A held part simply follows its hand, where drillbay solves a joint with
limited force, and contacts.
"""

from dataclasses import dataclass
from math import dist, sqrt

import esper

from drillbay.kernels.rotation import Quat, rotate, unrotate
from drillbay.kernels.vector import FORWARD, ZERO, Vec, add, along, sub

RAY_LENGTH, FINGERTIP = 6.0, 0.05
SQUEEZE_ON, SQUEEZE_OFF = 0.8, 0.6
QUIET_TICKS = 360

Event = tuple[str, int, int]
"""What happened, to which entity, and by which hand or in which zone."""
Controller = tuple[Vec, Quat, float]


@dataclass(slots=True)
class Position:
    at: Vec


@dataclass(slots=True)
class Grabbable:
    radius: float
    reach: float
    grab_radius: float
    zone: int | None = None


@dataclass(slots=True)
class SnapZone:
    radius: float


@dataclass(slots=True)
class SafetyZone:
    radius: float
    quiet_until: int = 0


@dataclass(slots=True)
class Hand:
    side: int
    orientation: Quat = (0.0, 0.0, 0.0, 1.0)
    aim: Vec = FORWARD
    closed: bool = False
    closing: bool = False
    held: int | None = None
    offset: Vec = ZERO
    hover: int | None = None
    target: int | None = None
    nearest_zone: int | None = None


@dataclass(slots=True)
class Frame:
    """What every processor is given."""

    tick: int
    controllers: list[Controller]
    events: list[Event]


class Tracking(esper.Processor):
    def process(self, frame: Frame) -> None:
        for _, (hand, position) in esper.get_components(Hand, Position):
            position.at, hand.orientation, squeeze = frame.controllers[hand.side]
            hand.aim = rotate(hand.orientation, FORWARD)
            closed = squeeze > SQUEEZE_OFF if hand.closed else squeeze >= SQUEEZE_ON
            hand.closing, hand.closed = closed and not hand.closed, closed


class Reaching(esper.Processor):
    """One pass over the parts finds what each hand's ray meets and what it would take."""

    def process(self, frame: Frame) -> None:
        parts = esper.get_components(Position, Grabbable)
        for _, (hand, position) in esper.get_components(Hand, Position):
            (x, y, z), (ax, ay, az) = position.at, hand.aim
            hand.hover = hand.target = None
            nearest = taken_at = RAY_LENGTH
            for entity, (place, part) in parts:
                px, py, pz = place.at
                px, py, pz = px - x, py - y, pz - z
                ahead = px * ax + py * ay + pz * az
                aside = px * px + py * py + pz * pz - ahead * ahead
                wide = part.radius + part.grab_radius
                if aside > wide * wide or entity == hand.held:
                    continue
                travel = _travel(ahead, aside, wide)
                if hand.held is None and travel <= part.reach and travel < taken_at:
                    hand.hover, taken_at = entity, travel
                travel = _travel(ahead, aside, part.radius)
                if travel < nearest:
                    hand.target, nearest = entity, travel


def _travel(ahead: float, aside_squared: float, radius: float) -> float:
    """Along a ray to a sphere. From inside, it is negative, and the more so the deeper."""
    if aside_squared > radius * radius:
        return RAY_LENGTH
    apart = sqrt(max(ahead * ahead + aside_squared, 0.0))
    if apart <= radius:
        return apart - radius
    return ahead - sqrt(radius * radius - aside_squared) if ahead > 0.0 else RAY_LENGTH


class Holding(esper.Processor):
    def process(self, frame: Frame) -> None:
        for entity, (hand, position) in esper.get_components(Hand, Position):
            if hand.closing and hand.hover is not None:
                hand.held, hand.hover, hand.target = hand.hover, None, None
                esper.component_for_entity(hand.held, Grabbable).zone = None
                place = esper.component_for_entity(hand.held, Position)
                hand.offset = unrotate(hand.orientation, sub(place.at, position.at))
                frame.events.append(("grabbed", hand.held, entity))
            if hand.held is not None:
                place = esper.component_for_entity(hand.held, Position)
                place.at = add(position.at, rotate(hand.orientation, hand.offset))


class Snapping(esper.Processor):
    """Finds the nearest zone while a part is held, for the guides, and seats it when let go."""

    def process(self, frame: Frame) -> None:
        zones = esper.get_components(Position, SnapZone)
        for entity, hand in esper.get_component(Hand):
            if hand.held is None:
                continue
            place = esper.component_for_entity(hand.held, Position)
            at, nearest, seat = place.at, float("inf"), None
            for zone_entity, (centre, zone) in zones:
                apart = dist(at, centre.at)
                if apart < nearest:
                    hand.nearest_zone, nearest = zone_entity, apart
                    seat = centre.at if apart < zone.radius else None
            if hand.closed:
                continue
            frame.events.append(("released", hand.held, entity))
            if seat is not None and hand.nearest_zone is not None:
                place.at = seat
                esper.component_for_entity(hand.held, Grabbable).zone = hand.nearest_zone
                frame.events.append(("snapped", hand.held, hand.nearest_zone))
            hand.held = hand.nearest_zone = None


class Safety(esper.Processor):
    def process(self, frame: Frame) -> None:
        zones = esper.get_components(Position, SafetyZone)
        for entity, (hand, position) in esper.get_components(Hand, Position):
            grip = position.at
            spheres = [(entity, grip, 0.0), (entity, along(grip, hand.aim, FINGERTIP), 0.0)]
            if hand.held is not None:
                place = esper.component_for_entity(hand.held, Position)
                part = esper.component_for_entity(hand.held, Grabbable)
                spheres.append((hand.held, place.at, part.radius))
            span = max(dist(grip, at) + radius for _, at, radius in spheres)
            for zone_entity, (centre, zone) in zones:
                if dist(grip, centre.at) < zone.radius + span:
                    for intruder, at, radius in spheres:
                        inside = dist(at, centre.at) < zone.radius + radius
                        if inside and frame.tick >= zone.quiet_until:
                            zone.quiet_until = frame.tick + QUIET_TICKS
                            frame.events.append(("safetyViolation", intruder, zone_entity))


PROCESSORS = (Tracking, Snapping, Reaching, Holding, Safety)
