"""Measures free flights from the states that the solver leaves, and predicts nothing."""

import math

from drillbay.kernels.body import FREE, centre_of_mass
from drillbay.kernels.events import FLEW, Events, emit
from drillbay.kernels.jit import NONE, Record, Rows, Table, helper, kernel
from drillbay.kernels.vector import Vec, across, dot, length, mix, put, scale, sub, unit, vec


@kernel
def measure_flights(
    rows: Rows,
    hand_rows: Rows,
    flights: Table,
    bodies: Table,
    poses: Table,
    grabbables: Table,
    grips: Table,
    events: Events,
    gravity: Vec,
    dt: float,
) -> None:
    up = unit(scale(gravity, -1.0))
    for row in rows:
        flight, body = flights[row], bodies[row]
        centre, held = centre_of_mass(body, poses[row]), body.holders > 0
        if body.mode == FREE and body.impact == 0.0 and not (held or flight.held):
            if not flight.flying:
                _start(flight)
            _follow(flight, centre, vec(body.velocity), up, dt)
        elif flight.flying:
            flight.flying, flight.caught = 0, held
            for hand in hand_rows:
                if grips[hand].held == row:
                    grips[hand].strength = 1.0  # A hand is braced for a catch.
            if flight.thrown:
                emit(events, FLEW, row, NONE)
        if grabbables[row].present:
            # A catch needs the hand at the body.
            grabbables[row].reach = 0.0 if flight.flying else flight.reach
        flight.leaving = flight.held != 0 and not held
        flight.held = held
        put(flight.last_position, centre)
        put(flight.last_velocity, vec(body.velocity))
        put(flight.last_spin, vec(body.spin))


@helper
def _start(flight: Record) -> None:
    flight.flying, flight.thrown, flight.caught, flight.returned = 1, flight.leaving, 0, 0
    flight.time = flight.apex_rise = flight.range = flight.return_time = 0.0
    put(flight.start_position, vec(flight.last_position))
    put(flight.start_velocity, vec(flight.last_velocity))
    put(flight.start_spin, vec(flight.last_spin))


@helper
def _follow(flight: Record, centre: Vec, velocity: Vec, up: Vec, dt: float) -> None:
    """Within the tick, the climb is taken to change evenly between the two states."""
    start = vec(flight.start_position)
    before, after = sub(vec(flight.last_position), start), sub(centre, start)
    last_height, height = dot(before, up), dot(after, up)
    last_climb, climb = dot(vec(flight.last_velocity), up), dot(velocity, up)
    slowing = (last_climb - climb) / dt
    peak = height
    if last_climb > 0.0 >= climb:
        peak = last_height + 0.5 * last_climb * last_climb / slowing
    flight.apex_rise = max(flight.apex_rise, peak)
    if flight.apex_rise > 0.0 >= height and not flight.returned:
        speed = math.sqrt(max(last_climb * last_climb + 2.0 * slowing * last_height, 0.0))
        if last_climb < 0.0:
            seconds = 2.0 * last_height / (speed - last_climb)
        else:
            seconds = (last_climb + speed) / slowing
        flight.returned, flight.return_time = 1, flight.time + seconds
        flight.range = length(across(mix(before, after, seconds / dt), up))
    flight.time += dt
    flight.drop, flight.climb = -height, climb
