"""Voice chat on miniaudio's null backend, which gives and takes samples as real devices do."""

import threading
from types import SimpleNamespace

import numpy as np
import pytest

from drillbay.devices.audio import Speaker, hardware, microphone
from drillbay.devices.audio.hardware import Device, beside, find_microphones
from drillbay.devices.audio.microphone import Microphone
from drillbay.devices.audio.mixer import Mixer
from drillbay.team.voice import VoiceChat
from tests.audio.test_speaker import wait_for
from tests.team.voice.rig import Player, pitch, tone

OCULUS = "Headphones (Oculus Virtual Audio Device)"
NAMES = [
    "Microphone (Realtek(R) Audio)",
    "Stereo Mix (Realtek(R) Audio)",
    "Headset Microphone (Oculus Virtual Audio Device)",
    "WiVRn(microphone)",
]


@pytest.fixture
def rig(monkeypatch):
    """A machine with those microphones, each of which is really the null device."""
    rig = SimpleNamespace(log=[], names=list(NAMES), searches=0, opened=[], devices=[], blocks=[])
    rig.output, really_open, made = lambda: None, microphone._open, []

    def find(backends):
        rig.searches += 1
        return [Device(name, "", "NULL", b"") for name in rig.names]

    def open_null(backend, chosen):
        rig.devices.append(really_open(backend, None))
        rig.opened.append(chosen and chosen.name)
        return rig.devices[-1]

    def make(device=None, check_seconds=60.0):
        made.append(Microphone(device, rig.output, rig.log.append, ["NULL"], check_seconds))
        return made[-1]

    monkeypatch.setattr(microphone, "find_microphones", find)
    monkeypatch.setattr(microphone, "_open", open_null)
    rig.make = make
    yield rig
    for one in made:
        one.close()


def is_closed(device):
    return device._device is None


def test_no_capture_device_is_touched_until_asked_and_off_closes_it(rig):
    ann = Player()
    ann.chat.set_microphone(True)
    chat = VoiceChat(lambda: None, rig.log.append)
    chat.set_microphone(False)
    chat.place(1, (0.0, 0.0, 0.0))
    chat.receive(1, next(ann.say(tone(440, 0.02)))[0])
    assert (chat.outgoing(), chat.speaking, chat.microphone) == ([], {1}, False)
    assert (rig.searches, rig.opened) == (0, [])
    assert "microphone" not in {thread.name for thread in threading.enumerate()}

    chat.set_microphone(True)
    wait_for(lambda: rig.devices and rig.devices[0].running)
    assert chat.microphone
    chat.set_microphone(False)
    assert not chat.microphone
    wait_for(lambda: is_closed(rig.devices[0]))

    chat.set_microphone(True)
    wait_for(lambda: len(rig.devices) == 2)
    chat.close()
    wait_for(lambda: is_closed(rig.devices[1]))
    assert rig.log == []


def test_the_device_gives_16_bit_samples_in_frames_of_20_ms(rig):
    rig.make().start(rig.blocks.append)
    wait_for(lambda: len(rig.blocks) >= 2)
    assert rig.blocks[0] == bytes(2 * 960)


def refuse(backend, chosen):
    raise OSError("access denied")


@pytest.mark.parametrize(
    ("names", "device", "said"),
    [([], None, "No microphone was found"), (NAMES, "Yeti", NAMES[0]), (NAMES, None, "denied")],
)
def test_a_missing_or_refusing_one_is_told_once_and_stays_off(
    rig, monkeypatch, names, device, said
):
    monkeypatch.setattr(microphone, "_open", refuse)
    rig.names = names
    chat = VoiceChat(lambda: None, rig.log.append, device)
    for _ in range(2):
        chat.set_microphone(True)
        wait_for(lambda: not chat.microphone)
        chat.set_microphone(False)
    (message,) = rig.log
    assert (said in message, rig.searches) == (True, 2)


def test_one_that_is_unplugged_is_closed_and_told(rig):
    opened = rig.make(check_seconds=0.05)
    opened.start(rig.blocks.append)
    wait_for(lambda: rig.blocks or not opened.on)
    rig.devices[0].callback_generator = None  # It stops giving sound, and says nothing.
    wait_for(lambda: not opened.on)
    (message,) = rig.log
    assert ("stopped" in message, is_closed(rig.devices[0]), len(rig.devices)) == (True, True, 1)


def test_it_moves_to_the_microphone_of_a_headset_that_connects_late(rig):
    outputs = iter([None])  # None as it opens, and the headset's from its first check on.
    rig.output = lambda: next(outputs, OCULUS)
    rig.make(check_seconds=0.05).start(rig.blocks.append)
    wait_for(lambda: len(rig.opened) == 2)
    assert (rig.opened, is_closed(rig.devices[0])) == ([None, NAMES[2]], True)


def test_a_named_one_wins_over_the_headsets(rig):
    rig.output = lambda: OCULUS
    rig.make("realtek").start(rig.blocks.append)
    wait_for(lambda: rig.opened)
    assert rig.opened == [NAMES[0]]


@pytest.mark.parametrize(
    ("output", "index"),
    [(OCULUS, 2), ("WiVRn", 3), ("Speakers (Realtek(R) Audio)", None), ("HDMI (NVIDIA)", None)],
)
def test_a_headsets_microphone_is_told_by_its_outputs_name(output, index):
    found = [Device(name, "", "WASAPI", b"") for name in NAMES]
    assert beside(found, output) == (None if index is None else found[index])


def test_what_an_output_plays_is_not_listed_as_a_microphone(monkeypatch):
    assert [found.name for found in find_microphones(["NULL"])] == ["NULL Capture Device"]
    listed = [Device(id, id, "PULSEAUDIO", b"") for id in ("hdmi.monitor", "null", "usb")]
    monkeypatch.setattr(hardware, "_list", lambda backend, capture: listed)
    assert find_microphones() == listed[2:]


def test_a_voice_reaches_a_real_speakers_device(monkeypatch):
    blocks, mix = [], Mixer.mix

    def tapped(mixer, frames):
        blocks.append(mix(mixer, frames).copy())
        return blocks[-1]

    monkeypatch.setattr(Mixer, "mix", tapped)
    ann, speaker = Player(), Speaker(None, print, ["NULL"])
    ann.chat.set_microphone(True)
    chat = VoiceChat(lambda: speaker, print)
    try:
        wait_for(lambda: speaker.output)
        for (packet,) in list(ann.say(tone(440, 0.3))):
            chat.receive(1, packet)
        wait_for(lambda: sum(block.any() for block in list(blocks)) >= 20)
    finally:
        speaker.close()
    sound = np.concatenate([block for block in blocks if block.any()])
    assert pitch(sound[:, 0]) == pytest.approx(440, abs=4)
