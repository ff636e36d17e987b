"""The speaker on miniaudio's null backend, which asks for sound as a real output does."""

import subprocess
import sys
import time
from types import SimpleNamespace

import numpy as np
import pytest

from drillbay.devices.audio import Speaker, speaker
from drillbay.devices.audio.cues import RATE
from drillbay.devices.audio.hardware import Device, choose, endpoint_of, find_outputs
from drillbay.kernels.rotation import UPRIGHT

NULL_NAME = "NULL Playback Device"
GUID = "{6f2b1c9e-53a4-4d1e-9c0b-7a55e1d2f3a4}"
ENDPOINT = "{0.0.0.00000000}." + GUID


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def rig(monkeypatch):
    """Opens speakers on the null backend, with a tap on the device and a plug to pull."""
    rig = SimpleNamespace(log=[], devices=[], blocks=[], plugged=True, searches=0)
    really_open, speakers = speaker._open, []

    def tapped(feed):
        frames = yield b""
        while True:
            rig.blocks.append(feed.send(frames))
            frames = yield rig.blocks[-1]

    def open_tapped(backend, output):
        device = really_open(backend, output)
        start = device.start
        device.start = lambda feed: (tap := tapped(feed), next(tap), start(tap))
        rig.devices.append(device)
        return device

    def find(backends):
        rig.searches += 1
        return find_outputs(backends) if rig.plugged else []

    def open_speaker(device=None):
        speakers.append(Speaker(device, rig.log.append, ["NULL"], check_seconds=0.5))
        return speakers[-1]

    monkeypatch.setattr(speaker, "_open", open_tapped)
    monkeypatch.setattr(speaker, "find_outputs", find)
    rig.open = open_speaker
    rig.sound = lambda: np.frombuffer(b"".join(rig.blocks), np.float32).reshape(-1, 2)
    yield rig
    for opened in speakers:
        opened.close()


def test_a_cue_reaches_the_device_at_its_frequency_and_on_its_side(rig):
    opened = rig.open("null playback")
    wait_for(lambda: opened.output == NULL_NAME)
    opened.listen(((0.0, 1.0, 0.0), UPRIGHT))
    opened.play("snap", (-0.5, 1.0, 0.0))
    wait_for(lambda: rig.sound().any() and not rig.sound()[-500:].any())
    opened.close()
    sound = rig.sound()
    left, right = sound[sound[:, 0].nonzero()[0][0] :].T
    assert np.abs(np.fft.rfft(left, RATE)).argmax() == pytest.approx(1850, abs=1)
    assert np.abs(left).max() > 2 * np.abs(right).max()
    assert max(map(len, rig.blocks)) / 8 / RATE <= 0.04


def test_an_unknown_name_is_reported_once_and_the_default_is_used(rig):
    opened = rig.open("Quest")
    wait_for(lambda: opened.output and rig.searches >= 3)
    (message,) = (line for line in rig.log if "Quest" in line)
    assert NULL_NAME in message


def test_sound_comes_back_after_the_output_does_without_the_cues_it_missed(rig):
    opened = rig.open()
    wait_for(lambda: opened.output)
    rig.plugged = False
    rig.devices[-1].callback_generator = None  # It stops asking for sound, and says nothing.
    wait_for(lambda: opened.output is None)
    opened.play("hiss", None)
    searches = rig.searches
    wait_for(lambda: rig.searches >= searches + 3)
    assert [line.split()[:2] for line in rig.log] == [["Sound", "stopped"], ["No", "sound:"]]

    rig.plugged = True
    blocks = len(rig.blocks)
    wait_for(lambda: opened.output and len(rig.blocks) > blocks + 3)
    assert not rig.sound().any()
    opened.play("hiss", None)
    wait_for(lambda: rig.sound().any())


def test_an_output_that_will_not_open_is_reported_once(rig, monkeypatch):
    def refuse(backend, output):
        raise OSError("busy")

    monkeypatch.setattr(speaker, "_open", refuse)
    opened = rig.open()
    wait_for(lambda: rig.searches >= 3)
    opened.play("tap", None)
    (message,) = rig.log
    assert "busy" in message


def test_this_machines_own_sound_system_prints_nothing_with_or_without_a_device():
    script = """
import time
from drillbay.devices.audio import open_speaker, probe
report, said = probe(), []
assert bool(report.devices) != bool(report.problem and report.mend)
speaker = open_speaker(None, said.append)
while not (said or speaker.output):
    time.sleep(0.01)
speaker.close()
speaker.play("tap", None)
speaker.close()
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120)
    assert (run.returncode, run.stdout, run.stderr) == (0, b"", b"")


def windows_output(name, endpoint):
    raw_id = endpoint.encode("utf-16-le").ljust(256, b"\0")
    return Device(name, endpoint_of("WASAPI", raw_id), "WASAPI", raw_id)


@pytest.mark.parametrize(
    ("wanted", "index"),
    [
        ("Headphones", 2),
        ("oculus", 1),
        ("realtek", 0),
        (ENDPOINT, 1),
        (GUID.upper(), 1),
        (GUID.strip("{}"), 1),
        (r"\\?\SWD#MMDEVAPI#" + ENDPOINT + "#{e6327cad-dcec-4949-ae8a-991e976a79d2}", 1),
        ("Index", None),
    ],
)
def test_an_output_is_chosen_by_name_part_of_a_name_or_windows_id(wanted, index):
    outputs = [
        windows_output("Speakers (Realtek Audio)", "{0.0.0.00000000}.{11111111-aaaa}"),
        windows_output("Headphones (Oculus Virtual Audio Device)", ENDPOINT),
        windows_output("Headphones", "{0.0.0.00000000}.{22222222-bbbb}"),
    ]
    assert choose(outputs, wanted) == (None if index is None else outputs[index])
