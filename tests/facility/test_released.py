"""The first version of a performed scenario, and an attempt at it. Neither is ever made again."""

from pathlib import Path

from tests.support.command_line import drillbay

FILES = Path(__file__).parent / "files"
STEPS = ["go", "open", "take", "lock", "look", "fetch", "call"]


def test_the_scenario_opens_whole_and_can_be_played():
    (checked,) = drillbay("check", "--play", FILES / "workshop.perform.json", "--json").json[
        "files"
    ]
    assert (checked["ok"], checked["problems"]) == (True, [])
    assert [visit["step"] for visit in checked["play"]["pathHistory"]] == STEPS


def test_the_attempt_replays_whole():
    shown = drillbay("replay", FILES / "workshop.attempt", "--headless", "--json").json
    assert [(v["step"], v["outcome"]) for v in shown["pathHistory"]] == [
        (s, "completed") for s in STEPS
    ]
    assert (shown["score"], shown["equipment"]["board"]["load"]) == (100, "0")
    assert shown["objects"]["toolbox:loto_padlock-1"]["state"] == "hung"
