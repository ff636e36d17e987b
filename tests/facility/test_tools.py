"""Using tools on equipment: hanging locks, measuring and setting."""

import numpy as np
import pytest

from drillbay.components.input import LEFT, Command
from drillbay.kernels.rotation import UPRIGHT
from tests.support.bench import tracked_hand
from tests.support.carrying import porter
from tests.support.facilities import preset, step

METER, LOCK, TAG, DRIVER = (
    f"toolbox:{name}-1" for name in ("multimeter", "loto_padlock", "loto_tag", "screwdriver")
)
BARE = (0.0, 1.5, -1.8)
"""A point on the board's front where there is no control."""


def at_the_board(*steps, takes, **fields):
    belt = ("multimeter", "loto_padlock", "loto_padlock", "loto_tag", "screwdriver")
    you = porter(*steps, belt=belt, **fields)
    you.stand(0.0, -0.9)
    you.take(takes)
    return you


def use(id, category, target, key, expected):
    config = {"targetId": target, "hotspotKey": key, "expectedState": expected}
    return step(id, "tool_use", toolCategory=category, **config)


def test_a_padlock_hangs_on_the_breaker_pointed_at_which_then_cannot_move():
    you = at_the_board(use("lock", "lockout", "a-two", "locked", True), takes=LOCK)
    you.pull("a-two")
    assert you.progress.result.outcome == "passed"
    assert (you.value("a", "two"), you.value("a", "one-locked")) == ("true", "false")
    assert you.inventory.slots == tuple(you.progress.carried) == ()
    low, high = you.box(LOCK)
    assert (0.5 * (low[0] + high[0]), high[1], low[2]) == pytest.approx((0, 1.17, -1.77), abs=0.01)
    assert [event.fields for event in you.events("toolUsed")] == [
        {"tool": LOCK, "category": "lockout", "object": "a", "target": "a-two"}
    ]
    you.pull("a-two")
    assert you.value("a", "two") == "true"
    assert you.events("blocked")[0].fields["because"] == "two-locked"


@pytest.mark.parametrize("way", ["take", "squeeze"])
def test_taking_the_padlock_off_frees_the_breaker(way):
    you = at_the_board(takes=LOCK)
    you.pull("a-two")
    getattr(you, way)(LOCK)
    you.wait(0.2)
    assert (you.value("a", "two-locked"), you.inventory.hung) == ("false", {})
    you.reach((0.4, 1.0, -0.9))
    you.pull("a-two", LEFT)
    assert you.value("a", "two") == "false"


def test_a_breaker_is_locked_until_its_last_padlock_is_off_and_a_tag_locks_nothing():
    you = at_the_board(takes=TAG)
    you.pull("a-one")
    assert (you.value("a", "one-locked"), list(you.inventory.hung)) == ("false", [TAG])
    locks = LOCK, "toolbox:loto_padlock-2"
    for id in locks:
        you.take(id)
        you.pull("a-one")
    states = []
    for id in reversed(locks):
        you.take(id)
        states.append(you.value("a", "one-locked"))
    assert states == ["true", "false"]
    assert list(you.inventory.hung) == [TAG]


def test_a_padlock_goes_neither_on_nor_off_behind_a_closed_door():
    you = at_the_board(takes=LOCK)
    you.pull("a-inner")
    assert you.inventory.slots == (LOCK,)
    assert [event.fields["because"] for event in you.events("blocked")] == ["door"]
    for id in ("a-door", "a-inner", "a-door"):
        you.pull(id)
    you.take(LOCK)
    you.squeeze(LOCK)
    assert (you.value("a", "inner-locked"), list(you.inventory.hung)) == ("true", [LOCK])
    assert not you.progress.carried


def test_a_squeezed_padlock_goes_on_the_breaker_that_it_touches():
    you = at_the_board(takes=METER)
    you.squeeze(LOCK, LEFT)
    you.reach((-0.3, 1.17, -1.5), LEFT)
    you.reach((-0.3, 1.17, -1.72), LEFT)
    you.let_go(LEFT)
    assert you.inventory.hung == {LOCK: ("a", "one-locked")}
    assert (you.value("a", "one"), list(you.progress.carried)) == ("true", [METER])


def test_a_bare_hand_takes_the_meter_from_the_belt_and_touches_with_it():
    you = at_the_board(takes=TAG)
    hand, start = you.input.left, np.array(you.middle(METER))
    for curl, share in [(0.0, 0.0), *((1.0, each) for each in np.linspace(0.0, 1.0, 60))]:
        palm = start + share * (np.array((0.0, 1.5, -1.75)) - start)
        hand.move_to(palm)
        hand.tracked, hand.joints = True, tracked_hand(palm, curl)
        you.wait(0.02)
    assert you.value("a", "volts") == "live"
    hand.joints = tracked_hand(palm, 0.0)
    you.wait(0.02)
    assert (you.value("a", "volts"), METER in you.inventory.on_belt) == ("", True)


