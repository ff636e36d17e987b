"""What `doctor` says about voice chat. The audio probe runs here, and the others find nothing."""

import sys

import miniaudio
import pytest

from drillbay.app.commands import doctor
from drillbay.app.probes import PROBES
from drillbay.devices.audio import hardware, report
from tests.support.command_line import drillbay


@pytest.fixture
def voice_check(monkeypatch):
    absent = {"problem": "There is none.", "mend": "Get one."}
    monkeypatch.setattr(doctor, "_probe", lambda n: PROBES[n]() if n == "audio" else absent)
    monkeypatch.setattr(report, "find_microphones", lambda: hardware.find_microphones(["NULL"]))
    monkeypatch.delattr(miniaudio, "CaptureDevice")
    return lambda: next(
        c for c in drillbay("doctor", "--json").json["checks"] if c["name"] == "voice"
    )


def test_it_lists_microphones_without_opening_one(voice_check):
    check = voice_check()
    assert (check["ok"], check["problem"]) == (True, None)
    assert check["found"] == "Opus loads. Microphones: NULL Capture Device"


def test_no_microphone_is_a_warning_since_one_can_still_listen(voice_check, monkeypatch):
    monkeypatch.setattr(report, "find_microphones", list)
    check = voice_check()
    assert (check["ok"], check["found"]) == (True, "Opus loads.")
    assert "No microphone" in check["problem"]
    assert "privacy" in check["mend"]


def test_a_missing_opus_library_is_named_with_its_mend(voice_check, monkeypatch):
    monkeypatch.setitem(sys.modules, "opuslib_next", None)
    check = voice_check()
    assert (check["ok"], check["found"]) == (False, "Microphones: NULL Capture Device")
    assert "Opus" in check["problem"]
    assert "opuslib-next-bundled" in check["mend"]
