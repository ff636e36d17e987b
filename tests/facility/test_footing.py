"""Walls, equipment and the floor's edge, as a walking body meets them."""

import math
import random

import pytest

from drillbay.formats.floorplan import Area, Floorplan, Zone
from drillbay.sim.footing import Footing

# Two rooms with a doorway at z = 0. Only the wall between them is built.
PLAN = Floorplan(
    spaces=(Zone("hall", (-4, -3), (4, 3)), Zone("plant", (4, -3), (8, 2))),
    zones=(),
    doorways=(Area((3.9, -0.5), (4.1, 0.5)),),
    walls=(Area((3.9, -3), (4.1, -0.5)), Area((3.9, 0.5), (4.1, 3))),
    obstacles=(Area((-1, -1), (0, 0)), Area((0.3, -1), (1, 0)), Area((6, -3), (7, -2))),
)


@pytest.fixture(scope="module")
def footing():
    return Footing(PLAN)


def test_a_spot_is_clear_on_floor_with_room_round_it(footing):
    assert all(map(footing.is_clear, [(2, 2), (4, 0), (3.7, 2), (-0.5, 0.2), (1.15, 0.15)]))
    assert not any(map(footing.is_clear, [(3.75, 2), (-0.5, -0.5), (6, 2.5), (6, 1.9), (20, 0)]))
    assert footing.is_clear((0.15, -0.5), radius=0.1)
    assert not footing.is_clear((0.15, -0.5))


def test_a_straight_walk_passes_a_doorway_but_no_wall_or_corner(footing):
    assert footing.is_passable((2, 0), (7, 0))
    assert not footing.is_passable((2, 1), (7, 1))
    assert not footing.is_passable((2, 0.35), (7, 0.35))
    assert footing.is_passable((2, 0.35), (7, 0.35), radius=0.1)


def test_a_step_slides_along_a_wall_and_stops_in_a_corner(footing):
    assert footing.slide((3, 1), (5, 2)) == pytest.approx((3.7, 2))
    assert footing.slide((3, 2), (9, 8)) == pytest.approx((3.7, 2.8))


def test_a_shoulder_that_meets_a_jamb_is_guided_through_the_doorway(footing):
    assert footing.slide((3, 0.4), (6, 0.4))[0] > 5.5


def test_a_gap_narrower_than_the_body_stops_it(footing):
    x, z = footing.slide((0.15, 1), (0.15, -2))
    assert z == pytest.approx(math.sqrt(0.2**2 - 0.15**2), abs=0.05)
    assert footing.slide((x, z), (x, 1)) == pytest.approx((0.15, 1))


def test_one_who_starts_in_equipment_or_against_a_wall_can_leave_but_not_pass_the_wall(footing):
    assert footing.slide((6.5, -2.5), (6.5, 0)) == pytest.approx((6.5, 0))
    assert footing.slide((6.5, -2.5), (6.5, -9)) == pytest.approx((6.5, -2.8))
    assert footing.slide((6, 1.99), (6, 5))[1] < 2
    assert footing.slide((6, 1.99), (6, 0)) == pytest.approx((6, 0))


def test_the_nearest_clear_spot_is_in_the_same_room(footing):
    assert footing.nearest_clear((2, 2)) == (2, 2)
    assert footing.nearest_clear((6.9, -2.5)) == pytest.approx((7.2, -2.5))
    assert footing.nearest_clear((40, 0)) is None


def test_no_walk_ends_in_anything_or_crosses_a_wall(footing):
    chance, here, rooms = random.Random(1), (2.0, 2.0), set()
    for _ in range(300):
        turn, stride = chance.uniform(0, math.tau), chance.choice((0.01, 0.05, 0.15))
        for _ in range(60):
            to = here[0] + stride * math.cos(turn), here[1] + stride * math.sin(turn)
            before, here = here, footing.slide(here, to)
            assert footing.is_clear(here, 0.199)
            assert not footing.is_walled_off(before, here)
            assert math.dist(before, here) <= 1.01 * stride
        rooms.add(PLAN.zone_at(here).id)
    assert rooms == {"hall", "plant"}
