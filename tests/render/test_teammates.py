"""The other players, and what a seat is shown of work that is another's."""

import math
from dataclasses import replace

import numpy as np
import pytest

from drillbay.components.input import Command, Input
from drillbay.formats.scene import GrabSpec
from drillbay.kernels.rotation import UPRIGHT, about
from drillbay.kernels.vector import Y, add
from drillbay.render.offscreen import picture
from drillbay.render.renderer import Renderer
from drillbay.render.view import View
from drillbay.sim.simulation import Simulation
from tests.support.facilities import load_facility
from tests.support.missions import goal, load_mission, phase
from tests.support.small_pack import SMALL
from tests.support.studio import FRONT, GREEN, SIZE, centre_of, lamp, mostly, simulation, thing
from tests.support.teammate import team_of

BALL = thing("ball", "sphere", (0.04,), lamp(GREEN), grab=GrabSpec(), mass=0.1)
FACING = about(Y, math.pi)
PIXEL = 1.0 / SIZE


class Set:
    """The viewer is at the camera. Nobody else has a head or hands until they are given some."""

    def __init__(self, gl, *roles, pack=None, seat=0):
        self.sim = Simulation(pack or simulation(BALL).pack, team=team_of(*roles), seat=seat)
        self.renderer = Renderer(gl, 1)
        self.renderer.load(self.sim)
        self.players = [Input() for _ in self.sim.inputs]
        self.own = self.players[seat]
        self.stand(seat, FRONT.position, UPRIGHT)

    def stand(self, seat, position, orientation=FACING):
        self.players[seat].head.frame, self.players[seat].head_valid = (position, orientation), True

    def run(self, ticks=2):
        for _ in range(ticks):
            self.sim.tick(*self.players)
            for player in self.players:
                player.command = Command.NONE

    def take(self, seat, position=(0.0, 0.0, 0.0)):
        self.players[seat].right.place((position, UPRIGHT))
        self.run(12)
        self.players[seat].right.squeeze = 1.0
        self.run(80)

    def shoot(self, eye=FRONT, **view):
        self.renderer.prepare(self.sim, View(self.own, hands_shown=(False, False), **view))
        return np.asarray(picture(self.renderer, eye, (SIZE, SIZE))).astype(int)


def changed(image, before):
    return np.abs(image - before).max(axis=2) > 12


def test_another_player_has_a_head_in_the_roles_colour_until_they_cannot_be_seen(gl):
    scene = Set(gl, "qc", "technician")
    empty = scene.shoot()
    scene.stand(1, (0.25, 0.2, 0.0))
    scene.players[1].left.place(((-0.25, -0.2, 0.0), FACING))
    scene.run()
    image = scene.shoot()
    blue = image[..., 2] > image[..., 0] + 70
    assert centre_of(blue[: SIZE // 2]) == pytest.approx((0.25, 0.2), abs=0.05)
    assert blue[SIZE // 2 :].any()

    scene.players[1].command = Command.LEAVE
    scene.run()
    assert not changed(scene.shoot(), empty).any()
    scene.players[1].command, scene.players[1].left.valid = Command.REJOIN, False
    scene.run()
    assert changed(scene.shoot(), empty).any()
    scene.stand(1, add(FRONT.position, (0.0, 0.0, -0.2)))
    scene.run()
    assert not changed(scene.shoot(), empty).any()
    scene.stand(1, (0.25, 0.2, 0.0))
    scene.players[1].head_valid = False
    scene.run()
    assert not changed(scene.shoot(), empty).any()


@pytest.mark.parametrize("part", ["head", "hand"])
def test_another_player_is_drawn_between_the_last_two_ticks(gl, part):
    scene = Set(gl, "qc", "technician")
    empty = scene.shoot()
    for x in (-0.05, 0.05):
        if part == "head":
            scene.stand(1, (x, 0.25, 0.0))
        else:
            scene.players[1].right.place(((x, 0.25, 0.0), UPRIGHT))
        scene.run(1)
    early, middle, late = (
        centre_of(changed(scene.shoot(blend=blend), empty))[0] for blend in (0.0, 0.5, 1.0)
    )
    assert (middle - early, late - early) == pytest.approx((0.05, 0.1), abs=0.015)


def test_a_held_part_follows_the_newest_hand_unless_another_pulls_on_it_too(gl):
    scene = Set(gl, "qc", "technician")

    def ball_when_ahead():
        scene.own.right.place(((0.2, 0.0, 0.0), UPRIGHT))
        x = centre_of(mostly(scene.shoot(), 1))[0]
        scene.own.right.place(((0.0, 0.0, 0.0), UPRIGHT))
        return x

    scene.take(0)
    assert ball_when_ahead() == pytest.approx(0.2, abs=2 * PIXEL)
    scene.take(1)
    assert ball_when_ahead() == pytest.approx(0.0, abs=0.03)


def test_one_who_watches_sees_a_lone_trainees_head(gl):
    scene = Set(gl)
    scene.stand(0, (0.25, 0.2, 0.0))
    scene.run()
    scene.stand(0, FRONT.position, UPRIGHT)
    head = changed(scene.shoot(watching=True), scene.shoot())
    assert centre_of(head) == pytest.approx((0.25, 0.2), abs=0.05)


def test_a_team_of_any_size_takes_three_more_draw_calls(gl):
    def calls(players):
        scene = Set(gl, *["technician"] * players)
        for seat in range(1, players):
            scene.stand(seat, (0.1 * seat - 0.4, 0.2, 0.0))
            scene.players[seat].left.place(((0.1 * seat - 0.4, -0.2, 0.0), FACING))
        scene.run()
        scene.shoot()
        scene.shoot()
        return scene.renderer.draw_calls

    assert calls(8) == calls(2) <= calls(0) + 3


def test_a_tasks_marks_are_only_for_a_seat_that_may_do_it(gl):
    ring = goal("ring", "poke", "bell", requiresRole=["teamLeader"], fallbackRole="technician")
    bell = SMALL["objects"][1] | {"position": [0, 1.0, 0]}
    pack = load_mission(phase("BRIEFING", ring), world={"objects": [bell]}).pack
    scene, eye = Set(gl, "technician", "teamLeader", pack=pack), (0.0, 1.1, 0.5)
    scene.stand(0, eye, UPRIGHT)

    def marked():
        scene.run()
        image = scene.shoot(replace(FRONT, position=eye))[SIZE // 2 :]
        return (image[..., 1] > image[..., 0] + 50) & (image[..., 2] > image[..., 1])

    assert not marked().any()
    scene.players[1].command = Command.LEAVE
    assert marked().any()


def test_the_belt_stays_on_the_technician_and_goes_when_they_do(gl):
    settings = {"cooperative": True}
    pack = load_facility(settings=settings, toolbox=[{"equipmentType": "multimeter"}]).pack
    scene = Set(gl, "technician", "operator", pack=pack, seat=1)
    scene.stand(0, (0.0, 1.6, 1.0))
    scene.run(240)
    scene.players[0].head_valid = False  # which leaves only the belt
    scene.run(240)
    eye = replace(FRONT, position=(0.0, 0.8, 2.5))
    before = scene.shoot(eye)
    scene.own.rig.position = (2.0, 0.0, 0.0)
    assert not changed(scene.shoot(eye), before).any()
    scene.players[0].command = Command.LEAVE
    scene.run()
    assert changed(scene.shoot(eye), before).any()
