import numpy as np
import pytest

from drillbay.components.pose import Pose
from drillbay.components.snap import Snappable
from drillbay.kernels.rotation import UPRIGHT
from drillbay.kernels.vector import X, Y
from tests.support.bench import Trainee, make_pack, part

START, SEAT = np.array((-0.3, 0.3, 0.0)), np.array((0.2, 0.3, 0.0))


def holding(**zone):
    objects = [part("plug", START), part("other", START + (0, 0, 0.2))]
    seat = {"id": "seat", "kind": "snap", "position": SEAT.tolist(), "radius": 0.05}
    trainee = Trainee(make_pack(objects, zones=[{**seat, "accepts": ["plug"], **zone}]))
    trainee.grab(START)
    return trainee


@pytest.mark.parametrize(("short", "snaps"), [(0.049, True), (0.051, False)])
def test_a_part_let_go_inside_the_radius_is_seated(short, snaps):
    trainee = holding()
    trainee.twist(X, 0.7)
    trainee.move(SEAT - (short, 0, 0))
    assert trainee.state("plug") == "held"
    trainee.release()
    trainee.wait(1.0)
    assert (trainee.view("plug", Pose).frame == (tuple(SEAT), UPRIGHT)) == snaps


def test_a_zone_takes_only_what_it_accepts():
    trainee = holding()
    trainee.release()
    trainee.grab(trainee.position("other"))
    trainee.move(SEAT)
    trainee.release()
    assert trainee.events("snapped") == []


def test_a_hold_zone_takes_nothing_that_was_let_go_first():
    trainee = holding(hold=True)
    trainee.move(SEAT + (0, 0.06, 0))
    trainee.release()
    trainee.wait(1.0)
    assert trainee.events("snapped") == []


@pytest.mark.parametrize(
    ("zone", "axis", "snaps"),
    [({}, Y, False), ({"axis": [0, 1, 0]}, Y, True), ({"axis": [0, 1, 0]}, X, False)],
)
def test_with_an_axis_only_that_axis_must_line_up(zone, axis, snaps):
    trainee = holding(hold=True, tolerance=0.2, rotation=[0, 0, 0], **zone)
    trainee.twist(axis, 0.5)
    trainee.move(SEAT)
    assert (trainee.state("plug") == "snapped") == snaps


@pytest.mark.parametrize("locks", [False, True])
def test_a_seated_part_comes_out_again_unless_the_zone_locks(locks):
    trainee = holding(hold=True, locks=locks)
    trainee.move(SEAT)
    trainee.release()
    trainee.grab(SEAT)
    trainee.move(START)
    assert trainee.position("plug") == pytest.approx(SEAT if locks else START, abs=1e-3)
    assert len(trainee.events("snapped")) == 1


def test_two_parts_in_one_zone_do_not_share_one_place():
    trainee = holding(accepts=["plug", "other"], radius=0.1)
    trainee.move(SEAT)
    trainee.release()
    trainee.grab(trainee.position("other"))
    trainee.move(SEAT + (0, 0, 0.08))
    trainee.release()
    assert trainee.state("other") == "snapped"
    assert trainee.position("other") == pytest.approx(SEAT + (0, 0, 0.08), abs=1e-3)


def test_bands_show_only_while_the_part_is_held():
    trainee = holding(hold=True, radius=0.02, bands=[0.1, 0.05])
    trainee.move(SEAT - (0.04, 0, 0))
    assert trainee.view("plug", Snappable).band == 2
    trainee.release()
    assert trainee.view("plug", Snappable).band == 0
