from dataclasses import asdict

import pytest

from drillbay.records.attempt import read_attempt
from drillbay.records.blocks import BlockReader
from tests.reports.takes import take
from tests.support.command_line import drillbay
from tests.support.small_pack import small_pack


@pytest.fixture
def folder(tmp_path, small, team, facility, altered):
    """At the small pack: the autopilot's pass, a person's, a team's mistake, and one that stops."""
    altered(small, "a", trainee="Trainee 10", marks=["autopilot"])
    altered(small, "b")
    altered(team, "c")
    altered(facility, "d")
    with take(tmp_path / "e.attempt", small_pack(), ended=False) as trainee:
        trainee.wait(0.5)
    return tmp_path


def test_a_class_is_grouped_by_pack_with_the_steps_that_people_fail(folder, report):
    page = report(folder)
    drill, facility = page["text"]["pack-1"], page["text"]["pack-2"]
    assert page["language"] == "en"
    assert "Attempts 3 Trainees 3 Passed 1 Not passed 1 Incomplete 1" in drill
    assert "1 Place the block 1 of 3 Out of order (1) 1" in drill
    assert "nobody made a mistake or stopped: 1 of 2" in drill
    assert "left out of these figures: 1" in drill
    assert drill.index("Trainee 2") < drill.index("Trainee 10")
    assert "1 of 1 Wrong control (1)" in facility


def test_the_autopilot_is_counted_only_where_nobody_else_played(small, team, altered, report):
    crew = [asdict(member) for member in read_attempt(team).header.team]
    watched = [each | {"played_by": "autopilot"} for each in crew[:2]] + crew[2:]
    shown = altered(small, "shown", marks=["autopilot"]), altered(team, "watched", team=watched)
    alone = report(*shown)["text"]["pack-1"]
    assert "Attempts 2 Trainees 0" in alone
    assert "Played by the autopilot: 2" in alone
    helped = altered(team, "helped", team=watched[:1] + crew[1:])
    mixed = report(*shown, helped)["text"]["pack-1"]
    assert "Attempts 1 Trainees 1" in mixed
    assert "left out of these figures: 2" in mixed


def test_a_class_is_neither_decoded_nor_replayed_and_says_so(folder, report, monkeypatch):
    monkeypatch.delattr(BlockReader, "unpack")
    page = report(folder / "*.attempt")
    assert [each["verified"] for each in page["attempts"]] == [None] * 5
    assert "Not checked" in page["text"]["top"]


def test_verify_finds_the_one_that_was_altered(small, team, altered, report):
    raised = altered(team, result=read_attempt(team).result | {"score": 99.0})
    page = report(small, raised, altered(small, "old", solver=1), "--verify")
    assert [each["verified"] for each in page["attempts"]] == [True, False, False]
    assert "Verified 1 of 3 Not verified 1 of 3 Cannot be verified 1 of 3" in page["text"]["top"]


@pytest.mark.parametrize(
    "sql",
    [
        "DROP TABLE events",
        "DELETE FROM inputs WHERE tick = 1",
        "UPDATE samples SET data = substr(data, 1, length(data) - 2)",
        "UPDATE events SET event = json_remove(event, '$.attempted')",
        "UPDATE files SET content = x'7b7d'",
        "PRAGMA user_version = 99",
    ],
)
def test_a_damaged_file_is_named_and_the_others_are_reported(small, team, altered, report, sql):
    page = report(small, bad := altered(team, "bad", sql), team)
    assert len(page["attempts"]) == 2
    assert [each["path"] for each in page["unreadable"]] == [str(bad)]
    assert "Files left out bad.attempt:" in page["text"]["top"]
    assert "bad.attempt" in page["err"]


def test_a_file_that_is_named_twice_counts_once(small, team, report):
    assert len(report(small, team, small)["attempts"]) == 2


def test_with_nothing_to_report_no_page_is_written(tmp_path):
    output = tmp_path / "class.html"
    assert "there is no attempt here" in drillbay("report", tmp_path, "-o", output).err
    for name in "ab":
        (tmp_path / f"{name}.attempt").touch()
    ran = drillbay("report", tmp_path, "-o", output)
    assert (ran.code, output.exists()) == (2, False)
    assert "b.attempt: this is empty" in ran.err


def test_copies_and_what_fails_verification_are_listed_and_not_counted(team, altered, report):
    raised = altered(team, "raised", result=read_attempt(team).result | {"score": 99.0})
    page = report(team, altered(team, "twin"), altered(team, "guest", seat=1), raised, "--verify")
    assert [each["copy"] for each in page["attempts"]] == [False, True, True, False]
    assert "Attempts 1 " in page["text"]["pack-1"]
    assert "left out of these figures: 3" in page["text"]["pack-1"]
