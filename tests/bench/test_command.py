"""`drillbay bench` with no display."""

import json
import sqlite3
import subprocess
import sys
import tracemalloc
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import pytest
from PIL import Image

from drillbay.app.arguments import parse
from drillbay.app.bench import new_process, stages
from drillbay.app.bench.saved import read_saved
from drillbay.app.bench.scenes import GENERATED
from drillbay.app.bench.workload import subject_of, workload_of
from drillbay.app.timing import stage
from drillbay.components.input import INPUT_SIZE
from tests.support.command_line import drillbay

SAMPLE = Path(__file__).parent / "files" / "format-1.json"
BRIEF = ("bench", "bodies", "--size", 3, "--seconds", 0.1, "--repeats", 3)
COUNTER = """
import drillbay as db

plugin = db.Plugin("counter")


@plugin.system("after_physics")
def count(world, dt):
    world.emit("counted")
"""


def rewritten(path, change):
    data = json.loads(path.read_text())
    change(data)
    path.write_text(json.dumps(data))
    return path


@pytest.fixture
def attempt(small, tmp_path):
    words = ("--headless", "--seed", 5, "--difficulty", "assessment", "--json")
    return drillbay("run", small, *words, "--record", tmp_path / "a.attempt").json


def test_the_list_says_what_each_scenes_size_counts():
    scenes = drillbay("bench", "--list", "--json").json["scenes"]
    assert {s["name"]: s["counts"] for s in scenes} == {n: s.counts for n, s in GENERATED.items()}
    assert "particles" in drillbay("bench", "--list").out


def test_without_opengl_it_says_what_it_left_out(no_gl, small):
    ran = drillbay("bench", small, "--seconds", 0.5)
    assert ran.code == 0
    assert "120 ticks, 5 runs" in ran.out
    assert "times real time" in ran.out
    assert "frame preparation, draw calls and the first frame: OpenGL 4.5 is not" in ran.out


def test_the_seed_changes_a_scenes_hash_and_the_rate_does_not(no_gl):
    usual, faster, seeded = (
        drillbay(*BRIEF, "--json", *words).json for words in ((), ("--hz", 240), ("--seed", 1))
    )
    assert usual["state_hash"] == faster["state_hash"] != seeded["state_hash"]
    assert (usual["ticks"], usual["frames"], faster["frames"]) == (24, 3 * 9, 3 * 24)
    assert faster["budgets"]["240"]["max_share"] == pytest.approx(
        faster["frame"]["max_us"] * 240e-6, abs=1e-4
    )
    assert (usual["repeatable"], usual["record"], usual["missed_frames"]) == (True, None, None)


def test_an_attempt_is_played_as_recorded_and_its_hash_is_checked(no_gl, attempt):
    words = ("bench", attempt["attempt"], "--repeats", 1)
    whole = drillbay(*words, "--seconds", 999, "--json").json
    assert (whole["state_hash"], whole["workload"]["seed"]) == (attempt["state_hash"], 5)
    assert (whole["record"]["matches"], whole["record"]["tick"]) == (True, attempt["ticks"])
    assert "which matches the record at tick 240" in drillbay(*words, "--seconds", 1.1).out
    assert "the record has none so early" in drillbay(*words, "--seconds", 0.1).out
    with closing(sqlite3.connect(attempt["attempt"])) as db, db:
        db.execute("UPDATE checkpoints SET state_hash = 'other'")
    assert "DIFFERS from the record" in drillbay(*words, "--seconds", 1).out
    assert "Leave out --size and --seed" in drillbay(*words, "--seed", 0).err


@pytest.fixture
def counter(tmp_path):
    path = tmp_path / "counter.py"
    path.write_text(COUNTER)
    return path


def test_a_plugins_system_is_profiled_by_its_name_and_its_state_is_hashed(no_gl, counter, tmp_path):
    trace, saved = tmp_path / "trace.json", tmp_path / "without.json"
    without = drillbay(*BRIEF, "--save", saved, "--json").json
    plugged = drillbay(*BRIEF, "--plugin", counter, "--trace", trace, "--json").json
    assert [name for name in plugged["systems"] if name not in without["systems"]] == [
        "counter.count"
    ]
    assert plugged["state_hash"] != without["state_hash"]
    names = [event["name"] for event in json.loads(trace.read_text())["traceEvents"]]
    assert names.count("counter.count") == plugged["ticks"]
    refused = drillbay(*BRIEF, "--plugin", counter, "--compare", saved)
    assert (refused.code, "plugins was not set and is now counter" in refused.err) == (2, True)


def test_an_attempt_is_timed_only_with_the_plugin_that_it_needs(no_gl, small, counter, tmp_path):
    path = tmp_path / "plugged.attempt"
    drillbay("run", small, "--headless", "--seconds", 0.2, "--plugin", counter, "--record", path)
    refused = drillbay("bench", path)
    assert (refused.code, 'needs the plugin "counter"' in refused.err) == (2, True)
    said = drillbay("bench", path, "--repeats", 1, "--plugin", counter).out
    assert "counter.count" in said
    assert "which matches the record" in said


def test_a_long_attempts_inputs_are_never_all_in_memory(small, tmp_path):
    path = tmp_path / "long.attempt"
    drillbay("run", small, "--headless", "--seconds", 15, "--record", path)
    scene = subject_of(parse(["bench", str(path)])).scene
    tracemalloc.start()
    try:
        ticks = sum(1 for _ in workload_of(scene).inputs())
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert ticks == 3600
    assert peak < ticks * INPUT_SIZE * 8 / 4


