"""A window on a facility of two rooms. The wall between them is at x = 4, with a door at z = 0."""

import math

import pytest

from drillbay.components.input import Input
from drillbay.devices.desktop.controls import Controls
from drillbay.kernels.rotation import about
from drillbay.kernels.vector import Y
from drillbay.sim.simulation import Simulation
from tests.support.facilities import LAYOUT, load_facility


def arrive(x, z):
    sim = Simulation(load_facility(layout=LAYOUT | {"spawn": {"position": [x, 0, z]}}).pack)
    return sim, Controls(sim, 1.6)


def walk(sim, controls, seconds, *keys):
    for key in keys:
        controls.key(key, True)
    for _ in range(round(30 * seconds)):
        player = controls.frame(sim, 1 / 30)
    for key in keys:
        controls.key(key, False)
    return tuple(player.head.position)


def test_the_keys_slide_along_a_wall_and_go_through_its_door():
    sim, controls = arrive(3.0, 2.5)
    assert walk(sim, controls, 1.0, "d") == pytest.approx((3.7, 1.6, 2.5), abs=0.05)
    assert walk(sim, controls, 3.0, "d", "w")[0] > 4.3


def test_equipment_stops_the_keys_and_looking_up_does_not_fly():
    sim, controls = arrive(0.0, 1.0)
    controls.camera.look(0.0, -0.6)
    assert walk(sim, controls, 3.0, "w") == pytest.approx((0.0, 1.6, -1.6), abs=0.08)


def test_shift_doubles_the_pace():
    slow, fast = (walk(*arrive(0.0, 1.0), 0.5, "d", *more)[0] for more in ((), ("shift",)))
    assert fast == pytest.approx(2.0 * slow)


def test_the_view_starts_at_the_spawn_and_turns_from_a_bare_wall_to_the_work():
    ahead, cornered = (arrive(*spot)[1].camera for spot in ((0.0, 1.0), (-3.0, -2.0)))
    assert (ahead.position, ahead.yaw) == ((0.0, 1.6, 1.0), 0.0)
    assert cornered.position == (-3.0, 1.6, -2.0)
    assert cornered.yaw == pytest.approx(-math.pi / 2)


def test_an_onlooker_follows_the_trainee_until_they_walk_and_again_after_home():
    sim, controls = arrive(0.0, 1.0)
    actor = Input()
    actor.head.frame, actor.head_valid = ((6.0, 1.4, 1.0), about(Y, 2.0)), True
    controls.camera.follow(actor)
    assert (controls.camera.position, controls.camera.yaw) == ((6.0, 1.4, 1.0), pytest.approx(2.0))
    away = walk(sim, controls, 0.5, "s")
    controls.camera.follow(actor)
    assert controls.camera.position == away != (6.0, 1.4, 1.0)
    walk(sim, controls, 0.1, "home")
    controls.camera.follow(actor)
    assert controls.camera.position == (6.0, 1.4, 1.0)
