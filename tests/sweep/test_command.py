import csv
import os
import shutil
import signal
import socket
import subprocess
import time
from pathlib import Path

import pytest

from drillbay.app.sweep.journal import Journal
from tests.support.command_line import COMMAND, drillbay
from tests.support.gl import require
from tests.support.research import COUNTER, write_plugin

SAMPLE = Path(__file__).parent / "files" / "format-1.csv.runs"
FAULTY = """
import os
plugin = db.Plugin("faulty", settings={"how": "none"})

@plugin.system("after_physics")
def fail(world, dt):
    if world.settings["how"] == "die":
        os._exit(9)
    if world.settings["how"] == "raise":
        raise ValueError("on purpose")
"""
GATED = """
import os, time
plugin = db.Plugin("gated")

@plugin.setup
def hold(world):
    while world.seed >= 2 and "SWEEP_TEST_GATE" in os.environ:
        time.sleep(0.05)
"""


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_each_row_is_what_run_gives_and_a_wider_sweep_does_only_the_rest(pack, tmp_path):
    out, plugin = tmp_path / "t.csv", ("--plugin", write_plugin(tmp_path, COUNTER))
    words = "sweep", pack, "-o", out, "--json", "--condition", "=A", *plugin, "--workers", 2
    words += "--column", "objects.block.position", "--vary"
    ran = drillbay(*words, "objects.block.mass=0.1,0.4", "--seeds", "3")
    assert (ran.code, ran.json["runs"], ran.json["failed"]) == (0, 2, 0)
    assert "2/2" in ran.err
    wider = drillbay(*words, "objects.block.mass=0.1,0.4", "--seeds", "3-4").json
    assert (wider["runs"], wider["resumed"]) == (4, 2)
    rows = table(out)
    assert [(row["objects.block.mass"], row["seed"]) for row in rows] == [
        (mass, seed) for mass in ("0.1", "0.4") for seed in "34"
    ]
    for row in rows:
        same = "--seed", row["seed"], "--set", f"objects.block.mass={row['objects.block.mass']}"
        result = drillbay("run", pack, "--headless", "--json", *plugin, *same).json
        assert row["state_hash"] == result["state_hash"]
        assert float(row["counter.total"]) == result["measures"]["counter.total"]
        assert float(row["objects.block.position.0"]) == result["objects"]["block"]["position"][0]
        assert (row["condition"], row["steps_passed"]) == ("'=A", "2")


def test_a_failed_run_is_a_row(pack, tmp_path):
    out, plugin = tmp_path / "t.csv", write_plugin(tmp_path, FAULTY)
    varied = "--vary", "objects.block.mass=0.1,500,-1", "--vary", "plugins.faulty.how=raise,none"
    assert drillbay("sweep", pack, "-o", out, "--plugin", plugin, *varied, "--workers", 1).code == 0
    rows = table(out)
    assert [row["status"] for row in rows] == ["error", "ok", "error", "stuck", "error", "error"]
    assert "on purpose" in rows[0]["error"]
    assert "place" in rows[3]["error"]
    assert "mass" in rows[5]["error"]
    assert [row["status"] for row in Journal(out).rows.values()] == ["ok", "stuck"]