def test_brushing_a_unit_with_a_padlock_far_from_any_breaker_hangs_nothing():
    you = at_the_board(takes=LOCK)
    you.input.right.place(((0.0, 0.6, -1.5), UPRIGHT))
    you.reach((0.0, 0.6, -1.76))
    assert len(you.events("toolUsed")) == 1
    assert you.inventory.slots == (LOCK,)


def test_a_meter_follows_its_source_while_the_trigger_is_held_and_shows_it():
    you = at_the_board(takes=METER)
    you.aim(BARE)
    you.trigger(True)
    assert (you.value("a", "volts"), you.value(METER, "display")) == ("live", "live")
    you.pull("a-one", LEFT)
    assert (you.value("a", "volts"), you.value(METER, "display")) == ("dead", "dead")
    you.trigger(False)
    assert (you.value("a", "volts"), you.value(METER, "display")) == ("", "---")
    assert len(you.events("toolUsed")) == 1


def test_a_meter_reads_while_it_touches_and_not_from_across_the_room():
    you = at_the_board(use("test", "electrical_test", "a", "volts", "live"), takes=METER)
    you.stand(0.0, 1.0)
    you.pull(BARE)
    assert you.step == "test"
    you.stand(0.0, -1.2)
    you.input.right.place(((0.0, 1.4, -1.4), UPRIGHT))
    you.reach((0.0, 1.4, -1.7))
    assert (you.value("a", "volts"), you.progress.result.outcome) == ("live", "passed")
    you.reach((0.0, 1.4, -1.4))
    assert you.value("a", "volts") == ""


def test_a_trainee_with_a_meter_still_works_breakers_and_doors():
    you = at_the_board(takes=METER)
    you.pull("a-two")
    you.pull("a-door")
    assert (you.value("a", "two"), you.value("a", "door")) == ("false", "true")


def test_only_the_tool_in_use_works_and_what_it_sets_stays():
    you = at_the_board(takes=DRIVER)
    you.take(METER)
    you.pull(BARE)
    assert you.value("a", "tight") == "false"
    you.send(Command.SELECT, 0)
    you.pull(BARE)
    assert you.value("a", "tight") == "true"


def test_a_tool_shows_the_value_that_a_step_expects_of_a_hotspot_with_no_rule_for_it():
    detector = "toolbox:gas_detector-1"
    you = porter(use("sniff", "gas_detection", "a", "volts", "clear"), belt=["gas_detector"])
    you.stand(0.0, -0.9)
    you.take(detector)
    you.aim(BARE)
    you.trigger(True)
    assert (you.value(detector, "display"), you.progress.result.outcome) == ("clear", "passed")


def test_a_wrong_reading_does_not_pass():
    dead = [preset("a", "one", False)]
    steps = use("test", "electrical_test", "a", "volts", "live")
    you = at_the_board(steps, takes=METER, preConditions=dead)
    you.pull(BARE)
    assert you.step == "test"


def test_a_reading_that_was_right_from_the_start_or_for_an_earlier_step_must_still_be_taken():
    detector, clear = "toolbox:gas_detector-1", [preset("a", "volts", "clear")]
    steps = [use(id, "gas_detection", "a", "volts", "clear") for id in ("before", "after")]
    for presets in (clear, []):
        you = porter(*steps, belt=["gas_detector"], preConditions=presets)
        you.stand(0.0, -0.9)
        you.take(detector)
        open_steps = [you.step]
        for _ in steps:
            you.pull(BARE)
            open_steps.append(you.step)
        assert open_steps == ["before", "after", None]


def test_each_of_two_padlocks_and_a_tag_must_be_hung_on_the_breaker_for_its_own_step():
    ids = {"first": "lockout", "second": "lockout", "tag": "tagout", "check": "lockout"}
    steps = [use(id, category, "a-one", "locked", True) for id, category in ids.items()]
    you, second, open_steps = at_the_board(*steps, takes=LOCK), "toolbox:loto_padlock-2", []
    for id, breaker in ((LOCK, "a-one"), (second, "a-two"), (second, "a-one"), (TAG, "a-one")):
        if id not in you.inventory.slots:
            you.take(id)
        open_steps.append(you.step)
        you.pull(breaker)
    assert open_steps == ["first", "second", "second", "tag"]
    assert you.progress.result.outcome == "passed"  # No third padlock is left for "check".


def test_a_tag_that_passes_its_step_still_locks_nothing():
    you = at_the_board(use("tag", "tagout", "a-one", "locked", True), takes=TAG)
    you.pull("a-one")
    assert (you.step, you.value("a", "one-locked")) == (None, "false")


def test_an_item_is_taken_for_a_second_step_if_it_was_put_back_or_is_the_only_one():
    names = "loto_padlock", "multimeter", "screwdriver"
    lock, meter, driver = ({"equipmentType": name} for name in names)
    asked = lock, lock, meter, driver, meter
    steps = [step(f"s{n}", "equipment_grab", **config) for n, config in enumerate(asked)]
    you = at_the_board(*steps, takes=LOCK)
    assert you.step == "s1"
    you.drop(BARE)
    you.take(LOCK)
    assert you.step == "s2"
    you.take(METER)
    you.take(DRIVER)
    assert you.step is None
