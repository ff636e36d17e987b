"""What a trainee hears of a scenario, measured at the mixer's output."""

import numpy as np
import pytest

from drillbay.app.playthrough import Rerun, Trial
from drillbay.devices.audio.cues import RATE
from drillbay.devices.audio.decoding import samples_of
from drillbay.formats.facility.sounds import BUILTIN_SOUNDS
from drillbay.kernels.rotation import UPRIGHT
from drillbay.records.attempt import read_attempt
from drillbay.records.format import Header
from drillbay.sim.simulation import Simulation
from tests.support.facilities import load_facility, preset, reaction, step
from tests.support.listening import Listener, bursts, level_at, pitch

BUILT = {sound.key: sound for sound in BUILTIN_SOUNDS}
STAY = step("stay", "location_visit", zoneId="zone-plant")


@pytest.fixture
def listener(monkeypatch):
    return Listener(monkeypatch)


def opening_with(*keys, steps=(STAY,), **fields):
    presets = [preset("audio", key, "play") for key in keys]
    return load_facility(*steps, preConditions=presets, **fields).pack


def cue(key, seconds, **more):
    ending = {"kind": "auto-advance-after-seconds", "seconds": seconds}
    return step(key, "audio_cue", audio={"soundKey": key, "cueCompletion": ending, **more})


def part(key, start, end):
    return samples_of(BUILT[key])[round(start * RATE) : round(end * RATE)]


def steepest(sound):
    return np.abs(np.diff(sound)).max()


@pytest.mark.parametrize("sound", BUILTIN_SOUNDS, ids=list(BUILT))
def test_each_is_as_long_as_a_step_waits_for_it_and_has_no_seam(sound):
    samples = samples_of(sound)
    assert len(samples) == sound.seconds * RATE
    assert np.abs(samples).max() == pytest.approx(0.7)
    join = np.concatenate((samples[-3:], samples[:3] if sound.loops else np.zeros(3)))
    usual = np.abs(np.diff(samples[-200:], 2)).max()
    assert np.abs(np.diff(join, 2)).max() < usual + 0.002


def test_each_has_its_own_pitch_and_rhythm():
    wail = [pitch(part("evac-siren", start, start + 0.1)) for start in (0.0, 0.95, 1.95, 3.9)]
    assert wail == pytest.approx([500, 850, 1200, 500], abs=15)
    assert pitch(part("industrial-horn", 0, 2)) == pytest.approx(220, abs=1)
    assert bursts(part("industrial-horn", 0, 3)) == pytest.approx(np.array([[0, 2]]), abs=0.02)
    assert pitch(part("telephone-ring", 0, 2)) == pytest.approx(1040, abs=1)
    chimes = [pitch(part("doorbell", start, start + 0.5)) for start in (0.0, 0.5)]
    assert chimes == pytest.approx([659, 523], abs=2)
    assert pitch(part("timer-expiry", 0, 0.08)) == pytest.approx(2048, abs=13)
    assert len(bursts(part("timer-expiry", 0, 1.5))) == 8


def test_a_fire_alarm_that_opens_a_scenario_keeps_the_temporal_three_pattern(listener):
    listener.begin(opening_with("fire-alarm-t3"))
    sound = listener.hear(8.0)
    expected = np.array([(start, start + 0.5) for start in (0, 1, 2, 4, 5, 6)])
    assert bursts(sound) == pytest.approx(expected, abs=0.011)
    assert pitch(sound) == pytest.approx(520, abs=1)


def test_two_sound_at_once_and_a_one_shot_plays_once(listener):
    listener.begin(opening_with("industrial-horn", "timer-expiry"))
    first, _, later = listener.hear(0.5), listener.hear(2.5), listener.hear(0.5)
    assert min(level_at(first, 220), level_at(first, 2048), level_at(later, 220)) > 0.05
    assert level_at(later, 2048) < 0.002


def test_a_sound_stops_without_a_click(listener):
    leaving = reaction(("player", "currentZone", "zone-hall"), ("audio", "evac-siren", "stop"))
    listener.input.head.position = (6.0, 1.6, 0.0)
    steps = [cue("timer-expiry", 0.1), cue("doorbell", 99)]
    listener.begin(opening_with("evac-siren", steps=steps, stateReactions=[leaving]))
    listener.hear(2.5)
    before = listener.hear(0.1)
    listener.input.head.position = (0.0, 1.6, 0.0)
    after = listener.hear(0.3)
    assert steepest(np.concatenate((before, after))) <= 1.01 * steepest(before)
    assert after[:48].any()
    assert not after[RATE // 5 :].any()


@pytest.mark.parametrize("how", ["menu", "focused", "worn"])
def test_it_is_silent_while_the_clock_stands_and_then_goes_on_where_it_was(listener, how):
    def interrupt(standing):
        if how == "menu":
            listener.input.left.menu = True
            heard = listener.hear(0.05)
            listener.input.left.menu = False
            return heard
        setattr(listener, how, not standing)
        return listener.hear(0.05)

    listener.begin(opening_with("evac-siren"))
    listener.hear(1.0)
    interrupt(True)
    assert not listener.hear(1.0).any()
    interrupt(False)
    assert pitch(listener.hear(0.1)) == pytest.approx(880, abs=60)


def test_the_end_silences_an_alarm_and_a_restart_leaves_none_of_it(listener):
    pack = load_facility(cue("doorbell", 0.5), cue("evac-siren", 1.0, continueSound=True)).pack
    listener.begin(pack)
    assert pitch(listener.hear(1.3)[-RATE // 10 :]) == pytest.approx(715, abs=40)
    listener.begin(pack)
    again = listener.hear(0.4)
    assert again[960:] == pytest.approx(0.5 * part("doorbell", 0.02, 0.4), abs=1e-6)
    listener.hear(2.0)
    assert not listener.hear(0.5).any()


def test_a_replay_sounds_as_the_attempt_did_and_is_silent_after_it(listener, tmp_path):
    pack, path = load_facility(cue("doorbell", 0.5), cue("evac-siren", 99)).pack, tmp_path / "a"
    trial = Trial(Simulation(pack), Header(pack.id, pack.source), None, path)
    listener.show(trial)
    live = listener.hear(1.5)
    trial.close()
    listener.show(Rerun(read_attempt(path), Simulation(pack)))
    replayed = listener.hear(2.0)
    assert replayed[960 : RATE + 960] == pytest.approx(live[960 : RATE + 960], abs=1e-6)
    assert not replayed[-RATE // 4 :].any()


def test_a_control_that_will_not_move_knocks_and_jolts_the_hand(listener):
    listener.begin(load_facility(STAY, preConditions=[preset("a", "locked", True)]).pack)
    listener.input.right.place(((-0.4, 1.6, -1.2), UPRIGHT))
    assert not listener.hear(0.2).any()
    listener.input.right.trigger = 1.0
    assert pitch(listener.hear(0.2)) == pytest.approx(720, abs=40)
    assert [buzz for buzz in listener.buzzes if buzz[1] == 1.0] == [(1, 1.0)]
