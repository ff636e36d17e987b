"""The sound of a running engine."""

import numpy as np
import pytest

from drillbay.app.engine_sound import EngineSound
from drillbay.components.input import Command
from drillbay.devices.audio.cues import RATE
from drillbay.devices.audio.mixer import Mixer
from drillbay.kernels.rotation import UPRIGHT
from tests.support.engines import engine_mission
from tests.support.missions import Technician


def test_the_whine_rises_with_the_engine_comes_from_its_side_and_stops_in_a_pause(tmp_path):
    trainee = Technician(engine_mission(tmp_path, {"engine": {"control": "run"}}))
    mixer, sound = Mixer(), EngineSound()
    mixer.listen(((-1.0, 1.0, -1.0), UPRIGHT))
    sound.load(trainee.sim)

    def hear(paused=False):
        sound.update(mixer, paused)
        mixer.mix(576)
        return np.concatenate([mixer.mix(RATE // 10).copy() for _ in range(20)]).T

    def whine(ear):
        """Hz, of the strongest tone above the rumble."""
        return 500 + 0.5 * np.abs(np.fft.rfft(ear))[1000:].argmax()

    assert not hear().any()
    trainee.command(Command.ENGINE)
    trainee.wait(1.5)
    assert whine(hear()[1]) == pytest.approx(1900 * (0.15 + 1.0) / 2, rel=0.01)
    trainee.wait(2.0)
    left, right = hear()
    assert whine(right) == 1900
    assert right.std() > 2 * left.std()
    np.testing.assert_allclose(right[:RATE], right[RATE:], atol=1e-6)  # The loop has no gap.
    assert not hear(paused=True).any()
