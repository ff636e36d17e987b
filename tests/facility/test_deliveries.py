"""Which item, which side of a wall and which shelf an `equipment_move` step takes."""

import math

import pytest

from tests.support.carrying import WORKSHOP, porter
from tests.support.facilities import load_facility, step
from tests.support.odd_facilities import play

DECKS = [{"size": [1.2, 0.04, 0.8], "position": [0, top - 0.02, 0]} for top in (0.9, 1.8)]
STORE = WORKSHOP | {
    "customEquipmentTypes": [*WORKSHOP["customEquipmentTypes"], {"id": "shelves", "parts": DECKS}],
    "equipment": [
        {"id": "shelves", "type": "shelves", "position": [0, 0, -1.5]},
        {"id": "one", "type": "crate", "position": [-1.5, 0, 0]},
        {"id": "two", "type": "crate", "position": [1.5, 0, 0]},
        {"id": "bench", "type": "bench", "position": [3.2, 0, -2]},
        {"id": "far", "type": "crate", "position": [6, 0, -1]},
    ],
}
FAILS = [("step_failed", "end")]


def fetch(id, *branches):
    return step(f"take-{id}", "equipment_grab", branches, targetId=id)


def shelve(height, *branches):
    place = {"x": 0, "y": height, "z": -1.5}
    return step("move", "equipment_move", branches, targetPosition=place, snapRadius=0.5)


def reasons(trainee):
    told = trainee.events("proceduralError", "stepFailed")
    return [(each.type, each.fields["reason"], each.fields["object"]) for each in told]


def test_a_move_that_names_no_item_wants_the_one_that_was_just_asked_for():
    trainee = porter(fetch("one"), shelve(0.9), layout=STORE)
    trainee.take("one")
    trainee.take("two")
    trainee.drop((0.0, 0.9, -1.5))
    assert (trainee.step, reasons(trainee)) == ("move", [("proceduralError", "wrongItem", "two")])
    trainee.drop((0.4, 0.9, -1.5))
    assert trainee.sim.summary()["score"] == 98


def test_after_other_work_any_item_will_do():
    look = step(
        "look", "audio_cue", audio={"soundKey": "doorbell", "cueCompletion": {"seconds": 1}}
    )
    trainee = porter(fetch("one"), look, shelve(0.9), layout=STORE)
    trainee.take("one")
    trainee.wait(1.1)
    trainee.take("two")
    trainee.drop((0.0, 0.9, -1.5))
    assert trainee.sim.summary()["score"] == 100


@pytest.mark.parametrize(
    ("branches", "found"), [((), []), (FAILS, [("stepFailed", "wrongItem", "two")])]
)
def test_taking_its_like_fails_only_a_step_that_has_a_branch_for_that(branches, found):
    trainee = porter(fetch("one", *branches), layout=STORE)
    trainee.take("two")
    assert reasons(trainee) == found


def test_a_lower_shelf_is_too_far_from_a_raised_position():
    trainee = porter(fetch("one"), shelve(1.8, *FAILS), layout=STORE)
    trainee.take("one")
    trainee.drop((0.0, 0.9, -1.5))
    [failed] = trainee.events("stepFailed")
    assert failed.fields["measured"] == pytest.approx(1.8 - 0.9, abs=0.01)


def test_pointing_up_at_a_high_shelf_puts_it_there():
    trainee = porter(fetch("one"), shelve(1.8), layout=STORE)
    trainee.take("one")
    trainee.drop((0.0, 1.9, -1.5))
    assert trainee.frame("one")[0] == pytest.approx((0.0, 1.8, -1.5), abs=0.01)
    assert trainee.step is None


def test_the_other_side_of_a_wall_is_not_near():
    beside = step("move", "equipment_move", dropTargetId="bench", snapRadius=2)
    trainee = porter(beside, layout=STORE)
    trainee.teleport(6.0, 0.5)
    trainee.take("far")
    trainee.drop((4.6, 0.0, -2.0))
    assert (trainee.frame("far")[0][0] > 4.0, trainee.step) == (True, "move")
    trainee.take("far")
    trainee.teleport(2.0, 0.5)
    trainee.drop((2.0, 0.0, -1.5))
    assert trainee.step is None


@pytest.mark.parametrize("height", [0.0, 0.9, 1.8])
def test_the_autopilot_puts_away_under_and_on_each_shelf(height):
    sim, stuck = play(load_facility(fetch("two"), shelve(height, *FAILS), layout=STORE).pack)
    result = sim.summary()
    assert (stuck, result["score"]) == (None, 100)
    assert result["objects"]["two"]["position"] == pytest.approx([0.0, height, -1.5], abs=0.01)


@pytest.mark.parametrize("height", [0.0, 0.9, 1.8])
def test_a_second_crate_for_one_position_goes_beside_the_first(height):
    steps = fetch("one"), shelve(height), fetch("two"), shelve(height) | {"id": "again"}
    sim, _ = play(load_facility(*steps, layout=STORE).pack)
    x, y, z = sim.summary()["objects"]["two"]["position"]
    assert (sim.summary()["score"], 0.3 < math.hypot(x, z + 1.5) <= 0.5) == (100, True)
    assert y == pytest.approx(height, abs=0.01)
