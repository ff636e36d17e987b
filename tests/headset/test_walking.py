"""A wearer in a facility of two rooms. The wall between them is at x = 4, with a door at z = 0."""

import math
from dataclasses import replace

import pytest

from drillbay.components.input import Input
from drillbay.devices.comfort import Comfort
from drillbay.devices.locomotion import TURN_SPEED, WALK_SPEED, Locomotion, heading
from drillbay.kernels.rotation import UPRIGHT, about, multiply
from drillbay.kernels.vector import X, Y, add
from tests.support.facilities import LAYOUT, load_facility

EAST, NORTH = -math.pi / 2, 0.0
DESK = {"id": "desk", "parts": [{"size": [1.0, 0.8, 1.0], "position": [0, 0.4, 0]}]}
FRAME = 1 / 90


@pytest.fixture(scope="module")
def scene():
    layout = LAYOUT | {
        "customEquipmentTypes": [*LAYOUT["customEquipmentTypes"], DESK],
        "equipment": [*LAYOUT["equipment"], {"id": "d", "type": "desk", "position": [-2, 0, -1]}],
    }
    return load_facility(layout=layout).pack.scene


class Wearer:
    def __init__(self, scene, x, z, facing=NORTH, **comfort):
        self.rig = Locomotion(replace(scene, spawn=(x, 0.0, z)), Comfort(**comfort))
        self.real, self.facing = (0.0, 1.6, 0.0), about(Y, facing)
        self.hand = (0.0, -0.6, 0.0), self.facing
        self.hold()

    def hold(self, seconds=FRAME, left=(0, 0), right=(0, 0), **buttons):
        for _ in range(round(seconds / FRAME)):
            self.player = player = Input()
            player.head.frame, player.head_valid = (self.real, self.facing), True
            for hand, stick in zip(player.hands, (left, right), strict=True):
                hand.place((add(self.real, self.hand[0]), self.hand[1]))
                hand.stick = stick
            for name, down in buttons.items():
                setattr(player.right, name, down)
            self.arc = self.rig.update(player, FRAME)

    def step(self, x, z, frames=60):
        """On the real floor."""
        for _ in range(frames):
            self.real = add(self.real, (x / frames, 0.0, z / frames))
            self.hold()

    def teleport(self, pitch=0.0):
        self.hand = self.hand[0], multiply(self.facing, about(X, pitch))
        self.hold(right=(0, 1))
        arc = self.arc
        self.hold()
        return arc

    @property
    def spot(self):
        return tuple(self.player.head.position[::2])


def test_the_left_stick_walks_where_the_head_faces_and_through_a_doorway(scene):
    wearer = Wearer(scene, 2.0, 0.0, EAST)
    wearer.hold(2.0, left=(0, 1))
    assert wearer.spot == pytest.approx((2.0 + 2.0 * WALK_SPEED, 0.0))
    wearer.hold(1.0, left=(0.6, 0))
    assert wearer.spot[1] == pytest.approx(0.5 * WALK_SPEED)
    assert (wearer.arc, wearer.rig.fade) == (None, 0.0)


def test_a_stick_that_rests_off_centre_leaves_the_rig_alone(scene):
    wearer = Wearer(scene, 2.0, 0.0)
    wearer.step(0.3, 0.4)
    wearer.hold(0.5, left=(0.1, 0.1))
    assert wearer.player.rig.frame == ((2.0, 0.0, 0.0), UPRIGHT)


def test_walking_slides_along_a_wall_and_is_stopped_by_equipment(scene):
    wearer = Wearer(scene, 3.0, 1.0, EAST)
    wearer.hold(1.0, left=(0.6, 0.8))
    assert wearer.spot == pytest.approx((3.7, 1.0 + 0.6 * WALK_SPEED), abs=0.05)
    assert wearer.rig.fade == 0.0
    wearer = Wearer(scene, 0.0, 0.0)
    wearer.hold(2.0, left=(0, 1))
    assert wearer.spot == pytest.approx((0.0, -1.6), abs=0.08)


def test_the_vignette_closes_while_moving_or_turning_smoothly_and_opens_after(scene):
    for stick in ("left", "right"):
        wearer = Wearer(scene, 0.0, 1.0, smooth_turn=True)
        wearer.hold(0.5, **{stick: (1, 0)})
        assert wearer.rig.vignette == pytest.approx(1.0)
        wearer.hold(0.1)
        assert 0.5 < wearer.rig.vignette < 1.0
        wearer.hold(0.5)
        assert wearer.rig.vignette == 0.0
    assert heading(wearer.player.head.frame[1]) == pytest.approx(-0.5 * TURN_SPEED)
    assert wearer.spot == pytest.approx((0.0, 1.0))


def test_there_is_no_vignette_when_it_is_off_or_for_a_snap_turn(scene):
    plain, snapped = Wearer(scene, 0.0, 1.0, vignette=False), Wearer(scene, 0.0, 1.0)
    plain.hold(0.5, left=(1, 0))
    snapped.hold(0.5, right=(1, 0))
    assert plain.rig.vignette == snapped.rig.vignette == 0.0
    assert heading(snapped.player.head.frame[1]) == pytest.approx(-math.pi / 4)


