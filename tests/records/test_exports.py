import csv
import json
from pathlib import Path

import pytest

from drillbay.records.attempt import read_attempt
from tests.support.command_line import drillbay
from tests.support.small_pack import SMALL, write_small


def exported_rows(tmp_path, *words, **changes):
    attempt, table = tmp_path / "a.attempt", tmp_path / "a.csv"
    pack = write_small(tmp_path, **changes)
    run = drillbay("run", pack, "--headless", "--autopilot", "--record", attempt, "--json", *words)
    assert drillbay("export", attempt, "--format", "csv", "-o", table).code == 0
    assert table.read_bytes().startswith(b"\xef\xbb\xbf")
    with table.open(encoding="utf-8-sig", newline="") as file:
        return run.json, list(csv.DictReader(file))


def test_exported_input_plays_back_to_the_same_hash_and_carries_the_marks(recorded, tmp_path):
    keyframes = tmp_path / "a.jsonl"
    exported = drillbay("export", recorded, "--format", "input", "-o", keyframes, "--json")
    first, *_ = map(json.loads, keyframes.read_text("utf-8").splitlines())
    assert exported.json["autopilot"] is first["attempt"]["autopilot"] is True
    seed = first["attempt"]["seed"]
    played = drillbay(
        "run", write_small(tmp_path), "--headless", "--input", keyframes, "--seed", seed, "--json"
    ).json
    assert read_attempt(recorded).result.items() <= played.items()
    assert (played["input_file"], played["autopilot"]) == (True, False)


def test_a_teams_csv_names_whoever_caused_each_event(tmp_path):
    sample, table = Path(__file__).with_name("files") / "format-3.attempt", tmp_path / "a.csv"
    assert drillbay("export", sample, "--format", "csv", "-o", table).code == 0
    with table.open(encoding="utf-8-sig", newline="") as file:
        doers = {r["type"]: (r["player"], r["role"], r["trainee"]) for r in csv.DictReader(file)}
    assert doers["instructorMark"] == ("1", "instructor", "Player 2")
    assert doers["poked"] == ("0", "technician", "Player 1")
    assert doers["scenarioComplete"] == ("", "", "")


def test_csv_has_a_row_for_each_event_with_the_marks_and_arabic(tmp_path):
    result, rows = exported_rows(tmp_path, "--lang", "ar", "--trainee", 'ليلى, "أ"')
    assert [row["type"] for row in rows] == [event["type"] for event in result["events"]]
    assert {(row["trainee"], row["autopilot"]) for row in rows} == {('ليلى, "أ"', "true")}
    passed = [row for row in rows if row["type"] == "stepPassed"]
    assert [row["step_title"] for row in passed] == ["ضع المكعب", "اقرع الجرس"]
    assert json.loads(rows[-1]["details"])["parts"] == result["score_parts"]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@A1", "＝1", "a;=1+1", 'a;" =1'])
def test_no_text_becomes_a_formula_whatever_the_separator(tmp_path, text):
    steps = [{**step, "title": f"\t{text}"} for step in SMALL["steps"]]
    _, rows = exported_rows(tmp_path, f"--trainee={text}", steps=steps)
    assert rows[0]["trainee"].replace("'", "") == text
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        lines = list(file)
    for separator in ",;\t":
        cells = [cell for row in csv.reader(lines, delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell.lstrip(' \t"').startswith(tuple("=+-@＝"))]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_export_overwrites_no_attempt_or_pack(recorded, tmp_path, encoding):
    pack, renamed = tmp_path / "pack.txt", tmp_path / "old.csv"
    pack.write_text(json.dumps(SMALL), encoding)
    renamed.write_bytes(recorded.read_bytes())
    for path in (recorded, renamed, pack):
        before = path.read_bytes()
        assert drillbay("export", recorded, "--format", "csv", "-o", path).code == 2
        assert path.read_bytes() == before


def test_an_export_replaces_an_earlier_one_and_leaves_nothing_else(recorded):
    path = recorded.with_suffix(".txt")
    for kind in ("csv", "input", "csv"):
        assert drillbay("export", recorded, "--format", kind, "-o", path).code == 0
    assert set(recorded.parent.glob("*")) <= {recorded, path, recorded.parent / "data"}
    assert path.read_text("utf-8-sig").startswith("t,type,step,")
