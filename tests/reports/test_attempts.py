import csv
from datetime import UTC, datetime
from pathlib import Path

import pytest

from drillbay.records.blocks import BlockReader
from tests.support.command_line import drillbay


def noon(day):
    """In the zone of whichever machine runs this."""
    return f"{datetime(2027, 3, day, 12).astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


def logged(fields):
    return f"""INSERT INTO events (tick, event) VALUES (1, '{{"t":0,{fields}}}')"""


@pytest.fixture
def folder(tmp_path, small, team, facility, altered):
    altered(small, "late", started=noon(3), trainee="أَحمد", marks=["input_file"])
    altered(team, "team", started=noon(2))
    altered(facility, "early", started=noon(1), trainee="=SUM(A1:A9)")
    return tmp_path


def listed(*words):
    ran = drillbay("attempts", *words, "--json")
    assert ran.code == 0, ran.err
    return [Path(each["path"]).stem for each in ran.json["attempts"]]


def test_they_are_listed_oldest_first_without_decoding_inputs(folder, monkeypatch):
    monkeypatch.delattr(BlockReader, "unpack")
    lines = drillbay("attempts", folder).out.splitlines()
    assert [line.split()[-1] for line in lines[1:4]] == [
        *("early.attempt", "team.attempt", "late.attempt")
    ]
    assert lines[1].startswith("2027-03-01 12:00")
    assert "Player 1, Player 2, Player 3" in lines[2]
    assert "input_file" in lines[3]


@pytest.mark.parametrize(
    ("flags", "found"),
    [
        ("--pack small", "team late"),
        ("--trainee AYER", "team"),
        ("--trainee 3", "team"),
        ("--trainee احمد", "late"),
        ("--outcome failed", "early team"),
        ("--since 2027-03-02", "team late"),
        ("--until 2027-03-02", "early team"),
        ("--until 2027-03-02 --pack small", "team"),
    ],
)
def test_filters(folder, flags, found):
    assert listed(folder, *flags.split()) == found.split()


def test_a_misspelt_pack_gets_a_suggestion(folder):
    assert 'Did you mean "small"?' in drillbay("attempts", folder, "--pack", "smal").out


def test_the_csv_has_a_row_for_each_member_and_no_formula(folder):
    assert drillbay("attempts", folder, "-o", folder / "class.csv").code == 0
    assert (folder / "class.csv").read_bytes().startswith(b"\xef\xbb\xbftrainee,")
    with (folder / "class.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [(row["trainee"], row["role"], row["team_size"]) for row in rows] == [
        ("'=SUM(A1:A9)", "", "1"),
        ("Player 1", "technician", "3"),
        ("Player 2", "technician2", "3"),
        ("Player 3", "instructor", "3"),
        ("أَحمد", "", "1"),
    ]
    assert [row["input_file"] for row in rows] == ["false"] * 4 + ["true"]
    assert (rows[1]["score_sequence"], rows[1]["score_diagnostic"]) == ("75.0", "")


def test_in_a_teams_rows_a_participant_is_the_host_and_an_instructor_has_no_result(
    tmp_path, team, altered
):
    altered(team, participant="P01")
    assert drillbay("attempts", tmp_path, "-o", tmp_path / "class.csv").code == 0
    with (tmp_path / "class.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [(r["participant"], r["outcome"], bool(r["score"])) for r in csv.DictReader(file)]
    assert rows == [("P01", "failed", True), ("", "failed", True), ("", "", False)]


def test_marks_come_from_members_and_events_but_never_from_a_note(tmp_path, small, team, altered):
    members = [{"name": "", "role": "qc", "played_by": "autopilot"}]
    altered(team, "a", team=members)
    altered(small, "b", logged('"type":"assistUsed"'), started="2100-01-01T00:00:00Z")
    altered(small, "c", logged('"type":"stepPassed","stoodIn":true'), started="2101-01-01T00:00Z")
    note = logged(r'"type":"noteAdded","text":"\"type\":\"assistUsed\" \"stoodIn\":"')
    altered(small, "d", note, started="2102-01-01T00:00:00Z")
    marks = ("autopilot", "assisted", "solo_practice")
    found = drillbay("attempts", tmp_path, "--json").json["attempts"]
    assert [[mark for mark in marks if each[mark]] for each in found] == [
        *([mark] for mark in marks),
        [],
    ]


def test_what_cannot_be_read_is_named_and_the_rest_is_listed(folder, small, altered):
    (folder / "text.attempt").write_text("hello")
    (folder / "notes.txt").write_text("hello")
    altered(small, "dateless", started="soon")
    ran = drillbay("attempts", folder, "--json")
    assert (ran.code, len(ran.json["attempts"]), len(ran.json["unreadable"])) == (0, 3, 2)
    assert "text.attempt: this is not an attempt" in ran.err
    assert "dateless.attempt: this attempt is damaged" in ran.err


def test_the_usual_folder_may_not_exist_yet_but_a_named_one_must(tmp_path, monkeypatch):
    monkeypatch.setenv("DRILLBAY_DATA", str(tmp_path))
    assert listed() == []
    assert drillbay("attempts", tmp_path / "gone").code == 2


@pytest.mark.parametrize("flags", ["--since 01/03/2027", "--since 2027-03-02 --until 2027-03-01"])
def test_an_unusable_date_is_refused(flags):
    ran = drillbay("attempts", *flags.split())
    assert (ran.code, "--since" in ran.err) == (2, True)
