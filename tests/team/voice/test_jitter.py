"""The buffer on a simulated network. A frame's samples are its number, so its fate can be read."""

import itertools
import random
from collections import deque

import numpy as np
import pytest

from drillbay.devices.audio.cues import RATE
from drillbay.devices.audio.opus import FRAME
from drillbay.team.voice import jitter
from drillbay.team.voice.packet import Packet
from tests.team.voice.rig import Player, amplitude, tone

BLOCK = 576  # the speaker's 12 ms
PERIOD = FRAME / RATE
GUESS = -1


class Labels:
    def decode(self, coded):
        return (coded or GUESS.to_bytes(2, "little", signed=True)) * FRAME

    def reset(self):
        pass


@pytest.fixture
def play(monkeypatch):
    """Takes (arrival, number) pairs. Gives what played in each 20 ms, as (time, number) pairs."""
    monkeypatch.setattr(jitter, "Decoder", Labels)

    def play(arrivals, first=0):
        buffer, coming, samples = jitter.JitterBuffer(), deque(arrivals), []
        for block in range(round((coming[-1][0] + 1.0) * RATE / BLOCK)):
            while coming and coming[0][0] <= block * BLOCK / RATE:
                number = coming.popleft()[1]
                buffer.put(Packet((first + number) % 65536, (number + 1).to_bytes(2, "little")))
            samples.append(buffer.read(BLOCK) or bytes(2 * BLOCK))
        labels = np.frombuffer(b"".join(samples), "<i2")[::FRAME].tolist()
        return [(n * PERIOD, max(label - 1, GUESS)) for n, label in enumerate(labels) if label]

    return play


def over_tcp(numbers, delay=lambda number: 0.0, period=PERIOD):
    """In order: a packet waits for those before it."""
    times = itertools.accumulate((number * period + delay(number) for number in numbers), max)
    return list(zip(times, numbers, strict=True))


def order(played):
    """Without the guesses that follow the end of speech."""
    numbers = [number for _, number in played]
    while numbers[-1] == GUESS:
        numbers.pop()
    return numbers


def delays(played, period=PERIOD):
    return [time - number * period for time, number in played if number != GUESS]


@pytest.mark.parametrize("seed", range(5))
def test_100_ms_of_jitter_loses_and_guesses_nothing(play, seed):
    chance = random.Random(seed)
    played = play(over_tcp(range(1000), lambda _: chance.uniform(0.0, 0.1)))
    assert order(played) == list(range(1000))
    assert max(delays(played)) <= 0.1 + 0.12 + 2 * PERIOD


def test_sentences_through_jitter_each_arrive_whole(play):
    chance, numbers = random.Random(7), [n for n in range(3000) if n % 100 < 70]
    played = order(play(over_tcp(numbers, lambda _: chance.uniform(0.0, 0.1))))
    assert [number for number in played if number != GUESS] == numbers
    assert all(a % 100 == 69 for a, b in itertools.pairwise(played) if a != GUESS and b == GUESS)


def test_on_a_steady_network_the_delay_falls_to_a_few_frames(play):
    played = delays(play(over_tcp([n for n in range(2000) if n % 100 < 70])))
    assert played[0] == pytest.approx(0.12, abs=1.01 * PERIOD)
    assert played[-1] <= 3.01 * PERIOD


def test_lost_packets_are_guessed_in_their_places(play):
    lost = {20, 40, 41, 42}
    played = play(over_tcp([n for n in range(100) if n not in lost]))
    assert order(played) == [GUESS if n in lost else n for n in range(100)]


def test_guessing_stops_a_tenth_of_a_second_after_the_last_packet(play):
    played = play(over_tcp(range(50)))
    assert 4 <= len(played) - 50 <= 5  # the fifth fades out


def test_repeated_and_overtaken_packets_are_dropped_and_numbers_wrap(play):
    arrivals = over_tcp(range(100))
    arrivals[60:60] = [(arrivals[59][0], 59), (arrivals[59][0], 30)]
    assert order(play(arrivals, first=65_500)) == list(range(100))


@pytest.mark.parametrize("speed", [0.995, 1.005])
def test_a_clock_that_drifts_neither_builds_up_delay_nor_breaks_up_speech(play, speed):
    """It is 50 times a sound card's 100 ppm: 15 frames in this minute."""
    period = PERIOD / speed
    played = play(over_tcp(range(3000), period=period))
    numbers = order(played)
    assert numbers.count(GUESS) + len(set(range(3000)) - set(numbers)) <= 15
    assert max(delays(played, period)) <= 0.12 + 3 * PERIOD


@pytest.mark.parametrize("stall", [0.3, 3.0])
def test_after_a_stall_the_delay_is_bounded_and_soon_back_down(play, stall):
    played = play(over_tcp(range(500), lambda number: stall * (number == 100)))
    assert max(delays(played)) <= 0.5 + 2 * PERIOD
    assert delays(played)[-1] <= 0.22 + 2 * PERIOD
    assert order(played)[-100:] == list(range(400, 500))


def test_a_lost_packet_leaves_no_hole_in_a_real_tone():
    ann, bob, blocks = Player(), Player(), []
    ann.chat.set_microphone(True)
    bob.chat.place(1, (0.0, 0.0, -0.5))
    for number, (packet,) in enumerate(ann.say(tone(200, 1.5))):
        if number % 20 != 19:
            bob.chat.receive(1, packet)
        blocks.append(bob.ears.record(FRAME))
    assert min(map(amplitude, blocks[15:])) > 0.1 * 0.25  # Opus guesses softly.
