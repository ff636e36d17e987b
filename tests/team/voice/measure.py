"""Prints what voice chat costs in a team of six who all talk: `python -m tests.team.voice.measure`.

Times are the thread's own, so other programs count for little. Windows counts them too coarsely.
"""

import statistics
import time
from collections import defaultdict
from contextlib import contextmanager

import numpy as np

from drillbay.devices.audio.cues import RATE
from drillbay.devices.audio.opus import FRAME
from tests.team.voice.rig import Ears, Player

BLOCK, SECONDS, OTHERS = 576, 30, 5


def vowel():
    """Harmonics of a wandering pitch, in syllables, over some breath."""
    t = np.arange(SECONDS * RATE) / RATE
    phase = 2 * np.pi * np.cumsum(140 + 30 * np.sin(2 * np.pi * 0.7 * t)) / RATE
    voiced = sum(np.sin(n * phase) / n for n in range(1, 25))
    breath = np.random.default_rng(0).normal(0.0, 0.01, len(t))
    return 0.1 * voiced * (0.6 + 0.4 * np.sin(2 * np.pi * 4 * t)) + breath


def main():
    times = defaultdict(list)

    @contextmanager
    def timed(name):
        start = time.thread_time_ns()
        yield
        times[name].append((time.thread_time_ns() - start) / 1000)

    ann, bob, idle, sizes, mixed = Player(), Player(), Ears(), [], 0
    ann.chat.set_microphone(True)
    for number, frame in enumerate(vowel().reshape(-1, FRAME)):
        with timed("microphone's callback, 20 ms"):
            ann.microphone.feed(frame)
        with timed("frame: one packet out, five in, five placed"):
            (packet,) = ann.chat.outgoing()
            for seat in range(OTHERS):
                bob.chat.receive(seat, packet)
                bob.chat.place(seat, (seat - 2.0, 0.0, -1.0))
            assert len(bob.chat.speaking) == OTHERS
        sizes.append(len(packet))
        while mixed < number * FRAME:
            with timed("mixer's callback, 12 ms, five voices"):
                bob.ears.mix(BLOCK)
            with timed("mixer's callback, 12 ms, no voice"):
                idle.mix(BLOCK)
            mixed += BLOCK
    for name, taken in times.items():
        high = statistics.quantiles(taken, n=100)[-1]
        print(f"{name}: median {statistics.median(taken):.0f} us, 99th percentile {high:.0f} us")
    print(f"{sum(sizes) / SECONDS:.0f} bytes a second, and at most {max(sizes)} in a packet")


if __name__ == "__main__":
    main()
