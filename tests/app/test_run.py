"""`drillbay run` and `check` with no display."""

import json
import signal
import subprocess
import sys

import pytest

from drillbay.formats.loading import builtin_packs
from drillbay.records.attempt import read_attempt
from tests.support.command_line import COMMAND, NO_DEVICES, drillbay, drillbay_process
from tests.support.small_pack import SMALL, write_small

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can hide its desktop")

# 100 N m is far more than two hands can put on a lever of 0.2 m.
SEIZED = {
    "objects": [
        {
            "id": "lever",
            "label": "Lever",
            "position": [0, 0.2, 0],
            "parts": [{"type": "box", "size": [0.2, 0.01, 0.02], "position": [0.1, 0, 0]}],
            "hinge": {"axis": [0, -1, 0], "limits": [0, 1.5], "torque": [100]},
        }
    ],
    "zones": [],
    "steps": [
        {
            "id": "shut",
            "title": "Shut it",
            "instruction": "Pull the lever.",
            "goal": {"type": "rotate", "target": "lever", "angle": 1.5, "tolerance": 0.05},
        }
    ],
}


def write_keyframes(folder, *keyframes):
    path = folder / "keys.jsonl"
    path.write_text("\n".join(map(json.dumps, keyframes)))
    return path


def test_the_drill_has_one_result_at_every_rate_and_a_replay_reproduces_it(tmp_path):
    attempt, words = (
        tmp_path / "loto.attempt",
        ("run", "loto", "--headless", "--autopilot", "--json"),
    )
    first = drillbay_process(*words, "--hz", 72, "--record", attempt)
    assert (first.code, first.json["outcome"], first.json["autopilot"]) == (0, "passed", True)
    assert first.err.count(" passed ") == 7
    for hz in (90, 120, 240):
        assert drillbay(*words, "--hz", hz).json == {**first.json, "attempt": None}
    replayed = drillbay_process("replay", attempt, "--verify", "--json")
    assert (replayed.code, replayed.json) == (
        0,
        first.json | {"verified": True, "cut_short": False},
    )


@pytest.mark.parametrize("hz", [1, 59.94, 72, 1000])
def test_a_run_ends_on_the_same_tick_at_any_rate(small, tmp_path, hz):
    keyframes = write_keyframes(tmp_path, {"t": 0}, {"t": 0.505})
    for words, ticks in [
        (["--seconds", 0.505], 121),
        (["--seconds", 0], 0),
        (["--seconds", 0.505, "--autopilot"], 121),
        (["--input", keyframes], 122),  # the tick that reaches the last keyframe
        (["--input", keyframes, "--seconds", 9], 122),
    ]:
        ran = drillbay("run", small, "--headless", "--hz", hz, "--json", *words)
        assert (ran.code, ran.json["outcome"], ran.json["ticks"]) == (0, "incomplete", ticks)


def test_with_seconds_the_trainee_is_idle_and_with_nothing_the_autopilot_plays(small, data_folder):
    idle = drillbay("run", small, "--headless", "--seconds", 3, "--json").json
    assert (idle["events"], idle["score"], idle["autopilot"]) == ([], None, False)
    played = drillbay("run", small, "--headless")
    assert played.out.startswith("small: passed, score 100, on autopilot\n")
    assert not data_folder.exists()


@on_linux
def test_with_no_flag_and_no_device_it_says_why_the_autopilot_plays(small):
    ran = drillbay_process("run", small, "--json", **NO_DEVICES)
    assert (ran.code, ran.json["outcome"], ran.json["display"]) == (0, "passed", "headless")
    for said in ("Not using a headset. ", "Not using a window. ", "The autopilot plays"):
        assert said in ran.err


@on_linux
@pytest.mark.parametrize("flag", ["--vr", "--desktop"])
def test_an_explicit_display_never_falls_back(small, tmp_path, flag):
    attempt = tmp_path / "a.attempt"
    ran = drillbay_process("run", small, flag, "--json", "--record", attempt, **NO_DEVICES)
    assert (ran.code, list(ran.json)) == (3, ["error"])
    assert not attempt.exists()


def test_a_failure_is_logged_as_measured_against_required_and_is_no_error(tmp_path):
    lever = {**SEIZED["objects"][0], "hinge": {"axis": [0, -1, 0], "torque": [0.1]}}
    keyframes = write_keyframes(
        tmp_path,
        {"t": 0, "right": {"position": [0.18, 0.2, 0]}},
        {"t": 0.2, "right": {"squeeze": 1}},
        {"t": 0.5},
        {"t": 1.0, "right": {"position": [0.158, 0.2, 0.086]}},  # half a radian round
        {"t": 1.5, "right": {"squeeze": 0}},
        {"t": 2.0},
    )
    pack = write_small(tmp_path, **{**SEIZED, "objects": [lever]})
    ran = drillbay("run", pack, "--headless", "--input", keyframes, "--json")
    (failed,) = (event for event in ran.json["events"] if event["type"] == "stepFailed")
    assert ran.code == 0
    assert f"measured {failed['measured']:.4g} rad, required 1.5 +/- 0.05 rad" in ran.err


