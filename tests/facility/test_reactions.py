"""Reactions, the three pseudo-objects, and a ticket's notes."""

import pytest

from drillbay.components.input import Command
from tests.support.facilities import Visitor, load_facility, preset, reaction, step

POWER = ("a", "on", True)


def visit(*reactions, steps=(), **fields):
    sides = [reaction(*each) for each in reactions]
    return Visitor(load_facility(*steps, stateReactions=sides, **fields).pack)


def told(value, **fields):
    trainee = visit((POWER, ("narrator", "__narrative", value)), **fields)
    trainee.click("a.power")
    return trainee


def test_reactions_chain_within_the_tick_and_values_are_equal_however_written():
    trainee = visit(
        (("b", "screen", "22"), ("b", "on", "true")),
        (("a", "power", "true"), ("b", "screen", 22)),
    )
    trainee.click("a.power")
    assert (trainee.value("b", "screen"), trainee.value("b", "lamp")) == ("22", "true")
    assert len({event.t for event in trainee.events("hotspotChanged")}) == 1


def test_pre_conditions_set_off_no_reaction_but_what_follows_them_agrees():
    trainee = visit((POWER, ("a", "screen", "x")), preConditions=[preset(*POWER)])
    assert (trainee.value("a", "screen"), trainee.value("a", "lamp")) == ("", "true")


def test_a_rule_holds_back_a_trainee_and_a_reaction_alike():
    trainee = visit((("a", "ack", True), POWER), preConditions=[preset("a", "locked", True)])
    trainee.click("a.power")
    trainee.click("a.ack")
    assert trainee.value("a", "power") == "false"
    assert [event.fields["by"] for event in trainee.events("blocked")] == ["trainee", "reaction"]


def test_reactions_that_would_never_end_are_warned_of_stopped_and_reported():
    ring = [reaction(POWER, ("a", "on", False)), reaction(("a", "on", False), POWER)]
    loaded = load_facility(stateReactions=ring)
    assert ["for ever" in warning.message for warning in loaded.warnings] == [True]
    trainee = Visitor(loaded.pack)
    trainee.click("a.power")
    assert [e.fields["through"] for e in trainee.events("reactionLoop")] == [["a.power"] * 2]


def test_a_ring_that_settles_is_neither_warned_of_nor_stopped():
    ring = [reaction(POWER, ("b", "on", True)), reaction(("b", "on", True), POWER)]
    loaded = load_facility(stateReactions=ring)
    trainee = Visitor(loaded.pack)
    trainee.click("a.power")
    assert trainee.value("b", "power") == "true"
    assert not loaded.warnings
    assert not trainee.events("reactionLoop")


def test_a_web_of_reactions_does_work_in_proportion_to_its_size():
    values = range(30)
    web = [(("a", "screen", x), ("a", "screen", y)) for x in values for y in values if x != y]
    trainee = visit((POWER, ("a", "screen", 0)), *web)
    trainee.click("a.power")
    assert len(trainee.events("reactionLoop")) == 1
    assert len(trainee.events("hotspotChanged")) < 2 * len(web)


def test_a_gauge_reads_its_minimum_until_it_has_power_and_its_author_is_warned():
    loaded = load_facility(preConditions=[preset("a", "volts", 415)])
    assert ['until "power" is on' in warning.message for warning in loaded.warnings] == [True]
    trainee = Visitor(loaded.pack)
    gauge = loaded.pack.installation.by_id["a"].by_key["volts"]
    assert trainee.progress.values.reading("a", gauge) == 0
    trainee.click("a.power")
    assert trainee.progress.values.reading("a", gauge) == 415
    assert not load_facility(preConditions=[preset("a", "volts", 415), preset(*POWER)]).warnings


def test_zones_start_and_stop_sounds_and_so_does_leaving_them_all():
    trainee = visit(
        (("player", "currentZone", "zone-plant"), ("audio", "evac-siren", "stop")),
        (("player", "currentZone", "__none"), ("audio", "doorbell", "play")),
        preConditions=[preset("audio", "evac-siren", "play")],
        steps=[step("s", "button_press", targetId="a")],
    )
    assert trainee.progress.sounds == {"evac-siren": 0.0}
    trainee.stand(6.0, 0.0)
    assert not trainee.progress.sounds
    trainee.stand(20.0, 0.0)
    assert list(trainee.progress.sounds) == ["doorbell"]


@pytest.mark.parametrize(
    ("value", "seconds"), [("Hot.", 8), ({"text": "Hot.", "stopMode": "timed", "seconds": 4}, 4)]
)
def test_a_narrative_shows_for_its_time_and_then_fades(value, seconds):
    progress = told(value).progress
    after = [progress.narrative_opacity(progress.narrated + seconds + s) for s in (0, 0.5, 1)]
    assert after == pytest.approx([1, 0.5, 0])


@pytest.mark.parametrize("mode", ["dismissable", "untilNextStep", "persistent"])
def test_each_lasting_narrative_ends_in_its_own_way_alone(mode):
    steps = [
        step(f"s{n}", "button_press", targetId=id) for n, id in enumerate(("a", "a-port", "b"))
    ]
    shown = []
    trainee = visit(
        (POWER, ("narrator", "__narrative", {"text": "Hot.", "stopMode": mode})),
        (("a", "on", False), ("narrator", "__narrative", "")),
        steps=steps,
    )
    acts = ["a.power", Command.DISMISS, "a-port", "a.power"]
    for act in acts:
        trainee.click(act) if isinstance(act, str) else trainee.send(act)
        shown.append(trainee.progress.narrative_opacity(1e6))
    lasts = {"dismissable": 1, "untilNextStep": 2, "persistent": 3}[mode]
    assert shown == [1] * lasts + [0] * (4 - lasts)


def test_a_note_is_typed_stamped_and_kept_as_text():
    trainee = visit(ticket={"subject": "Hot", "priority": "high"})
    for code in (*"=1+1 ساخن 🔥".encode(), 7, 0xFF, -1, 300):
        trainee.send(Command.TYPE, code)
    trainee.send(Command.NOTE)
    stamp = trainee.sim.time
    trainee.send(Command.NOTE)
    ticket = trainee.sim.summary()["ticket"]
    assert (ticket["priority"], ticket["notes"]) == ("High", [{"t": stamp, "text": "=1+1 ساخن 🔥"}])
