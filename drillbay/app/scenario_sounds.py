"""Has a scenario's sounds heard. They follow from its progress, so a replay has them too."""

from collections.abc import Hashable, Mapping
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from drillbay.app.console import log
from drillbay.devices.audio.decoding import samples_of
from drillbay.devices.audio.tracks import Track
from drillbay.formats.facility.sounds import Sound
from drillbay.formats.problems import FileProblems
from drillbay.sim.simulation import Simulation

_TAIL = 0.5  # s: the speaker runs a little behind the simulation


class _Output(Protocol):
    def play_tracks(self, tracks: Mapping[Hashable, Track]) -> None: ...


class ScenarioSounds:
    def __init__(self) -> None:
        self._sim: Simulation | None = None
        self._samples: dict[Sound, NDArray[np.float32]] = {}
        self._take = 0
        """A track whose key has another number here starts anew."""
        self._sounding = False

    def load(self, sim: Simulation) -> None:
        """Decodes each sound that the last attempt did not have."""
        self._sim, known, procedure = sim, self._samples, sim.pack.procedure
        self.start_anew()
        sounds = procedure.sounds.values() if procedure else ()
        self._samples = {each: known[each] if each in known else _heard(each) for each in sounds}

    def start_anew(self) -> None:
        """The clock has jumped, so what sounds must be taken up at another place."""
        self._take += 1

    def update(self, speaker: _Output, silent: bool) -> None:
        """Tells the speaker in each frame in which any sounds, and once more after that."""
        sim, tracks = self._sim, dict[Hashable, Track]()
        if sim and not silent and (progress := sim.procedure):
            for key, began in progress.sounds.items():
                sound, elapsed = progress.procedure.sounds[key], sim.time - began
                if sound.loops or elapsed < sound.seconds + _TAIL:
                    track = Track(self._samples[sound], sound.loops, elapsed)
                    tracks[self._take, key, began] = track
        if tracks or self._sounding:
            self._sounding = bool(tracks)
            speaker.play_tracks(tracks)


def _heard(sound: Sound) -> NDArray[np.float32]:
    try:
        return samples_of(sound)
    except FileProblems as refused:
        log(f"{refused} Until then it is silent.")
        return np.zeros(1, np.float32)
