"""What a facility's trainee reads: the tablet, its notices, the result, and a build's rules."""

import copy
from pathlib import Path

import pytest

from drillbay.app.hud import HudAction, Switch
from drillbay.app.hud.choices import Order, Page
from drillbay.app.narration import describe, narrate
from drillbay.components.input import Command
from drillbay.formats.loading import load_pack
from drillbay.records.format import Header
from tests.support.facilities import CABINET, LAYOUT, load_facility, preset, reaction, step
from tests.support.reader import Reader
from tests.support.small_pack import small_pack

HINT, SKIP = Order(Command.HINT), Order(Command.SKIP)
FILES = Path(__file__).parents[1] / "facility" / "files"
SITE = copy.deepcopy(LAYOUT)
SITE["spaces"][0]["label"] = {"en": "Hall", "ar": "القاعة"}
SITE["spaces"][1]["label"] = {"en": "Plant room", "ar": "غرفة المعدات"}
SITE["equipment"][1]["label"] = "Cabinet B"


def trip(id, target="a-breaker1", *branches, **more):
    return step(id, "button_press", branches, targetId=target, requiredState="off") | more


def reader(*steps, kind="desktop", language="en", layout=SITE, how=(), **fields):
    return Reader(load_facility(*steps, layout=layout, **fields).pack, kind, language, **dict(how))


def test_the_tablet_names_the_step_its_group_its_references_and_the_room():
    more = {"title": "Isolate", "description": "Mind {0}.", "branchGroup": "Remedial"}
    first = trip("one", **more, video="Opening a breaker")
    trainee = reader(first, trip("two"), title="Drill", resources=["Data sheet"])
    wanted = {"Drill", "Step 1 of 2", "Isolate", "Mind {0}.", "Remedial", "You are in: Hall"}
    assert wanted | {"Video: Opening a breaker", "Resource: Data sheet"} <= set(trainee.texts)
    trainee.stand(6, 0)
    assert trainee.sees("You are in: Plant room")


@pytest.mark.parametrize(
    ("asked", "told"),
    [
        (trip("s", "b-breaker2"), "Switch off: breaker2 (Cabinet B)"),
        (step("s", "location_visit", zoneId="zone-plant"), "Go to: Plant room"),
        (step("s", "cable_action", targetId="b-port", action="plug"), "Plug in: port (Cabinet B)"),
        (step("s", "observation", targetId="b", minDurationSeconds=3), "Look at Cabinet B for 3 s"),
        (step("s", "equipment_move", dropTargetId="b"), "Carry the item to Cabinet B"),
    ],
)
def test_a_step_with_no_words_gets_an_instruction_from_its_goal(asked, told):
    box = {"id": "box", "equipmentType": "box", "position": [1, 0, 0]}
    assert reader(asked, scenarioEquipment=[box], how={"difficulty": "assessment"}).sees(told)


def test_only_a_guided_trainee_is_told_the_control_and_its_room():
    asked = trip("s", "b-breaker2", title="Find the faulty circuit")
    guided, assessed = reader(asked), reader(asked, how={"difficulty": "assessment"})
    assert {"Go to: Plant room", "Switch off: breaker2 (Cabinet B)"} <= set(guided.texts)
    assert not any(map(assessed.sees, ("Go to:", "breaker2", "Hint")))
    guided.stand(6, 0)
    assert not guided.sees("Go to:")


@pytest.mark.parametrize("kind", ["vr", "desktop"])
def test_hint_and_skip_reach_the_scenario(kind):
    trainee = reader(trip("one", hint="Top row.", optional=True), trip("two"), kind=kind)
    trainee.click(HINT)
    assert trainee.sees("Top row.")
    trainee.click(SKIP)
    assert trainee.sees("Step 2 of 2")
    assert trainee.sees("Skipped: ")
    assert not trainee.offers(SKIP)


def test_a_scenario_without_hints_offers_none_even_in_the_menu():
    trainee = reader(trip("one"), settings={"hintsEnabled": False})
    assert not trainee.offers(HINT)
    trainee.press_menu()
    assert trainee.offers(Switch.STILL)
    assert not trainee.offers(HINT)


def test_a_spectator_can_hide_the_tablet_and_cannot_skip():
    trainee = reader(trip("one", optional=True), how={"spectator": True})
    assert not any(map(trainee.offers, (SKIP, HINT)))
    trainee.click(Switch.HIDDEN)
    assert not trainee.sees("Step 1")


