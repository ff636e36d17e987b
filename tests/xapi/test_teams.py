import csv

import pytest

from drillbay.components.input import Command
from drillbay.formats.mission import ANSWERS
from drillbay.formats.team import Member
from tests.support.command_line import drillbay
from tests.support.missions import load_mission, phase, task
from tests.support.small_pack import small_pack
from tests.xapi import ralph
from tests.xapi.attempts import TEAM, edited, exported, recorded, verbs

EXTENSIONS = "drillbay://xapi/extensions/"


@pytest.fixture(scope="module")
def mission(tmp_path_factory):
    tasks = task("fit", "check", lms="installed-part"), task("sign", requiresRole=["qc"])
    return recorded(
        tmp_path_factory.mktemp("team") / "mission.attempt",
        load_mission(phase("QC_REVIEW", *tasks)).pack,
        (0, Command.TASK, ANSWERS + 1),
        (0, Command.TASK, 2 * ANSWERS + 1),
        *((2, Command.TYPE, byte) for byte in b"Slow"),
        (2, Command.MARK, -5),
        (1, Command.LEAVE, 0),
        (1, Command.REJOIN, 0),
        (1, Command.TASK, 2 * ANSWERS + 1),
    )


@pytest.fixture
def skipping(tmp_path):
    orders = (2, Command.FORWARD, 0), (2, Command.BACK, 0)
    team = Member("A", "technician"), Member("A", "qc"), Member("", "instructor"), TEAM[2]
    return recorded(tmp_path / "skips.attempt", small_pack(), *orders, team=team)


def said(statements):
    names = [each["actor"].get("name", each["actor"]["objectType"]) for each in statements]
    return [f"{name} {verb}" for name, verb in zip(names, verbs(statements), strict=True)]


def test_each_act_is_its_players_and_each_trainee_gets_the_result(mission, tmp_path):
    statements = exported(mission, tmp_path)
    assert said(statements) == [
        *("A attempted", "B attempted", "A installed-part", "A was-refused", "C marked"),
        *("B exited", "B resumed", "B completed", "B completed"),
        *("A completed", "A passed", "B completed", "B passed"),
    ]
    assert statements[4]["result"]["response"] == "Slow"
    assert [statements[at]["result"]["score"]["raw"] for at in (-3, -1)] == [95, 95]
    assert len({each["id"] for each in statements}) == len(statements)


def test_the_context_names_the_team_the_instructor_the_role_and_the_marks(mission, tmp_path):
    roles = {member.name: member.role for member in TEAM}
    for each in exported(mission, tmp_path):
        name, context = each["actor"]["name"], each["context"]
        assert [member["name"] for member in context["team"]["member"]] == ["A", "B"]
        assert context.get("instructor", {}).get("name") == (None if name == "C" else "C")
        assert context["extensions"][EXTENSIONS + "role"] == roles[name]
        assert context["extensions"][EXTENSIONS + "marks"] == ["autopilot"]


def test_what_nobody_caused_is_the_teams_and_standing_in_is_marked(mission, tmp_path):
    events = [
        {"type": "phaseStarted", "phase": "QC_REVIEW", "lms": "launched"},
        {"type": "stepPassed", "phase": "QC_REVIEW", "step": "sign", "player": 0, "stoodIn": True},
    ]
    first, _, shared, *_ = exported(edited(mission, tmp_path / "a", events), tmp_path)
    assert (shared["actor"], "team" in shared["context"]) == (first["context"]["team"], False)
    assert "solo_practice" in first["context"]["extensions"][EXTENSIONS + "marks"]


def test_an_instructors_skips_are_theirs_and_namesakes_stay_apart(skipping, tmp_path):
    statements = exported(skipping, tmp_path)
    assert said(statements)[2:4] == ["Agent moved-forward", "Agent moved-back"]
    assert len({each["actor"]["account"]["name"] for each in statements}) == 3


def test_a_teams_statements_pass_ralphs_model(mission, skipping, tmp_path):
    shared = edited(mission, tmp_path / "a", [{"type": "stepFailed"}])
    statements = [each for path in (mission, skipping, shared) for each in exported(path, tmp_path)]
    assert set(ralph.objections(statements, tmp_path)) == {None}


def test_exported_input_says_that_it_is_only_the_first_players(mission, tmp_path):
    ran = drillbay("export", mission, "--format", "input", "-o", tmp_path / "a.jsonl", "--json")
    assert (ran.code, ran.json["player"], "first player" in ran.err) == (0, 0, True)


def test_one_who_is_away_at_the_end_is_not_credited_with_the_result(tmp_path):
    pack = load_mission(phase("QC_REVIEW", task("sign"))).pack
    orders = (1, Command.LEAVE, 0), (0, Command.TASK, ANSWERS + 1), (0, Command.LEAVE, 0)
    statements = exported(recorded(tmp_path / "a.attempt", pack, *orders), tmp_path)
    assert said(statements)[-3:] == ["A completed", "A passed", "B terminated"]
    drillbay("attempts", tmp_path, "-o", tmp_path / "class.csv")
    rows = csv.DictReader((tmp_path / "class.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [(row["outcome"], bool(row["score"])) for row in rows] == [
        *(("passed", True), ("incomplete", False), ("", False))
    ]
    for outcome, count in (("passed", 0), ("incomplete", 1)):
        found = drillbay("attempts", tmp_path, "--trainee", "B", "--outcome", outcome, "--json")
        assert [each["left_early"] for each in found.json["attempts"]] == [True] * count


def test_a_class_has_no_pass_for_a_team_whose_trainees_had_all_left(tmp_path):
    pack = load_mission(phase("QC_REVIEW", task("sign"))).pack
    for name, orders in (("left", [(0, Command.LEAVE, 0)]), ("stayed", [])):
        recorded(tmp_path / f"{name}.attempt", pack, *orders, (2, Command.TASK, ANSWERS + 1))
    page = drillbay("report", tmp_path, "-o", tmp_path / "class.html", "--json").json
    assert [each["outcome"] for each in page["attempts"]] == ["incomplete", "passed"]


def test_a_mission_that_meets_a_stub_is_marked_as_partial(tmp_path):
    pack = load_mission(phase("BRIEFING", task("go")), {"id": "DIAGNOSIS", "status": "D3"}).pack
    path = recorded(tmp_path / "a.attempt", pack, (0, Command.TASK, ANSWERS + 1))
    assert "partial" in exported(path, tmp_path)[-1]["context"]["extensions"][EXTENSIONS + "marks"]
    assert drillbay("attempts", tmp_path, "--json").json["attempts"][0]["partial"]


def test_each_task_that_a_phase_ends_without_is_skipped(tmp_path):
    pack = load_mission(phase("QC_REVIEW", task("fit"), task("sign", completesPhase=True))).pack
    path = recorded(tmp_path / "a.attempt", pack, (0, Command.ADVANCE, 0), difficulty="assessment")
    statements = exported(path, tmp_path)
    assert said(statements)[2:5] == ["A skipped", "A skipped", "A completed"]
    assert [each["object"]["id"].rsplit("/", 1)[1] for each in statements[2:4]] == ["fit", "sign"]
    assert set(ralph.objections(statements, tmp_path)) == {None}


def test_a_participant_is_the_player_who_recorded_it(tmp_path):
    path = recorded(tmp_path / "a.attempt", small_pack(), seat=1, participant="P7")
    accounts = [each["actor"]["account"]["name"] for each in exported(path, tmp_path)[:2]]
    assert accounts == ["A", "P7"]
