"""Writing an attempt as it happens."""

import errno
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import numpy as np
import pytest

from drillbay.components.input import Input
from drillbay.records import store
from drillbay.records.attempt import read_attempt
from drillbay.records.format import Header
from drillbay.records.recorder import Recorder
from drillbay.sim.simulation import Simulation
from tests.support.command_line import COMMAND, drillbay
from tests.support.small_pack import small_pack, write_small

# The real command, which prints the tick that it has reached and then dies as by `kill -9`.
KILLED_AT = """
import os, signal, sys
from drillbay.app.cli import main
from drillbay.sim.simulation import Simulation
tick = Simulation.tick
def fatal_tick(sim, given):
    tick(sim, given)
    if sim.ticks == int(sys.argv[1]):
        os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
Simulation.tick = fatal_tick
main(sys.argv[2:])
"""


def recording(path, **options):
    sim = Simulation(small_pack())
    return sim, Recorder(path, Header("small", sim.pack.source), sim, **options)


def advance(sim, recorder, ticks):
    for _ in range(ticks):
        sim.tick(Input())
        recorder.capture()


def test_an_attempt_holds_its_settings_and_is_one_file(tmp_path):
    pack, path = write_small(tmp_path), tmp_path / "kept" / "a.attempt"
    path.parent.mkdir()
    ran = drillbay(
        *(
            "run",
            pack,
            "--headless",
            "--autopilot",
            "--record",
            path,
            "--json",
            "--seed",
            2**63 - 1,
        ),
        *("--lang", "ar", "--trainee", "ليلى", "--difficulty", "assessment"),
        *("--set", "scoring.pass=10"),
    )
    attempt = read_attempt(path)
    header = attempt.header
    assert list(path.parent.iterdir()) == [path]
    assert (header.seed, header.language, header.trainee) == (2**63 - 1, "ar", "ليلى")
    assert (header.difficulty, header.marks) == ("assessment", ("autopilot",))
    assert header.source.text == pack.read_text("utf-8")
    assert header.source.overrides == ("scoring.pass=10",)
    assert [event.as_dict() for _, event in attempt.events] == ran.json["events"]
    assert attempt.result.items() <= ran.json.items()
    assert sorted(attempt.checkpoints) == list(range(240, attempt.ticks + 1, 240))
    assert [tick for tick, _ in attempt.samples()] == [*range(0, attempt.ticks, 8), attempt.ticks]


@pytest.mark.parametrize("tick", [1199, 1320])  # a batch all but full, and one just handed over
def test_after_kill_9_an_attempt_lacks_at_most_a_second_and_verifies(tmp_path, tick):
    path = tmp_path / "killed.attempt"
    words = ["run", "loto", "--headless", "--autopilot", "--record", path]
    ended = subprocess.run(
        [sys.executable, "-c", KILLED_AT, str(tick), *words], capture_output=True
    )
    assert ended.returncode not in (0, 1), ended.stderr
    replayed = drillbay("replay", path, "--verify", "--json")
    assert (replayed.code, replayed.json["verified"], replayed.json["cut_short"]) == (0, True, True)
    assert tick - 240 <= replayed.json["ticks"] <= tick
    assert len(read_attempt(path).checkpoints) >= 4


def test_another_process_reads_it_while_it_is_written_and_after_a_kill(tmp_path):
    path = tmp_path / "live.attempt"
    words = ["run", write_small(tmp_path), "--headless", "--seconds", "86400", "--record", path]
    with subprocess.Popen([*COMMAND, *words], stderr=subprocess.DEVNULL) as run:
        try:
            seen = [0]
            while len(set(seen)) < 5 and run.poll() is None:
                if path.exists() and path.stat().st_size > 20_000:
                    seen.append(read_attempt(path).ticks)
                threading.Event().wait(0.02)
        finally:
            run.kill()
    assert seen == sorted(seen)
    assert read_attempt(path).ticks >= seen[-1] > 0


def test_a_batch_that_a_crash_left_half_written_is_undone(recorded):
    whole = read_attempt(recorded)
    crash = (
        "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1]);"
        "db.execute('PRAGMA cache_size = 1');"
        "db.execute('UPDATE inputs SET data = zeroblob(99999)');"
        "os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", crash, recorded], check=True)
    assert recorded.with_name(f"{recorded.name}-journal").exists()
    assert read_attempt(recorded) == whole


