import math
import random
import sys

import numpy as np
import pytest

from drillbay.devices.audio.cues import RATE
from drillbay.devices.audio.opus import FRAME
from drillbay.devices.audio.tracks import Track
from drillbay.kernels.rotation import about
from drillbay.kernels.vector import ZERO, Y
from drillbay.team.voice import MOST_PACKET_BYTES, VoiceChat
from tests.team.voice.rig import Ears, FedMicrophone, Player, amplitude, converse, pitch, tone

NEAR = (0.0, 0.0, -0.5)
SETTLED = slice(RATE // 2, None)


@pytest.fixture
def ann():
    player = Player()
    player.chat.set_microphone(True)
    return player


@pytest.fixture
def bob():
    player = Player()
    player.chat.place(1, NEAR)
    return player


def sent(player, samples):
    return [packet for packets in player.say(samples) for packet in packets]


@pytest.mark.parametrize("hertz", [200, 440, 3000])
def test_a_tone_arrives_at_its_frequency_and_level(ann, bob, hertz):
    left, right = converse(ann, bob, tone(hertz, 1.5))[SETTLED].T
    assert (pitch(left), amplitude(left)) == (hertz, pytest.approx(0.25, rel=0.05))
    np.testing.assert_array_equal(left, right)


def test_the_nearer_ear_hears_it_louder_and_sooner_whichever_way_the_head_faces(ann, bob):
    bob.chat.place(1, np.array([0.5, 0.0, 0.0]))
    left, right = converse(ann, bob, tone(440, 1.0))[SETTLED].T
    assert amplitude(left) / amplitude(right) == pytest.approx(0.3, rel=0.01)
    woodworth = 0.0875 / 343.0 * (math.pi / 2 + 1.0)
    lag = np.correlate(left, right[:-64], "valid").argmax()
    assert lag == pytest.approx(woodworth * RATE, abs=1.0)
    bob.ears.listen((ZERO, about(Y, math.pi)))
    left, right = converse(ann, bob, tone(440, 1.0))[SETTLED].T
    assert amplitude(right) / amplitude(left) == pytest.approx(0.3, rel=0.01)


@pytest.mark.parametrize(
    ("position", "share"),
    [((0, 0, -1.4), 0.5), ((0, 0, -40), 0.4), (None, 0.8), ((math.nan, 0, 0), 0.8)],
)
def test_distance_lowers_a_voice_only_as_far_as_the_floor(ann, bob, position, share):
    bob.chat.place(1, position)
    heard = converse(ann, bob, tone(440, 1.0))[SETTLED]
    assert amplitude(heard) == pytest.approx(0.25 * share, rel=0.05)


def test_muting_one_seat_silences_it_within_a_block_and_leaves_the_other(ann, bob):
    cat = Player()
    cat.chat.set_microphone(True)
    bob.chat.place(2, NEAR)

    def levels():
        blocks = []
        for both in zip(ann.say(tone(400, 1.0)), cat.say(tone(1000, 1.0)), strict=True):
            for seat, (packet,) in enumerate(both, 1):
                bob.chat.receive(seat, packet)
            blocks.append(bob.ears.record(FRAME)[:, 0])
        spectrum = np.abs(np.fft.rfft(np.concatenate(blocks)[SETTLED])) / (RATE / 4)
        return spectrum[[200, 500]]

    assert levels() == pytest.approx([0.25, 0.25], abs=0.02)
    bob.chat.muted.add(1)
    assert levels() == pytest.approx([0.0, 0.25], abs=0.02)
    assert bob.chat.speaking == {2}
    bob.chat.muted = {1, 2}
    assert not converse(cat, bob, tone(1000, 0.5), seat=2)[FRAME:].any()
    bob.chat.muted.clear()
    assert levels() == pytest.approx([0.25, 0.25], abs=0.02)


def test_nothing_is_sent_before_the_microphone_is_asked_for_or_after_it_is_off():
    player = Player()
    assert (sent(player, tone(440, 0.1)), player.microphone.starts) == ([], 0)
    for _ in range(3):
        player.chat.set_microphone(True)
    player.microphone.feed(tone(440, 0.1))
    assert (player.chat.microphone, player.chat.sending, player.microphone.starts) == (1, 1, 1)
    player.chat.set_microphone(False)
    assert (player.chat.outgoing(), player.chat.microphone, player.chat.sending) == ([], 0, 0)
    player.chat.close()
    player.chat.set_microphone(True)
    assert not player.microphone.on


def test_a_microphone_that_failed_is_not_tried_in_every_frame(ann):
    for frame in range(90 * 5):
        ann.microphone.on, ann.now = False, frame / 90
        ann.chat.set_microphone(True)
    assert ann.microphone.starts == 3  # at 0, 2 and 4 s


def test_silence_costs_nothing_and_a_word_keeps_its_start_and_its_end(ann):
    hiss = 0.02 + np.random.default_rng(1).normal(0.0, 0.002, RATE)  # -54 dB, and an offset
    packets = sent(ann, np.concatenate([hiss, tone(440, 0.2), hiss]))
    numbers = [int.from_bytes(packet[:2], "big") for packet in packets]
    assert numbers == list(range(50 - 1, 50 + 10 + 15))
    assert not ann.chat.sending


def test_packets_are_small_whatever_is_said_and_in_whatever_blocks(ann):
    packets = []
    for block in np.array_split(np.random.default_rng(2).uniform(-1.0, 1.0, RATE), 109):
        ann.microphone.feed(block)
        packets += ann.chat.outgoing()
    assert len(packets) == 50
    assert max(map(len, packets)) <= MOST_PACKET_BYTES
    assert sum(map(len, packets)) < 1.2 * (24_000 / 8 + 2 * 50)


def test_speech_that_nobody_collects_does_not_pile_up(ann):
    ann.microphone.feed(tone(440, 2.0))
    assert len(ann.chat.outgoing()) == 25


def test_a_seat_is_speaking_until_shortly_after_its_last_packet_even_headless(ann, bob):
    bob.ears = None
    for packet in sent(ann, tone(440, 0.1)):
        bob.chat.receive(3, packet)
    bob.now = 0.2
    assert bob.chat.speaking == {3}
    bob.now = 0.3
    assert bob.chat.speaking == set()


def test_voices_move_to_the_speaker_of_a_headset_that_connects_late(ann, bob):
    converse(ann, bob, tone(440, 0.5))
    old, bob.ears = bob.ears, Ears()
    assert amplitude(converse(ann, bob, tone(440, 1.0))[SETTLED]) == pytest.approx(0.25, rel=0.05)
    assert not old.record(FRAME).any()


def test_what_was_said_while_no_output_played_is_not_heard_later(ann, bob):
    for packet in sent(ann, tone(440, 0.4)):
        bob.chat.receive(1, packet)
    bob.ears.clear()  # as the speaker does when an output opens
    assert not bob.ears.record(RATE).any()


def test_voices_go_on_while_the_scenarios_sounds_are_paused(ann, bob):
    bob.ears.tracks.wanted = {"alarm": Track(tone(520, 1.0, 1.0).astype(np.float32), True, 0.0)}
    assert pitch(converse(ann, bob, tone(440, 1.0))[:, 0]) == 520
    bob.ears.tracks.wanted = {}
    bob.ears.run_engine(0.0, None)
    heard = converse(ann, bob, tone(440, 1.0))[FRAME:, 0]
    assert (pitch(heard), amplitude(heard)) == (440, pytest.approx(0.25, rel=0.05))


def test_one_who_is_forgotten_falls_silent_and_is_heard_on_rejoining(ann, bob):
    converse(ann, bob, tone(440, 0.5))
    bob.chat.forget(1)
    assert (bob.chat.speaking, bob.ears.record(FRAME).any()) == (set(), False)
    again = Player()
    again.chat.set_microphone(True)
    assert pitch(converse(again, bob, tone(700, 0.3))[:, 0]) == pytest.approx(700, abs=2)


def test_any_bytes_from_any_seat_are_safe_and_speech_is_heard_after_them(ann, bob):
    chance, (real, *_) = random.Random(3), sent(ann, tone(440, 0.1))
    for number in range(600):
        junk = chance.randbytes(chance.choice([0, 1, 2, 3, 4, 60, 128, 129, 70_000]))
        bob.chat.receive(chance.randrange(-50, 50), junk)
        bob.chat.receive(1, number.to_bytes(2, "big") + real[2:3] + junk)
        assert np.abs(bob.ears.record(240)).max() <= 1.0
    heard = converse(ann, bob, tone(440, 2.0))[RATE:, 0]
    assert (pitch(heard), amplitude(heard)) == (440, pytest.approx(0.25, rel=0.05))


def test_without_opus_the_run_goes_on_and_is_told_why(ann, monkeypatch):
    (packet,) = sent(ann, tone(440, 0.02))
    monkeypatch.setitem(sys.modules, "opuslib_next", None)
    log, microphone, ears = [], FedMicrophone(), Ears()
    chat = VoiceChat(lambda: ears, log.append, capture=microphone)
    chat.set_microphone(True)
    chat.place(1, NEAR)
    chat.receive(1, packet)
    chat.forget(1)
    assert (chat.outgoing(), chat.speaking, microphone.starts) == ([], set(), 0)
    chat.close()
    (message,) = log
    assert "Opus library did not load" in message
    assert "pip install" in message