def test_a_process_that_dies_costs_only_its_run_and_is_tried_again(pack, tmp_path):
    out, plugin = tmp_path / "t.csv", write_plugin(tmp_path, FAULTY)
    words = "--plugin", plugin, "--vary", "plugins.faulty.how=die,none", "--workers", 1, "--json"
    rows = drillbay("sweep", pack, "-o", out, "--seconds", 0.1, *words).json["rows"]
    assert [row["status"] for row in rows] == ["crashed", "ok"]
    assert "code 9" in rows[0]["error"]
    assert [row["status"] for row in Journal(out).rows.values()] == ["ok"]


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send one process a Ctrl-C")
@pytest.mark.parametrize(("stop", "code"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_it_resumes_after_an_interruption(pack, tmp_path, stop, code):
    out, plugin = tmp_path / "t.csv", write_plugin(tmp_path, GATED)
    words = "sweep", pack, "-o", out, "--plugin", plugin, "--seeds", "0-3", "--seconds", 0.1
    command, gated = [*COMMAND, *map(str, words), "--workers=1"], {"SWEEP_TEST_GATE": "shut"}
    with subprocess.Popen(command, env=os.environ | gated, stderr=subprocess.DEVNULL) as process:
        while len(Journal(out).rows) < 2 and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(getattr(signal, stop))
    assert process.returncode == code
    with Journal(out).path.open("a") as journal:
        journal.write('{"key": "cut sh')
    again = drillbay(*words, "--workers=1", "--json").json
    assert (again["resumed"], again["failed"]) == (2, 0)
    assert [row["seed"] for row in table(out)] == list("0123")
    assert len(Journal(out).rows) == 4


def test_a_changed_pack_is_run_again(pack, tmp_path):
    words = "sweep", pack, "-o", tmp_path / "t.csv", "--seconds", 0.1, "--json"
    assert [drillbay(*words).json["resumed"] for _ in range(2)] == [0, 1]
    pack.write_text(pack.read_text("utf-8").replace('"mass": 0.1', '"mass": 0.2'), "utf-8")
    assert drillbay(*words).json["resumed"] == 0
    assert drillbay(*words, "--fresh").json["resumed"] == 0
    assert len(Journal(tmp_path / "t.csv").rows) == 1


def test_a_dask_cluster_gives_the_table_of_local_processes(pack, tmp_path):
    try:
        from distributed import LocalCluster
    except ImportError:
        require(False, "Dask is not installed")
    words = "sweep", pack, "--plugin", write_plugin(tmp_path, COUNTER), "--seeds", "0-1"
    words += "--vary", "objects.block.mass=0.1,0.3,-1"
    assert drillbay(*words, "-o", tmp_path / "local.csv", "--workers", 1).code == 0
    size = {"n_workers": 2, "threads_per_worker": 2, "local_directory": tmp_path / "dask"}
    with LocalCluster(host="127.0.0.1", dashboard_address="127.0.0.1:0", **size) as cluster:
        ran = drillbay(*words, "-o", tmp_path / "dask.csv", "--dask", cluster.scheduler_address)
    assert ran.code == 0, ran.err
    rows = table(tmp_path / "dask.csv")
    assert rows == table(tmp_path / "local.csv")
    assert len({row["state_hash"] for row in rows if row["status"] == "ok"}) == 4


def test_a_scheduler_that_does_not_answer_exits_3(pack, tmp_path, monkeypatch):
    monkeypatch.setattr("drillbay.app.sweep.cluster._PATIENCE", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        ran = drillbay("sweep", pack, "-o", tmp_path / "t.csv", "--dask", address)
    assert ran.code == 3
    assert "no Dask scheduler answers" in ran.err


def test_a_key_that_no_run_could_load_exits_2(pack, tmp_path):
    ran = drillbay("sweep", pack, "-o", tmp_path / "t.csv", "--vary", "objects.blok.mass=1,2")
    assert ran.code == 2
    assert "blok" in ran.err
    assert not (tmp_path / "t.csv").exists()


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("t.csv", "my notes", "Give -o a new name"),
        ("t.csv.runs", "my notes", "not a sweep's list"),
        ("t.csv.runs", '{"drillbay_sweep": 99}', "Upgrade drillbay"),
    ],
)
def test_a_file_that_is_not_its_own_is_left_alone(pack, tmp_path, name, content, said):
    (tmp_path / name).write_text(content)
    ran = drillbay("sweep", pack, "-o", tmp_path / "t.csv")
    assert ran.code == 2
    assert said in ran.err
    assert (tmp_path / name).read_text() == content


def test_format_1_opens_whole(tmp_path):
    shutil.copy(SAMPLE, tmp_path / "t.csv.runs")
    rows = list(Journal(tmp_path / "t.csv").rows.values())
    assert [(row["status"], row["score"]) for row in rows] == [("ok", 100), ("ok", 100)]
