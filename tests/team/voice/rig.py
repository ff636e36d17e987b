"""A player whose microphone is fed by the test, and whose mixer the test reads.

    ann, bob = Player(), Player()
    ann.chat.set_microphone(True)
    left, right = converse(ann, bob, tone(440, seconds=1.0)).T

Where other code makes the chat, give it a `FedMicrophone` as `capture`, and `Ears` as its
speaker. Feed and mix in step: at most half a second waits on either side.
"""

import numpy as np

from drillbay.devices.audio.cues import RATE
from drillbay.devices.audio.mixer import Mixer
from drillbay.devices.audio.opus import FRAME
from drillbay.team.voice import VoiceChat


class FedMicrophone:
    def __init__(self):
        self.on, self.starts = False, 0

    def start(self, hear):
        self.on, self.starts, self._hear = True, self.starts + 1, hear

    def stop(self):
        self.on = False

    close = stop

    def feed(self, samples):
        """Floats of full scale 1, at 48 kHz."""
        if self.on:
            self._hear(np.round(32767 * np.asarray(samples)).astype(np.int16).tobytes())


class Ears(Mixer):
    """A speaker with no device: the real mixer, at the origin and facing -Z until `listen`."""

    output = None

    def record(self, frames):
        return self.mix(frames).copy()


class Player:
    def __init__(self):
        self.microphone, self.ears, self.log, self.now = FedMicrophone(), Ears(), [], 0.0
        self.chat = VoiceChat(
            lambda: self.ears, self.log.append, capture=self.microphone, clock=lambda: self.now
        )

    def say(self, samples):
        """The packets of each 20 ms."""
        for start in range(0, len(samples), FRAME):
            self.microphone.feed(samples[start : start + FRAME])
            yield self.chat.outgoing()


def converse(talker, listener, samples, seat=1):
    """What the listener hears while the other says that, as rows of left and right."""
    blocks = []
    for packets in talker.say(samples):
        for packet in packets:
            listener.chat.receive(seat, packet)
        blocks.append(listener.ears.record(FRAME))
        listener.now += FRAME / RATE
    return np.concatenate(blocks)


def tone(hertz, seconds, amplitude=0.25):
    return amplitude * np.sin(2 * np.pi * hertz * np.arange(round(seconds * RATE)) / RATE)


def pitch(sound):
    """Hz, from its last second."""
    return int(np.abs(np.fft.rfft(sound[-RATE:], RATE)).argmax())


def amplitude(sound):
    """Of a sine with that power."""
    return float(np.sqrt(2 * np.mean(np.square(sound))))