def test_time_runs_out_and_the_result_shows_the_path_that_followed(capsys):
    late = trip("one", "a-breaker1", ("time_exceeded", 3, {"seconds": 2}), title="Be quick")
    trainee = reader(late, trip("two", title="Never"), trip("three", "a-breaker3", title="Mend"))
    assert trainee.sees("0:02")
    trainee.seconds(1.1)
    assert trainee.sees("0:01")
    trainee.seconds(1.0)
    assert {"Step 3", "Not passed: Be quick", "The 2 s for this step ran out."} <= {*trainee.texts}
    assert not trainee.sees("Time left")
    trainee.work("a-breaker3")
    shown = list(trainee.panel("Path taken").face.texts)
    assert {"Not passed", "Score 50", "Not met: Be quick"} <= set(shown)
    assert [text for text in shown if text in ("Be quick", "Never", "Mend")] == ["Be quick", "Mend"]
    trainee.click(HudAction.RESTART)
    assert trainee.actions == [HudAction.RESTART]

    sim = trainee.sim
    for event in sim.events:
        narrate(event)
    assert "FAILED one: it took more than 2 s" in capsys.readouterr().err
    result = Header(sim.pack.id, sim.pack.source).describe() | sim.summary() | {"attempt": None}
    assert "path: one (failed) > three\nnot met: one" in describe(result)


def test_a_long_path_is_paged():
    visit = step("s", "location_visit", zoneId="zone-hall")
    trainee = reader(*(visit | {"id": f"s{n}", "title": f"T{n}"} for n in range(10)))
    trainee.wait(5)
    assert ("T7" in trainee.texts, "T9" in trainee.texts) == (True, False)
    trainee.click(Page("path", 1))
    assert ("T7" in trainee.texts, "T9" in trainee.texts) == (False, True)


def test_a_wrong_control_is_named_until_the_step_passes():
    trainee = reader(trip("one", title="Trip it"), trip("two", "b-breaker1"))
    trainee.work("a-breaker2")
    assert trainee.sees("This step does not ask for: breaker2 (Cabinet)")
    trainee.work("a-breaker1")
    assert trainee.sees("Done: Trip it")
    assert not trainee.sees("Wrong control")


@pytest.mark.parametrize(
    ("message", "told"),
    [({}, "It is held back by: locked"), ({"message": "Unlock it."}, "Unlock it.")],
)
def test_a_control_that_will_not_move_says_why(message, told):
    layout = copy.deepcopy(SITE)
    layout["customEquipmentTypes"][0]["hotspots"][0]["requires"][0] |= message
    trainee = reader(layout=layout, preConditions=[preset("a", "locked", True)])
    trainee.work("a.power")
    assert {"Blocked: power (Cabinet)", told} <= set(trainee.texts)
    trainee.work("a-drive")
    assert trainee.sees("Open this first: door")
    assert not trainee.sees(told)


def test_equipment_in_a_bench_pack_says_why_it_will_not_move_too():
    unit = {"id": "a", "type": "cabinet", "position": [0, -0.9, -1]}
    trainee = Reader(small_pack(customEquipmentTypes=[CABINET], equipment=[unit]), "desktop")
    trainee.work("a-drive")
    assert {"Blocked: drive (Cabinet)", "Open this first: door"} <= set(trainee.texts)


def test_reactions_that_loop_are_reported():
    ring = [
        reaction(("a", "power", True), ("a", "screen", "x")),
        reaction(("a", "screen", "x"), ("a", "screen", "y")),
        reaction(("a", "screen", "y"), ("a", "screen", "x")),
    ]
    trainee = reader(stateReactions=ring)
    trainee.work("a.power")
    assert trainee.sees("Its reactions set each other off")


@pytest.mark.parametrize("kind", ["vr", "desktop"])
def test_arabic_mirrors_the_tablet_to_the_other_side(kind):
    english, arabic = (reader(trip("one"), kind=kind, language=each) for each in ("en", "ar"))
    left, right = english.panel("You are in: Hall"), arabic.panel("أنت في: القاعة")
    assert left.frame[0][0] == pytest.approx(-right.frame[0][0])
    assert left.frame[0][0] < 0.0


def test_a_restored_snapshot_shows_its_own_step():
    trainee = reader(trip("one"), trip("two", "a-breaker2"))
    before = trainee.sim.snapshot()
    trainee.work("a-breaker1")
    assert trainee.sees("Step 2 of 2")
    trainee.sim.restore(before)
    trainee.wait()
    assert trainee.sees("Step 1 of 2")


@pytest.mark.parametrize(
    ("language", "unwatched", "unfed"),
    [
        ("en", "No smoke_detector is within 2 m of far", "by a cable: far."),
        ("ar", "ضمن 2 م.\nالمخالِف: far", "تحقق 3 من 4 بالوزن"),
    ],
)
def test_a_build_opens_at_its_failing_step_and_explains_each_rule(language, unwatched, unfed):
    trainee = Reader(load_pack(str(FILES / "workshop.produce.json")).pack, "vr", language)
    assert trainee.sees(unwatched)
    trainee.click(Page("build", 1))
    assert trainee.sees(unfed)
    assert not trainee.sees(unwatched)


def test_a_layout_that_is_only_walked_has_a_small_card():
    trainee = Reader(load_pack(str(FILES / "workshop.layout.json")).pack, "desktop")
    assert trainee.sees("Look round")
    assert not trainee.sees("Step")
