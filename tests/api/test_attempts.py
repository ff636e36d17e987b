import csv
import json

import numpy as np
import pytest

import drillbay as db
from tests.support.command_line import drillbay
from tests.support.research import COUNTER, ROOT, write_plugin
from tests.support.small_pack import write_small

SAMPLES = ROOT / "tests" / "records" / "files"
STUDY = {"participant": "=P01", "condition": "with counter"}


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """An attempt, its plugin, and what `run` printed."""
    folder = tmp_path_factory.mktemp("study")
    plugin, path = write_plugin(folder, COUNTER), folder / "p01.attempt"
    labels = [f"--{key}={value}" for key, value in STUDY.items()]
    words = "--plugin", plugin, "--set", "plugins.counter.gain=2", "--record", path, *labels
    return path, plugin, drillbay("run", write_small(folder), "--headless", "--json", *words).json


def test_an_attempt_verifies_with_its_plugin_and_names_it_when_it_is_missing(study):
    path, plugin, _ = study
    assert drillbay("replay", path, "--plugin", plugin, "--verify").code == 0
    without = drillbay("replay", path, "--verify")
    assert without.code == 2
    assert 'needs the plugin "counter"' in without.err


def test_a_changed_plugin_is_warned_of_and_fails_to_verify(study, tmp_path):
    changed = write_plugin(tmp_path, COUNTER.replace("* dt", "* dt * 1.5"))
    ran = drillbay("replay", study[0], "--plugin", changed, "--verify")
    assert ran.code == 1
    assert 'recorded with "counter" 1' in ran.err


def test_exports_carry_the_study_as_text_and_need_no_plugin(study, tmp_path):
    path, _, result = study
    for format in ("csv", "input"):
        assert drillbay("export", path, "--format", format, "-o", tmp_path / format).code == 0
    with (tmp_path / "csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    labels = {(row["participant"], row["condition"], row["plugins"]) for row in rows}
    assert labels == {("'=P01", "with counter", "counter")}
    assert float(rows[0]["counter.total"]) == result["measures"]["counter.total"]
    first = json.loads((tmp_path / "input").read_text("utf-8").splitlines()[0])["attempt"]
    assert {key: first[key] for key in STUDY} == STUDY


def test_the_tables_agree_with_the_run_and_with_each_other(study):
    attempt, result = db.read_attempt(study[0]), study[2]
    assert attempt.tables == ("events", "inputs", "poses", "Tally")
    assert attempt.result["state_hash"] == result["state_hash"]
    events, inputs, poses, tally = tables = [attempt.table(name) for name in attempt.tables]
    for table in tables:
        assert len({len(column) for column in table.values()}) == 1
        assert {key: set(table[key]) for key in STUDY} == {k: {v} for k, v in STUDY.items()}
    assert events["type"].tolist() == [event["type"] for event in result["events"]]
    assert inputs["head.position.y"][0] == pytest.approx(0.7)
    assert {"rig.position.x", "left.aim.orientation.w", "head.valid", "command"} <= inputs.keys()
    assert len(inputs["t"]) == result["ticks"]
    assert tally["total"] == pytest.approx(2.0 * tally["t"])
    assert set(tally["id"]) == {"block"}
    block = poses["id"] == "block"
    assert np.ptp(poses["x"][block]) > 0.15
    assert tally["place.x"][1:] == pytest.approx(poses["x"][block][1:], abs=1e-5)


def test_an_unknown_table_and_a_file_that_is_no_attempt_are_refused(study):
    with pytest.raises(db.DrillbayError, match="inputs"):
        db.read_attempt(study[0]).table("input")
    with pytest.raises(db.DrillbayError, match=r"plugin\.py"):
        db.read_attempt(study[1])


def test_format_1_reads_as_a_study_with_no_labels():
    attempt = db.read_attempt(SAMPLES / "format-1.attempt")
    assert (attempt.result["participant"], attempt.result["plugins"]) == ("", [])
    assert len(attempt.table("inputs")["t"]) == attempt.result["ticks"]


def test_format_2_opens_whole():
    attempt = db.read_attempt(SAMPLES / "format-2.attempt")
    assert (attempt.result["participant"], attempt.result["condition"]) == ("P01", "counted")
    assert [stamp["name"] for stamp in attempt.result["plugins"]] == ["counter"]
    assert attempt.result["outcome"] == "passed"
    tally = attempt.table("Tally")
    assert tally["total"] == pytest.approx(tally["t"])
    assert tally["total"][-1] == attempt.result["measures"]["counter.total"]
    assert "snapped" in attempt.table("events")["type"]


def test_a_bake_refuses_a_pack_that_needs_a_plugin(tmp_path):
    ran = drillbay("bake", "lunar", "--set", 'plugins={"counter": {}}', "-o", tmp_path / "a.bake")
    assert ran.code == 2
    assert "plugin" in ran.err