def test_in_real_time_no_tick_waits_for_the_disk(tmp_path):
    path = tmp_path / "a.attempt"
    sim, recorder = recording(path, real_time=True)
    with closing(sqlite3.connect(path, 10.0)) as other:
        other.execute("BEGIN EXCLUSIVE")
        advance(sim, recorder, 1000)
        assert other.execute("SELECT count(*) FROM inputs").fetchone() == (0,)
    recorder.close()
    assert recorder.failure is None
    assert read_attempt(path).ticks == 1000


def test_ten_minutes_with_noisy_controllers_take_under_10_mb(tmp_path):
    path = tmp_path / "long.attempt"
    sim, recorder = recording(path, real_time=False)
    random, given = np.random.default_rng(3), Input()
    given.head.position, given.head_valid = (0.0, 0.7, 0.55), True
    given.left.place(((-0.3, 0.3, 0.3), (0.0, 0.0, 0.0, 1.0)))
    given.right.place(((0.1, 0.02, 0.2), (0.0, 0.0, 0.0, 1.0)))
    given.right.squeeze = 0.95
    rest, noisy = given.values.copy(), Input()
    noisy.values[:] = 0.0
    # Fresh noise at every tick, of 0.5 mm and 0.1 degree: several times a real tracker's.
    for pose in (noisy.head, *(p for hand in noisy.hands for p in (hand.grip, hand.aim))):
        pose.values[:] = (5e-4,) * 3 + (1e-3,) * 4
    for hand in noisy.hands:
        hand.squeeze = hand.trigger = hand.stick = 2e-3
    columns = np.flatnonzero(noisy.values)
    for second in range(600):
        times = second + np.arange(240)[:, None] / 240
        sway = 80.0 * (1.0 - np.cos(2.0 * times))
        rows = np.tile(rest, (240, 1))
        rows[:, columns] += noisy.values[columns] * (sway + random.normal(size=(240, len(columns))))
        for row in rows:
            given.values[:] = row
            sim.tick(given)
            recorder.capture()
    recorder.close()
    assert sim.summary()["objects"]["block"]["state"] == "held"
    assert read_attempt(path).ticks == 144_000
    assert path.stat().st_size < 10_000_000


def test_a_full_disk_is_a_clear_error_and_keeps_what_was_written(tmp_path, monkeypatch):
    begin = store.Store._begin

    def begin_on_a_small_disk(self, *arguments):
        begin(self, *arguments)
        pages = self._db.execute("PRAGMA page_count").fetchone()[0]
        self._db.execute(f"PRAGMA max_page_count = {pages + 8}")

    monkeypatch.setattr(store.Store, "_begin", begin_on_a_small_disk)
    path = tmp_path / "a.attempt"
    ran = drillbay("run", "loto", "--headless", "--autopilot", "--record", path, "--json")
    assert (ran.code, ran.json["outcome"]) == (2, "incomplete")
    assert all(part in ran.json["error"] for part in (str(path), "disk is full", "Free some space"))
    assert drillbay("replay", path, "--verify", "--json").json["ticks"] > 0


def test_a_disk_that_is_full_from_the_start_leaves_no_file(tmp_path, monkeypatch):
    def refuse(*arguments, **options):
        raise sqlite3.OperationalError(errno.errorcode[errno.ENOSPC])

    monkeypatch.setattr(store.Store, "_add_facts", refuse)
    ran = drillbay("run", "loto", "--headless", "--record", tmp_path / "a.attempt")
    assert (ran.code, list(tmp_path.glob("a.*"))) == (2, [])
    assert "cannot be written" in ran.err


def test_a_fault_within_a_tick_leaves_an_attempt_that_verifies_up_to_it(tmp_path, monkeypatch):
    path, tick = tmp_path / "a.attempt", Simulation.tick

    def faulty_tick(sim, given):
        tick(sim, given)
        assert sim.ticks != 300

    with monkeypatch.context() as patch:
        patch.setattr(Simulation, "tick", faulty_tick)
        assert drillbay("run", "loto", "--headless", "--record", path).code == 70
    replayed = drillbay("replay", path, "--verify", "--json").json
    assert (replayed["verified"], replayed["cut_short"], replayed["ticks"]) == (True, True, 299)


def test_an_existing_attempt_is_never_overwritten(recorded):
    before = recorded.read_bytes()
    ran = drillbay("run", "loto", "--headless", "--record", recorded)
    assert (ran.code, recorded.read_bytes()) == (2, before)
    assert "already exists" in ran.err
