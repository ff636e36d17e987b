"""Measured flights against the parabola, and catching."""

import math

import pytest

from drillbay.components.body import Body
from drillbay.components.flight import Flight
from drillbay.components.input import RIGHT, Input
from drillbay.sim.simulation import Simulation
from tests.support.bench import make_pack
from tests.support.sampling import GRAVITY, START, lid, sampler, toss, vial


def tossed(speed):
    trainee = sampler([vial(), lid()])
    trainee.grab(START)
    toss(trainee, speed)
    return trainee


@pytest.mark.parametrize("rate", [240, 960])
def test_the_apex_and_the_crossing_are_found_inside_a_tick(rate):
    up, across = 0.697137, 0.046476
    thrown = vial(dynamic=True, velocity=[across, up, 0], spin=[3, 0, 1], centreOfMass=[0, 0.01, 0])
    sim = Simulation(make_pack([thrown, lid()], gravity=GRAVITY), rate=rate)
    for _ in range(rate):
        sim.tick(Input())
    flight = sim.world.view(sim.cast.rows["vial"], Flight)
    assert flight.apex_rise == pytest.approx(up**2 / (2 * GRAVITY), abs=1e-12)
    assert flight.return_time == pytest.approx(2 * up / GRAVITY, abs=1e-12)
    assert flight.range == pytest.approx(2 * up * across / GRAVITY, abs=1e-12)
    assert flight.drop == pytest.approx(GRAVITY / 2 - up, abs=1e-12)
    assert (flight.flying, flight.returned, flight.thrown) == (True, True, False)


@pytest.mark.parametrize("speed", [0.6, 1.2, 1.8])
def test_a_hand_s_throw_rises_and_returns_as_on_the_moon(speed):
    trainee = tossed(speed)
    trainee.wait(2 * speed / GRAVITY + 0.05)
    flight = trainee.view("vial", Flight)
    assert flight.thrown
    assert flight.apex_rise == pytest.approx(speed**2 / (2 * GRAVITY), rel=2e-3)
    assert flight.return_time == pytest.approx(2 * speed / GRAVITY, rel=1e-3)


def test_a_catch_at_two_metres_a_second_holds_and_keeps_the_flight_s_figures():
    trainee = tossed(2.0)
    trainee.wait(4.0 / GRAVITY)
    flight, hand = trainee.view("vial", Flight), trainee.input.hands[RIGHT]
    height, lowest = trainee.position("vial")[1], math.inf
    hand.squeeze = 1.0
    for _ in range(60):
        trainee.tick()
        lowest = min(lowest, trainee.position("vial")[1])
    assert (flight.caught, flight.flying) == (True, False)
    assert flight.climb == pytest.approx(-2.0, abs=0.02)
    assert height - lowest < 0.015
    assert trainee.velocity("vial") == pytest.approx((0, 0, 0), abs=1e-3)


def test_the_ray_takes_a_vial_that_has_landed_but_not_one_in_flight():
    trainee = tossed(0.6)
    trainee.wait(0.37)
    trainee.grab(trainee.position("vial") + (0.0, 0.0, 0.25))
    assert trainee.view("vial", Body).holders == 0
    trainee.release()
    trainee.wait(2.5)
    trainee.grab(trainee.position("vial") + (0.0, 0.0, 0.25))
    assert trainee.view("vial", Body).holders == 1