def test_with_teleport_only_the_left_stick_aims(scene):
    wearer = Wearer(scene, -1.0, 0.0, EAST, teleport_only=True)
    wearer.hold(0.5, left=(0, 1))
    assert wearer.arc.allowed
    assert wearer.spot == (-1.0, 0.0)


def test_a_teleport_goes_through_a_doorway(scene):
    wearer = Wearer(scene, 3.0, 0.0, EAST)
    assert wearer.teleport().allowed
    assert wearer.spot == pytest.approx((3.0 + 6.0 * math.sqrt(2.0 / 9.81), 0.0))
    assert wearer.rig.fade == 0.0


@pytest.mark.parametrize("pitch", [-0.1, 0.0, 0.7, 1.2])
def test_a_teleport_ends_at_a_wall(scene, pitch):
    wearer = Wearer(scene, 3.0, 1.5, EAST)
    arc = wearer.teleport(pitch)
    assert not arc.allowed
    assert arc.points[-1][0] <= 3.95
    assert wearer.spot == (3.0, 1.5)


def test_a_teleport_does_not_cross_a_fence_that_has_no_solid_shape(scene):
    arc = Wearer(replace(scene, objects=()), 3.0, 1.5, EAST).teleport(0.7)
    assert not arc.allowed
    assert arc.points[-1][0] == pytest.approx(3.9, abs=0.05)


def test_a_hand_put_through_a_wall_cannot_teleport(scene):
    wearer = Wearer(scene, 3.6, 1.5, EAST)
    wearer.hand = (0.7, -0.6, 0.0), wearer.facing
    assert not wearer.teleport().allowed
    assert wearer.spot == (3.6, 1.5)


def test_a_teleport_lands_neither_on_equipment_nor_with_a_shoulder_in_it(scene):
    reach = 6.0 * math.sqrt(2.0 / 9.81)
    outcomes = [Wearer(scene, x, reach - 1.0).teleport().allowed for x in (-2.0, -1.4, -1.2)]
    assert outcomes == [False, False, True]


@pytest.mark.parametrize("frames", [1, 90])
def test_really_walking_into_a_wall_fades_the_view_and_gets_no_further(scene, frames):
    wearer = Wearer(scene, 3.0, 1.5)
    wearer.step(2.5, 0.0, frames)
    assert wearer.spot == pytest.approx((3.8, 1.5), abs=0.05)
    assert wearer.rig.fade > 0.8
    wearer.step(-0.15, 0.0)
    assert wearer.rig.fade == 0.0


@pytest.mark.parametrize("way_out", ["stick", "teleport", "recentre"])
def test_every_control_leads_away_from_a_wall_that_was_walked_into(scene, way_out):
    wearer = Wearer(scene, 3.0, 1.5, -EAST)
    wearer.step(2.5, 0.0)
    if way_out == "stick":
        wearer.hold(0.6, left=(0, 1))
    elif way_out == "teleport":
        wearer.teleport()
    else:
        wearer.rig.recentre()
    wearer.hold()
    assert wearer.spot[0] < 3.1
    assert wearer.rig.fade == 0.0


def test_a_head_may_lean_over_a_desk_but_not_into_a_cabinet(scene):
    over, into = Wearer(scene, -2.0, 0.0), Wearer(scene, 0.0, -1.0)
    over.step(0.0, -0.9)
    into.step(0.0, -0.9)
    assert (over.spot, over.rig.fade) == (pytest.approx((-2.0, -0.9)), 0.0)
    assert into.spot == pytest.approx((0.0, -1.7), abs=0.02)
    assert into.rig.fade > 0.8
    over.hold(0.5, left=(0, -1))
    assert over.spot[1] == pytest.approx(-0.9 + 0.5 * WALK_SPEED)


def test_a_wild_pose_does_not_leave_the_room(scene):
    wearer = Wearer(scene, 3.0, 1.5)
    wearer.step(1e9, 0.0, frames=1)
    wearer.step(-1e9, 0.0, frames=1)
    assert wearer.spot == pytest.approx((3.0, 1.5))


def test_raising_the_view_stops_under_the_ceiling(scene):
    wearer = Wearer(scene, 0.0, 1.0)
    for _ in range(40):
        wearer.hold(primary=True)
        wearer.hold()
    assert wearer.player.head.position[1] == pytest.approx(2.8)


def test_a_start_or_an_edit_that_puts_one_in_equipment_moves_one_out(scene):
    assert Wearer(scene, 0.0, -1.9).spot == pytest.approx((0.0, -1.6), abs=0.08)
    wearer = Wearer(replace(scene, floorplan=None), -2.0, -0.6)
    wearer.rig.change_scene(scene)
    wearer.hold()
    assert wearer.spot == pytest.approx((-2.0, -0.3), abs=0.05)
