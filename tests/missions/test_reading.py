"""What `check` says of a mission's phases, prerequisites and words."""

import json
import random
from pathlib import Path

import pytest

from drillbay.formats.loading import load_pack, load_source
from drillbay.formats.pack import PackSource
from drillbay.formats.problems import FileProblems
from drillbay.formats.surroundings import SPAWN
from tests.support.missions import both, choice, goal, load_mission, mission_errors, phase, task

SAMPLE = Path(__file__).parent / "files" / "boost-pump.json"
ONE = phase("BRIEFING", task("go"))


def warnings(*phases, **fields):
    return [str(each) for each in load_mission(*phases, **fields).warnings]


def test_the_first_released_mission_loads_whole():
    loaded = load_pack(str(SAMPLE))
    mission = loaded.pack.mission
    assert loaded.warnings == ()
    assert [(mode.id, mode.minutes) for mode in mission.modes] == [("executive", 9), ("full", 25)]
    assert (len(mission.tasks), len(mission.criticals), len(mission.played)) == (12, 3, 3)
    assert mission.footprint == pytest.approx((2.6, 1.8))
    assert (loaded.pack.scene.room[0][1], loaded.pack.scene.spawn) == (0, (0, 0, SPAWN[2]))


def test_a_trainee_does_not_start_inside_the_equipment():
    table = {"id": "table", "primitive": {"size": [1, 1, 1]}, "position": [0, 0.5, 0.5]}
    assert load_mission(ONE, world={"objects": [table]}).pack.scene.spawn == (0, 0, 1.3)


@pytest.mark.parametrize(
    ("tasks", "said"),
    [
        ([task("a", requiresTask="a")], '"a" waits for "a"'),
        (
            [task("a", requiresTask="b"), task("b", requiresTask="c"), task("c", requiresTask="a")],
            'cycle: "a" waits for "b" waits for "c" waits for "a"',
        ),
        (
            [task("a", requiresFlag="late"), task("b", flag="late", requiresTask="a")],
            '"a" waits for "b" waits for "a"',
        ),
        (
            [task("end", completesPhase=True), task("b", requiresTask="end")],
            '"end" waits for "b" waits for "end"',
        ),
        (
            [task("a", flag="isolated"), task("b", requiresFlag="isolate")],
            'requiresFlag: no task sets the flag "isolate". Did you mean "isolated"?',
        ),
        ([task("a", requiresTask="sign")], "is in a later phase"),
        ([task("a", requiresFlag="signed")], "is only set in a later phase"),
        ([task("a", requiresTask="sing")], 'no task "sing". Did you mean "sign"?'),
        ([task("a"), task("a")], 'duplicate id "a"'),
        ([task("a", "chek")], 'Did you mean "check"?'),
        ([task("a", "view", tab="order")], 'no tab "order"'),
        ([task("a", requiresRole=["leader"])], 'Did you mean "teamLeader"?'),
        ([task("a", "selectDocument")], '"applicable": true'),
        ([choice("a", correct="rite")], 'no option "rite"'),
        ([choice("a", correct=None, mustBeCorrect=True)], "no pick can be wrong"),
        ([goal("a", "poke", "nothing")], 'no button or object "nothing"'),
    ],
)
def test_a_task_that_could_never_be_done_is_one_error(tasks, said):
    last = phase("QC_REVIEW", task("sign", flag="signed"))
    [error] = mission_errors(phase("BRIEFING", *tasks), last)
    assert said in error
    assert "phases[0].tasks[" in error


def test_a_diagnostic_choice_that_the_score_would_not_read_is_a_warning():
    [warning] = warnings(phase("HYPOTHESIS_SELECTION", choice("guess")))
    assert 'Call it "hypothesis"' in warning
    assert warnings(phase("HYPOTHESIS_SELECTION", choice("guess"), choice("hypothesis"))) == []


