"""What `check --play` tells the author of a facility scenario."""

import json

import pytest

from tests.support.command_line import drillbay
from tests.support.facilities import LAYOUT, reaction, step

NEAR = step("near", "button_press", targetId="a-breaker1")
RING = [
    reaction(("a-breaker1", "on", False), ("a", "screen", "1")),
    reaction(("a", "screen", "1"), ("a", "screen", "2")),
    reaction(("a", "screen", "2"), ("a", "screen", "1")),
]


def checked(folder, *steps, **fields):
    (folder / "site.json").write_text(json.dumps(LAYOUT))
    top = {"schema": "facility", "layout": "site.json", "steps": steps, **fields}
    (folder / "trial.json").write_text(json.dumps(top))
    return drillbay("check", "--play", folder / "trial.json")


def test_a_scenario_that_can_be_passed_is_ok(tmp_path):
    ran = checked(tmp_path, NEAR)
    assert (ran.code, "the autopilot scores 100" in ran.out) == (0, True)


@pytest.mark.parametrize(
    ("steps", "fields", "said"),
    [
        (
            [step("far", "button_press", [("time_exceeded", "end", {"seconds": 1})], targetId="b")],
            {},
            'Step "far" allows 1 s. That is too short',
        ),
        (
            [NEAR, step("back", "location_visit", [("always", 1)], zoneId="zone-hall")],
            {"settings": {"maxStepRetries": 1}},
            'Step "near" was done 2 times, and the retry limit skipped it when "back" led',
        ),
        ([NEAR], {"stateReactions": RING}, "set each other off for ever, through a.screen"),
    ],
)
def test_one_that_cannot_is_explained(tmp_path, steps, fields, said):
    ran = checked(tmp_path, *steps, **fields)
    assert ran.code == 1
    assert said in ran.err
