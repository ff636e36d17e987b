"""The velocity with which a jet must leave, to land on a given place."""

from typing import NamedTuple

from drillbay.kernels.vector import Vec, along, distance, length, scale, sub

EXIT_SPEED, FASTEST = 0.7, 2.0
"""m/s: the usual, and the most."""
_STEP, _STEPS = 0.002, 5000  # s between the flight times that are tried, and how many


class Flight(NamedTuple):
    velocity: Vec
    seconds: float


def launch(outlet: Vec, target: Vec, hint: Vec, gravity: Vec) -> Vec:
    return flights(outlet, target, hint, gravity)[0].velocity


def flights(outlet: Vec, target: Vec, hint: Vec, gravity: Vec) -> list[Flight]:
    """Every flight time has one velocity that arrives. First come those that are slow enough, from
    the nearest to the usual speed along `hint`, and then the others, from the slowest."""
    offset, usual = sub(target, outlet), scale(hint, EXIT_SPEED)

    def rank(flight: Flight) -> tuple[bool, float]:
        speed = length(flight.velocity)
        return (True, speed) if speed > FASTEST else (False, distance(flight.velocity, usual))

    times = (_STEP * step for step in range(1, _STEPS + 1))
    found = (Flight(along(scale(offset, 1.0 / t), gravity, -0.5 * t), t) for t in times)
    return sorted(found, key=rank)
