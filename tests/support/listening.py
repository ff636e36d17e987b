"""A facility on a stage whose speaker is a mixer, and ways to measure what that gives."""

from unittest.mock import Mock

import numpy as np

from drillbay.app import display_stage
from drillbay.app.loop import FrameLoop
from drillbay.app.playthrough import Trial
from drillbay.components.input import Input
from drillbay.devices.audio.cues import RATE
from drillbay.devices.audio.mixer import Mixer
from drillbay.devices.display import DisplayFrame
from drillbay.kernels.rotation import UPRIGHT
from drillbay.records.format import Header
from drillbay.sim.simulation import Simulation

FPS = 20


class Listener:
    """The display and the speaker of a real `DisplayStage`. It draws nothing."""

    kind, audio_device, typing = "vr", None, False

    def __init__(self, monkeypatch):
        self.gl, self.closed, self.focused, self.worn = None, False, True, True
        self.input, self.buzzes, self._frames, self._left = Input(), [], 0, 0
        self.input.head.frame, self.input.head_valid = ((0.0, 1.6, 1.0), UPRIGHT), True
        self._mixer = mixer = Mixer()
        self.play, self.listen, self.run_engine = mixer.play, mixer.listen, mixer.run_engine
        monkeypatch.setattr(display_stage, "open_speaker", lambda device, log: self)
        for drawing in ("Renderer", "load_drawing"):
            monkeypatch.setattr(display_stage, drawing, Mock())
        self.stage = display_stage.DisplayStage(self, 1, None)

    def begin(self, pack):
        self.show(Trial(Simulation(pack), Header(pack.id, pack.source), None))

    def show(self, playthrough):
        self._loop = FrameLoop(self.stage, playthrough, stopped=self._mix)
        self._loop.stays = True

    def hear(self, seconds):
        """The left ear's samples."""
        self._left, self._blocks, self._begun = round(seconds * FPS), [], False
        self._loop.run()
        return np.concatenate(self._blocks)

    def play_tracks(self, tracks):
        self._mixer.tracks.wanted = tracks

    def begin_frame(self):
        self._frames += 1
        return DisplayFrame(self._frames / FPS, self.input, self.focused) if self.worn else None

    def end_frame(self, draw):
        pass

    def vibrate(self, side, amplitude):
        self.buzzes.append((side, amplitude))

    def _mix(self):
        if self._begun:
            self._blocks.append(self._mixer.mix(RATE // FPS)[:, 0].copy())
        self._begun = True
        return len(self._blocks) == self._left


def pitch(sound):
    return np.abs(np.fft.rfft(sound * np.hanning(len(sound)))).argmax() * RATE / len(sound)


def level_at(sound, hertz):
    """The amplitude of that one frequency."""
    wave = np.exp(-2j * np.pi * hertz * np.arange(len(sound)) / RATE)
    return 2.0 * abs(np.mean(sound * wave))


def bursts(sound):
    """The start and the end of each, to 10 ms."""
    peaks = np.abs(sound[: len(sound) // 480 * 480]).reshape(-1, 480).max(axis=1)
    edges = np.flatnonzero(np.diff(peaks > 0.02, prepend=False, append=False))
    return (edges / 100).reshape(-1, 2)
