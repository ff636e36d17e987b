import json
import shutil
from datetime import UTC, datetime, timedelta

import pytest

from drillbay.records.attempt import read_attempt
from drillbay.records.xapi.comparison import same_statement
from drillbay.records.xapi.iris import Iris
from drillbay.records.xapi.statements import statements_of
from drillbay.records.xapi.verbs import verb
from tests.support.command_line import drillbay
from tests.support.missions import choice, mission_text, phase, task
from tests.xapi import ralph
from tests.xapi.attempts import SAMPLES, edited, exported, verbs

ADL, OURS = "http://adlnet.gov/expapi/verbs/", "drillbay://xapi/"
SAMPLE = SAMPLES / "format-2.attempt"


@pytest.fixture(scope="module")
def mission(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mission")
    pack, path = folder / "trial.json", folder / "trial.attempt"
    tasks = choice("risk", lms="identified-hazard"), task("go", completesPhase=True)
    briefing = phase("BRIEFING", *tasks, lmsStart="viewed-briefing", lmsComplete="initialized")
    signing = task("go", lms="voided", completesPhase=True)
    pack.write_text(mission_text(briefing, phase("QC_REVIEW", signing)))
    words = "--headless", "--autopilot", "--record", path, "--trainee", "ليلى"
    assert drillbay("run", pack, *words).code == 0
    return path


def marks(statement):
    return statement["context"]["extensions"][OURS + "extensions/marks"]


def test_a_mission_speaks_with_its_own_verbs_and_with_adls_where_they_are_known(mission, tmp_path):
    said = [
        (each["verb"]["id"], each["object"]["id"].removeprefix(OURS + "packs/trial"))
        for each in exported(mission, tmp_path)
    ]
    assert said == [
        (ADL + "attempted", ""),
        (OURS + "verbs/viewed-briefing", "/phases/BRIEFING"),
        (ADL + "answered", "/phases/BRIEFING/tasks/risk"),
        (OURS + "verbs/identified-hazard", "/phases/BRIEFING/tasks/risk"),
        (ADL + "completed", "/phases/BRIEFING/tasks/go"),
        (ADL + "initialized", "/phases/BRIEFING"),
        (OURS + "verbs/voided", "/phases/QC_REVIEW/tasks/go"),
        (ADL + "completed", "/phases/QC_REVIEW"),
        (ADL + "completed", ""),
        (ADL + "passed", ""),
    ]


def test_an_answer_has_both_languages_and_the_result_has_the_score(mission, tmp_path):
    statements = exported(mission, tmp_path)
    answer, last = statements[2], statements[-1]
    assert answer["actor"]["name"] == answer["actor"]["account"]["name"] == "ليلى"
    assert answer["verb"]["display"] == {"en": "answered", "ar": "أجاب"}
    definition = answer["object"]["definition"]
    assert definition["name"] == {"en": "risk", "ar": "نص risk"}
    assert [each["id"] for each in definition["choices"]] == ["wrong", "right"]
    assert (answer["result"]["response"], answer["result"]["success"]) == ("right", True)
    assert last["result"]["score"] == {"scaled": 1, "raw": 100, "min": 0, "max": 100}
    assert last["result"]["duration"] == f"PT{read_attempt(mission).ticks / 240:.2f}S"


def test_a_task_that_a_wrong_pick_ends_is_no_success(mission, tmp_path):
    place = {"phase": "BRIEFING", "step": "risk"}
    events = [
        {"type": "answered", **place, "option": "wrong", "correct": False},
        {"type": "stepPassed", **place, "lms": "identified-hazard"},
    ]
    statements = exported(edited(mission, tmp_path / "a", events), tmp_path)
    assert [each["result"]["success"] for each in statements[1:3]] == [False, False]


def test_the_virtual_inspectors_work_is_not_the_trainees(mission, tmp_path):
    events = [{"type": "stepPassed", "phase": "QC_REVIEW", "step": "go", "virtual": True}]
    signed = exported(edited(mission, tmp_path / "a", events), tmp_path)[1]
    assert signed["actor"]["name"] == "Virtual inspector"


def test_every_statement_has_the_marks(mission, tmp_path):
    assisted = edited(mission, tmp_path / "a", [{"type": "assistUsed"}], marks=["input_file"])
    for path, expected in (
        (mission, ["autopilot", "solo_practice"]),
        (assisted, ["assisted", "input_file"]),
    ):
        for each in exported(path, tmp_path):
            categories = each["context"]["contextActivities"]["category"]
            assert [category["id"] for category in categories] == [
                f"{OURS}marks/{mark}" for mark in expected
            ]
            assert marks(each) == expected


def test_a_copy_and_a_second_export_give_the_same_file(mission, tmp_path):
    path, written = tmp_path / "a.json", []
    for source in (mission, mission, shutil.copy(mission, tmp_path / "renamed.attempt")):
        assert drillbay("export", source, "--format", "xapi", "-o", path).code == 0
        written.append(path.read_bytes())
    assert len(set(written)) == 1


@pytest.mark.parametrize(
    ("name", "registration", "last"),
    [
        (
            "format-1.attempt",
            "b7c04b95-d9d2-59a0-a813-4cbf852028a6",
            "a0e697ea-b976-5af4-825d-bb537aa04b8b",
        ),
        (
            "format-2.attempt",
            "8b27fd03-8420-5d5e-90f6-de9e92e16150",
            "776e678e-7e2a-5cc4-bd31-4ecaefbbdf6b",
        ),
    ],
)
def test_the_ids_of_a_kept_attempt_never_change(tmp_path, name, registration, last):
    statements = exported(SAMPLES / name, tmp_path)
    assert {each["context"]["registration"] for each in statements} == {registration}
    assert statements[-1]["id"] == last


def test_attempts_of_one_pack_begun_in_the_same_second_share_no_id(tmp_path):
    result = read_attempt(SAMPLE).result
    changes = [{}, {"trainee": "B"}, {"seed": 99}, {"result": result | {"state_hash": "0"}}]
    changes += [{"result": None}, {"events": []}]
    every = [exported(edited(SAMPLE, tmp_path / "a", **each), tmp_path) for each in changes]
    assert len({each["id"] for some in every for each in some}) == sum(map(len, every))
    assert len({some[0]["context"]["registration"] for some in every}) == len(changes)


def test_an_account_is_the_participant_or_the_name_and_never_shared_by_the_nameless(tmp_path):
    def account(**facts):
        return exported(edited(SAMPLE, tmp_path / "a", **facts), tmp_path)[0]["actor"]["account"]

    assert account(trainee="A", participant="0042")["name"] == "0042"
    assert account(trainee="A", participant="")["name"] == "A"
    assert account(trainee="", participant="") != account(trainee="", participant="", seed=99)


def test_how_an_attempt_ended_is_its_last_statement(tmp_path):
    def ending(**changes):
        last = exported(edited(SAMPLE, tmp_path / "a", **changes), tmp_path)[-1]
        result = last["result"]
        return *verbs([last]), result["completion"], result.get("success"), "score" in result

    result = read_attempt(SAMPLE).result
    failed, left = {"outcome": "failed", "score": 0}, {"outcome": "incomplete", "score": None}
    assert ending(result=result | failed) == ("failed", True, False, True)
    assert ending(result=result | left, events=[]) == ("terminated", False, None, False)
    assert ending(result=None, events=[]) == ("abandoned", False, None, False)
    assert ending(result=None) == ("passed", True, True, True)


def test_times_rise_and_a_script_that_outran_the_clock_has_none_to_come(mission, tmp_path):
    def times(path):
        return [datetime.fromisoformat(each["timestamp"]) for each in exported(path, tmp_path)]

    late = [{"type": "hintUsed", "t": 3600.25}] * 2
    scripted = times(edited(mission, tmp_path / "a", late))
    assert scripted == sorted(set(scripted))
    assert scripted[-1] - scripted[0] < timedelta(seconds=1)
    first, hint, *_ = times(edited(SAMPLE, tmp_path / "a", late, marks=[]))
    assert (first.tzinfo, hint - first) == (UTC, timedelta(seconds=3600.25))


def test_an_organisation_sets_its_own_base(mission, tmp_path, monkeypatch):
    usual = json.dumps(exported(mission, tmp_path))
    monkeypatch.setenv("DRILLBAY_XAPI_BASE", "https://example.org/xapi/")
    own = json.dumps(exported(mission, tmp_path))
    assert own == usual.replace("drillbay://xapi", "https://example.org/xapi")
    for base in ("example.org", "https://example.org/a b", "https://example.org/#x"):
        monkeypatch.setenv("DRILLBAY_XAPI_BASE", base)
        ran = drillbay("export", mission, "--format", "xapi", "-o", tmp_path / "b.json")
        assert (ran.code, "DRILLBAY_XAPI_BASE" in ran.err) == (2, True)


def test_a_pack_that_does_not_load_costs_only_the_names(mission, tmp_path):
    bare = statements_of(read_attempt(mission), None, Iris())
    pairs = zip(bare, exported(mission, tmp_path), strict=True)
    assert all(a["id"] == b["id"] and same_statement(a, b) for a, b in pairs)


@pytest.mark.parametrize(
    "facts", [{"started": "soon"}, {"events": [{"type": "hintUsed", "t": 1e300}]}]
)
def test_an_impossible_time_is_damage(tmp_path, facts):
    path = edited(SAMPLE, tmp_path / "a", marks=[], **facts)
    ran = drillbay("export", path, "--format", "xapi", "-o", tmp_path / "a.json")
    assert (ran.code, "damaged" in ran.err) == (2, True)


def test_a_slug_is_shown_in_the_languages_that_are_known_for_it():
    assert verb(" Passed", Iris())["id"] == ADL + "passed"
    assert verb("bled/brakes", Iris()) == {
        "id": OURS + "verbs/bled%2Fbrakes",
        "display": {"en": "bled/brakes"},
    }
    assert verb("فحص-الزيت", Iris())["display"] == {"ar": "فحص الزيت"}


def test_mistakes_and_odd_text_pass_ralphs_model(mission, tmp_path):
    kinds = [
        "stepFailed",
        "stepSkipped",
        "taskUndone",
        "hintUsed",
        "demoShown",
        "assistUsed",
        "sequenceError",
        "toolError",
        "proceduralError",
        "safetyViolation",
        "criticalWarning",
        "criticalFailure",
        "gateChecked",
        "noteAdded",
    ]
    odd = "a b/#?%<ج\ud800"
    events = [{"type": kind, "step": odd, "measured": None, "text": ""} for kind in kinds]
    events += [
        {"type": "stepPassed", "phase": odd, "step": odd, "lms": odd},
        {"type": "noteAdded", "text": odd},
        {"type": "quizAnswered", "step": "quiz", "question": odd, "option": 0, "correct": False},
    ]
    path = edited(mission, tmp_path / "a", events, pack_id=odd, trainee=" ", marks=[])
    statements = exported(path, tmp_path)
    assert len(statements) == len(events) + 3
    statements += exported(mission, tmp_path)
    wrong = statements[0] | {"verb": {"id": "attempted"}}
    *ours, control = ralph.objections([*statements, wrong], tmp_path)
    assert (set(ours), bool(control)) == ({None}, True)