def test_a_gauge_cannot_be_toggled_and_a_control_needs_a_place():
    world = {"objects": [{"id": "dial", "control": {"type": "gauge"}}]}
    [error] = mission_errors(phase("BRIEFING", goal("set", "toggle", "dial")), world=world)
    assert '"dial" is a gauge' in error
    [warning] = warnings(ONE, world=world)
    assert "it lies on the floor at the origin" in warning


def test_a_flag_with_another_setter_is_no_cycle():
    tasks = task("a", requiresFlag="f"), task("b", flag="f", requiresTask="a"), task("c", flag="f")
    assert warnings(phase("BRIEFING", *tasks)) == []


def test_flags_that_rules_and_the_score_read_but_nothing_sets_are_warnings():
    rule = {"id": "r", "when": "advanceWithoutFlag", "phase": "DIAGNOSIS", "flag": "safe"}
    first, second = warnings(phase("DIAGNOSIS", task("go")), critical=[rule])
    assert 'no task sets the flag "rootCauseCorrect"' in first
    assert 'critical[0].flag: warning: no task sets the flag "safe"' in second


@pytest.mark.parametrize(
    ("phases", "said"),
    [
        ([], "at least one phase"),
        ([phase("DIAGNOSIS"), phase("BRIEFING")], "Move BRIEFING before DIAGNOSIS"),
        ([ONE, ONE], 'duplicate phase "BRIEFING"'),
        ([phase("BREIFING")], 'Did you mean "BRIEFING"?'),
        ([{"id": "BRIEFING", "status": "D3"}], "nothing to play"),
    ],
)
def test_phases_are_the_fixed_ones_in_their_order(phases, said):
    [error] = mission_errors(*phases)
    assert said in error


def test_placeholders_are_checked_against_their_list():
    unlisted, malformed = mission_errors(
        ONE,
        techRefVersion="[[PLACEHOLDER:TM_RVE]]",
        summary={"en": "[[PLACEHOLDER TORQUE]]", "ar": "عزم"},
        placeholders=["TM_REV"],
    )
    assert 'techRefVersion: the placeholder "TM_RVE" is not listed.' in unlisted
    assert 'Did you mean "TM_REV"?' in unlisted
    assert "summary.en: a placeholder is malformed" in malformed
    half = {"en": "[[PLACEHOLDER:A]]", "ar": "عزم"}
    lopsided, unused = warnings(ONE, summary=half, placeholders=["A", "B"])
    assert 'only one language has the placeholder "A"' in lopsided
    assert 'no text uses the placeholder "B"' in unused


def test_missing_arabic_is_one_warning_however_much_is_missing():
    [warning] = warnings(ONE, title="Pump", summary={"en": "Swap it"}, aircraft="Trainer")
    assert "title: warning: it lacks its Arabic" in warning
    assert "So do 1 more" in warning
    assert warnings(ONE, title=both("Pump")) == []


def _places(node):
    members = node.items() if isinstance(node, dict) else enumerate(node)
    for key, value in members:
        yield node, key
        if isinstance(value, dict | list):
            yield from _places(value)


def test_any_wrong_value_gives_problems_and_never_a_crash():
    text, chance, refused = SAMPLE.read_text("utf-8").partition("\n")[2], random.Random(2), 0
    odd = [None, True, -1, 1e300, "", "pump", "BRIEFING:x", [], [[]], ["x"], {}, {"en": 1}]
    for _ in range(300):
        pack = json.loads(text)
        for node, key in chance.sample(list(_places(pack)), 3):
            node[key] = chance.choice(odd)
        try:
            load_source(PackSource("odd.json", json.dumps(pack)))
        except FileProblems:
            refused += 1
    assert 100 < refused < 300


def test_an_animation_that_waits_for_a_step_is_a_warning():
    def fan(trigger):
        spin = {"type": "spin", "trigger": trigger}
        shape = {"type": "box", "size": [0.1] * 3}
        return {
            "objects": [{"id": "fan", "primitive": shape, "position": [0, 1, 0], "animation": spin}]
        }

    [warning] = warnings(ONE, world=fan("step"))
    assert "objects[0].animation: warning: no task starts" in warning
    assert warnings(ONE, world=fan("always")) == []