def test_a_stuck_autopilot_is_exit_1_and_names_the_step(tmp_path):
    pack = write_small(tmp_path, **SEIZED)
    ran = drillbay("run", pack, "--headless", "--autopilot", "--json")
    assert (ran.code, ran.json["outcome"], ran.json["stuck"]["step"]) == (1, "incomplete", "shut")
    assert f'step "shut": {ran.json["stuck"]["reason"]}' in ran.err
    assert drillbay("check", pack).code == 0
    checked = drillbay("check", pack, "--play", "--json")
    assert (checked.code, checked.json["files"][0]["ok"]) == (1, False)


def test_check_play_fails_a_pack_that_can_be_finished_but_not_passed(tmp_path):
    steps = [{**step, "timeTargetSec": 0.1} for step in SMALL["steps"]]
    pack = write_small(tmp_path, steps=steps, scoring={"pass": 99})
    assert drillbay("run", pack, "--headless").code == 0
    ran = drillbay("check", pack, "--play", "--json")
    assert (ran.code, ran.json["files"][0]["play"]["outcome"]) == (1, "failed")
    assert "pass mark of 99 (time" in ran.json["error"]


def test_check_reports_every_file(small, tmp_path):
    broken = tmp_path / "broken.json"
    broken.write_text(small.read_text("utf-8").replace('"zone": "tray"', '"zone": "trey"'), "utf-8")
    ran = drillbay("check", broken, tmp_path / "absent.json", small, "--play", "--json")
    bad, absent, good = ran.json["files"]
    assert (ran.code, bad["ok"], absent["ok"], good["ok"]) == (2, False, False, True)
    assert good["play"]["outcome"] == "passed"
    (problem,) = (problem for problem in bad["problems"] if problem["severity"] == "error")
    assert "steps[0].goal.zone" in problem["where"]
    assert '"tray"' in problem["message"]


def test_list_names_the_built_in_packs_and_each_one_checks():
    listed = [pack["name"] for pack in drillbay("list", "--json").json["packs"]]
    assert listed == list(builtin_packs())
    packs, variants = drillbay("list").out.split("\n\nVariants:\n")
    assert [line.split()[0] for line in packs.splitlines()] == listed
    assert variants.split()[0] == "lunar/late-close"
    assert drillbay("check", *listed, "lunar/late-close").code == 0


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send a process these signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_a_run_cleanly_with_its_result(small, tmp_path, number):
    attempt = tmp_path / "a.attempt"
    keyframes = write_keyframes(
        tmp_path,
        {"t": 0, "right": {"position": [0.3, 0.1, 0.25]}},
        {"t": 0.5, "right": {"position": [0.3, 0.02, 0.25]}},  # the bell, out of turn
        {"t": 86_400},
    )
    words = ["run", small, "--headless", "--input", keyframes, "--record", attempt, "--json"]
    with subprocess.Popen(
        [*COMMAND, *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as run:
        try:
            assert any(b"sequence error" in line for line in run.stderr)
            run.send_signal(number)
            run.send_signal(number)  # as `timeout` does
            result = json.loads(run.stdout.read())
            assert run.wait() == 0
        finally:
            run.kill()
    assert read_attempt(attempt).result["state_hash"] == result["state_hash"]
    assert drillbay("replay", attempt, "--verify").code == 0


def test_nothing_compiles_during_play(tmp_path):
    script = (
        "import sys\n"
        "from numba.core import event\n"
        "from drillbay.app import cli, loop\n"
        "run = loop.FrameLoop.run\n"
        "def watched(self):\n"
        "    with event.install_recorder('numba:compiler_lock') as compiled:\n"
        "        run(self)\n"
        "    assert not compiled.buffer, 'a kernel was compiled or loaded'\n"
        "    print('played')\n"
        "loop.FrameLoop.run = watched\n"
        "sys.exit(cli.main(sys.argv[1:]))"
    )
    words = ["run", "loto", "--headless", "--autopilot", "--record", tmp_path / "a.attempt"]
    ran = subprocess.run([sys.executable, "-c", script, *words], capture_output=True, text=True)
    assert (ran.returncode, ran.stdout.split()[0]) == (0, "played"), ran.stderr
