"""What every command promises: one reply, a telling exit code, and no traceback."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from drillbay import __version__
from drillbay.app import startup
from drillbay.app.commands import doctor, listing
from tests.support.command_line import COMMAND, NO_DEVICES, drillbay, drillbay_process

RUN = ("run", "small.json", "--headless", "--seconds", "0.1")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ((), "name a command"),
        (("fly",), "invalid choice"),
        (("run",), "PACK"),
        (("run", "lotto"), '"loto"'),
        (("run", ""), "no such file"),
        (("run", "data"), "data"),
        ((*RUN, "--vr"), "not allowed with"),
        ((*RUN, "--autopilot", "--input", "x"), "not allowed with"),
        ((*RUN, "--auto"), "unrecognized"),
        *(((*RUN, f"--hz={n}"), "--hz") for n in ("nan", "0", "-72", "1e9", "fast")),
        *(((*RUN, f"--seconds={n}"), "--seconds") for n in ("nan", "inf", "-1", "1e300")),
        *(((*RUN, f"--seed={n}"), "--seed") for n in ("-1", "1.5", 2**63, "9" * 5000)),
        *(((*RUN, f"--window={n}"), "--window") for n in ("800", "0x0", "99999x99999")),
        *(((*RUN, "--trainee", n), "--trainee") for n in ("a\nb", "\udcff", "a" * 81)),
        ((*RUN, "--render-scale", "nan"), "--render-scale"),
        ((*RUN, "--msaa", "3"), "--msaa"),
        ((*RUN, "--lang", "fr"), "--lang"),
        ((*RUN, "--set", "scoring.pass"), "scoring.pass"),
        ((*RUN, "--input", "absent.jsonl"), "absent.jsonl"),
        ((*RUN, "--input", "small.json"), "small.json:1"),
        ((*RUN, "--input", "."), "folder"),
        ((*RUN, "--record", ""), "not a file name"),
        ((*RUN, "--record", "."), "already exists"),
        ((*RUN, "--record", "small.json"), "already exists"),
        ((*RUN, "--record", "absent/a.attempt"), "no folder"),
        ((*RUN, "--record", "small.json/a.attempt"), "not a folder"),
        ((*RUN, "--record", "a" * 300), "cannot be written"),
        ((*RUN, "--record", f"{'a' * 300}/a"), "no folder"),
        ((*RUN, "--screenshot", "small.json"), "this is a pack"),
        ((*RUN, "--screenshot", "."), "folder"),
        ((*RUN, "--screenshot", "a.txt"), ".png"),
        ((*RUN, "--screenshot", "a.png", "--record", "a.png"), "also uses"),
        (("check", "a" * 300), "no such file"),
        (("replay", "absent.attempt"), "no such file"),
        (("replay", "a" * 300), "aaaa"),
        (("replay", "."), "not a file"),
        (("replay", "small.json"), "not an attempt"),
        (("export", "a.attempt", "--format", "pdf", "-o", "a.pdf"), "--format"),
        (("bench", "lotto"), '"loto"'),
    ],
    ids=lambda value: ascii(value[-2:])[:40] if isinstance(value, tuple) else "",
)
def test_an_unusable_argument_is_exit_2_with_one_object(small, monkeypatch, words, said):
    monkeypatch.chdir(small.parent)
    before = small.read_bytes()
    ran = drillbay(*words, "--json")
    assert ran.code == 2
    assert said in ran.json["error"] + ran.out
    assert ran.json["error"] in ran.err
    assert small.read_bytes() == before


def test_help_and_version_import_nothing_heavy():
    script = (
        "import sys; from drillbay.app.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    )
    for words, said in ((["--version"], __version__), (["run", "--help"], "--autopilot")):
        printed = subprocess.check_output([sys.executable, "-c", script, *words], text=True)
        assert said in printed
        assert "numpy" not in printed.split()
    assert drillbay("--version", "--json").json == {"version": __version__}
    assert "--verify" in drillbay("replay", "--json", "--help").json["help"]


def test_a_headless_run_imports_no_device_and_nothing_else_reaches_its_json(small):
    script = (
        "import atexit, os, sys; from drillbay.app.cli import main;"
        "atexit.register(lambda: os.write(1, ' '.join(['driver:', *sys.modules]).encode())); main()"
    )
    words = ["run", small, "--headless", "--json"]
    ran = subprocess.run([sys.executable, "-c", script, *words], capture_output=True, text=True)
    assert json.loads(ran.stdout)["outcome"] == "passed"
    modules = set(ran.stderr.partition("driver:")[2].split())
    assert "numba" in modules
    assert not modules & {"xr", "glfw", "moderngl", "miniaudio", "uharfbuzz"}


def test_arabic_reaches_a_cp1252_console_without_harm(small):
    words = ("run", small, "--headless", "--seconds", 0, "--trainee", "ليلى")
    ran = drillbay_process(*words, PYTHONIOENCODING="cp1252")
    assert (ran.code, ran.out.splitlines()[0]) == (
        0,
        r"small (\u0644\u064a\u0644\u0649): incomplete",
    )


def test_a_run_goes_on_when_nobody_reads_its_output(small, tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    words = ["run", small, "--headless", "--record", tmp_path / "a.attempt"]
    assert subprocess.call([*COMMAND, *words], stdout=writing, stderr=writing) == 0
    os.close(writing)
    assert drillbay("replay", tmp_path / "a.attempt", "--verify", "--json").json["score"] == 100


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_output_to_a_full_disk_is_exit_2(small, tmp_path):
    with Path("/dev/full").open("wb") as full:
        ran = subprocess.run([*COMMAND, "--version", "--json"], stdout=full, stderr=subprocess.PIPE)
    assert (ran.returncode, ran.stderr.count(b"\n")) == (2, 1)
    drillbay("run", small, "--headless", "--record", tmp_path / "a.attempt")
    exported = drillbay("export", tmp_path / "a.attempt", "--format", "input", "-o", "/dev/full")
    assert (exported.code, "No space left" in exported.err) == (2, True)


def test_a_fault_of_ours_is_still_one_object(monkeypatch):
    monkeypatch.setattr(listing, "builtin_packs", lambda: 1 / 0)
    ran = drillbay("list", "--json")
    assert (ran.code, "ZeroDivisionError" in ran.json["error"]) == (70, True)


def test_only_a_compile_shows_progress(small, monkeypatch):
    words = ("run", small, "--headless", "--seconds", 0)
    drillbay(*words)
    assert drillbay(*words).err == ""
    monkeypatch.setattr(startup, "warm_up", lambda show, pack: show(2, 15, "solve"))
    assert "compiling 3 of 15: solve" in drillbay(*words).err


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can hide its desktop")
def test_doctor_with_no_display_is_exit_3_and_gives_each_problem_a_mend():
    ran = drillbay_process("doctor", "--json", **NO_DEVICES)
    checks = {check["name"]: check for check in ran.json["checks"]}
    assert (ran.code, ran.json["displays"], "error" in ran.json) == (3, [], True)
    assert {"runtime", "headset", "gpu", "audio"} <= checks.keys()
    assert all(check["problem"] and check["mend"] for check in checks.values() if not check["ok"])


def test_doctor_outlives_drivers_that_crash(x_display, tmp_path, monkeypatch):
    for library in ("xr", "miniaudio"):
        (tmp_path / f"{library}.py").write_text("import os; os._exit(139)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    ran = drillbay("doctor", "--json")
    checks = {check["name"]: check for check in ran.json["checks"]}
    assert (ran.code, ran.json["displays"], checks["gpu"]["ok"]) == (0, ["desktop"], True)
    assert all("crashed" in checks[name]["problem"] for name in ("runtime", "audio"))


def test_doctor_gives_up_on_a_driver_that_hangs(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("import threading; threading.Event().wait()")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(doctor, "_PATIENCE", 0.2)
    ran = drillbay("doctor")
    assert (ran.code, ran.out.count("gave no answer")) == (3, 4)
