"""Looking and pointing at a facility's equipment."""

import pytest

from drillbay.autopilot.figure import facing
from drillbay.kernels.vector import sub
from tests.support.facilities import LAYOUT, Visitor, load_facility, step

RACK = {
    "id": "rack",
    "parts": [{"size": [0.6, 2.0, 1.0], "position": [0, 1, 0]}],
    "hotspots": [
        {"key": "door", "kind": "toggle", "part": "door", "position": [0, 1, 0.6],
         "size": [0.7, 2.0, 0.02]},
        {"key": "drive", "kind": "bay", "part": "drive", "position": [0, 1.2, 0.4],
         "behind": "door"},
    ],
}  # fmt: skip
TILE = {
    "id": "tile",
    "parts": [{"size": [0.5, 0.002, 0.5], "position": [0, -0.05, 0]}],
    "hotspots": [
        {"key": "lifted", "kind": "toggle", "position": [0, 0.002, 0], "size": [0.6, 0.004, 0.6]}
    ],
}
SITE = LAYOUT | {
    "customEquipmentTypes": [RACK, TILE],
    "equipment": [
        {"id": "r1", "type": "rack", "position": [0, 0, -1]},
        {"id": "r2", "type": "rack", "position": [0.6, 0, -1]},
        {"id": "far", "type": "rack", "position": [4.45, 0, -2]},
        {"id": "t", "type": "tile", "position": [-2, 0, 1]},
    ],
}
DRIVE = (0.0, 1.2, -0.6)


def watcher(target):
    watch = step("look", "observation", targetId=target, minDurationSeconds=0.5)
    return Visitor(load_facility(watch, layout=SITE).pack)


def look(visitor, eyes, at, seconds):
    visitor.input.head.frame = eyes, facing(sub(at, eyes))
    visitor.wait(seconds)


@pytest.mark.parametrize(
    ("target", "eyes", "at", "counts"),
    [
        pytest.param("r1-drive", (0, 1.6, 1), DRIVE, True, id="through its unit's closed door"),
        pytest.param("r1", (0, 1.6, 1), DRIVE, True, id="a unit behind its own door"),
        pytest.param("t", (-2, 1.6, 2), (-2, 0, 1), True, id="a flat tile"),
        pytest.param("r1-drive", (0, 1.6, 1), (0, 0.8, -0.6), False, id="the door beside it"),
        pytest.param("r1-drive", (0, 1.6, -2.5), DRIVE, False, id="through its unit's back"),
        pytest.param("r1", (2.5, 1.6, -1), (0, 1.2, -1), False, id="through the next unit"),
        pytest.param("far", (2.5, 1.6, -2), (4.45, 1.2, -2), False, id="through a wall"),
    ],
)
def test_what_counts_as_looking_at_it(target, eyes, at, counts):
    visitor = watcher(target)
    look(visitor, eyes, at, 0.6)
    assert visitor.sim.finished == counts


def test_a_hands_ray_counts_as_the_gaze_does():
    visitor = watcher("r1-drive")
    visitor.stand(-3, 2)
    visitor.point("r1-drive", away=1.0)
    visitor.wait(0.5)
    assert visitor.sim.finished


@pytest.mark.parametrize(("away", "counts"), [(0.2, True), (0.3, False)])
def test_a_glance_aside_is_forgiven_and_a_longer_one_starts_again(away, counts):
    visitor = watcher("r1-drive")
    for at, seconds in ((DRIVE, 0.3), ((-3.0, 1.6, 1.0), away), (DRIVE, 0.3)):
        look(visitor, (0, 1.6, 1), at, seconds)
    assert visitor.sim.finished == counts