@pytest.mark.parametrize(("factor", "code"), [(1e-4, 1), (1e4, 0)])
def test_it_exits_1_only_against_a_run_that_was_faster(no_gl, tmp_path, factor, code):
    def scale(data):
        data["runs"] = {name: [factor * 20.0] * 3 for name in data["runs"]}

    path = tmp_path / "before.json"
    printed = drillbay(*BRIEF, "--save", path, "--json").json
    assert json.loads(path.read_text()) == printed
    ran = drillbay(*BRIEF, "--compare", rewritten(path, scale))
    assert (ran.code, "SLOWER" in ran.out, "beyond noise" in ran.err) == (code, code, code)


def test_other_work_is_refused_before_anything_is_timed(no_gl, tmp_path):
    path = tmp_path / "before.json"
    path.write_text(drillbay(*BRIEF, "--json").out, encoding="utf-16")  # as PowerShell's > does
    ran = drillbay(*BRIEF, "--hz", 72, "--size", 4, "--compare", path)
    assert (ran.code, "Timing" in ran.err) == (2, False)
    assert "size was 3 and is now 4; hz was 90 and is now 72" in ran.err


def test_format_1_is_still_read():
    saved = read_saved(SAMPLE)
    assert (saved.work["scene"], saved.work["size"], saved.work["hz"]) == ("bodies", 3, 90)
    assert saved.runs == json.loads(SAMPLE.read_text())["runs"]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda data: data.clear(), "this is not a saved run"),
        (lambda data: data.update(bench_format=2), "Upgrade drillbay"),
        (lambda data: data.update(repeats=1), "--repeats 3 or more"),
        (lambda data: data.pop("runs"), "runs: missing"),
        (lambda data: data.update(runs={}), "runs.tick.p50_us: missing"),
        (lambda data: data.update(yardstick_us=[5]), "at least 3 times"),
        (lambda data: data.update(yardstick_us=[1, 0, "x"]), "yardstick_us[1]: 0 is out of range"),
    ],
)
def test_an_unusable_saved_run_is_named_with_its_mend(tmp_path, change, said):
    path = tmp_path / "before.json"
    path.write_bytes(SAMPLE.read_bytes())
    ran = drillbay(*BRIEF, "--compare", rewritten(path, change))
    assert (ran.code, said in ran.err, "before.json" in ran.err) == (2, True, True), ran.err


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (("bodis",), 'Did you mean "bodies"?'),
        (("none.attempt",), "there is no such file"),
        (("bodies", "--plot", "a.gif"), ".png, .svg or .pdf"),
        (("bodies", "--plot", "a.png"), 'pip install "drillbay[plot]"'),
        (("bodies", "--trace", "no/a.json"), "there is no folder"),
        (("bodies", "--trace", "a.json", "--save", "a.json"), "also uses that file"),
        (("bodies", "--save", "a.json", "--compare", "a.json"), "also uses that file"),
        (("bodies", "--save", "a.json", "--repeats", 2), "Give 3 or more"),
        (("small.json", "--save", "small.json"), "this is a pack"),
    ],
)
def test_a_mistake_is_found_before_anything_is_timed(small, monkeypatch, words, said):
    monkeypatch.chdir(small.parent)
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    ran = drillbay("bench", *words)
    assert (ran.code, said in ran.err, "Timing" in ran.err) == (2, True, False), ran.err


def test_a_cold_compile_has_an_empty_cache_that_is_then_removed(no_gl, monkeypatch):
    caches, start = [], subprocess.Popen

    def pretend(command, **options):
        caches.append(Path(options["env"]["DRILLBAY_CACHE"]))
        assert list(caches[0].iterdir()) == []
        answer = "import sys; sys.stdin.buffer.read(); print('drillbay: done 81.5')"
        return start([sys.executable, "-c", answer], **options)

    monkeypatch.setattr(new_process.subprocess, "Popen", pretend)
    assert drillbay(*BRIEF, "--cold", "--json").json["kernels"]["cold_s"] == 81.5
    assert not caches[0].exists()


def test_on_a_gpu_every_frame_is_drawn_timed_traced_and_plotted(gl, brisk, tmp_path, monkeypatch):
    for module in (stage, stages):
        monkeypatch.setattr(module, "is_software", lambda renderer: False)
    trace, plot = tmp_path / "trace.json", tmp_path / "plot.png"
    words = ("--seconds", 0.05, "--repeats", 1, "--hz", 40, "--render-scale", 0.1, "--msaa", 1)
    timed = drillbay(*BRIEF, *words, "--trace", trace, "--plot", plot, "--json").json
    gl.__enter__()  # The fixture releases the current context.
    assert [timed["picture"][key] for key in ("eyes", "width", "height")] == [2, 206, 221]
    assert timed["gpu_time"]["p50_us"] > 0

    events = json.loads(trace.read_text())["traceEvents"]
    slices = [event for event in events if event["ph"] == "X" and event["tid"] == 1]
    open_slices, paths = [], []
    for event in sorted(slices, key=lambda event: (event["ts"], -event["dur"])):
        start = round(1000 * event["ts"])
        end = start + round(1000 * event["dur"])
        open_slices = [each for each in open_slices if each[1] > start]
        open_slices.append((event["name"], end))
        assert all(outer[1] >= inner[1] for outer, inner in pairwise(open_slices))
        paths.append("/".join(name for name, _ in open_slices))
    tick = ["frame/tick", *(f"frame/tick/{name}" for name in timed["systems"]), "frame/recording"]
    frame = ["waiting", "frame", "frame/cards", *tick * 6, "frame/preparation", "frame/drawing"]
    assert paths == frame * 2
    counters = [event["name"] for event in events if event["ph"] == "C"]
    assert counters.count("GPU ms") == counters.count("draw calls") == 2
    with Image.open(plot) as picture:
        assert (0, 0x72, 0xB2) in {color for _, color in picture.convert("RGB").getcolors(1 << 24)}
