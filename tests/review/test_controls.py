"""An instructor steers a replay in a window."""

import math

import numpy as np
import pytest

from drillbay.app.review.faces import TRACK
from drillbay.app.review.transport import Act
from tests.review.clumsy import record_clumsy
from tests.review.viewer import FPS
from tests.support.command_line import drillbay
from tests.support.facilities import load_facility, preset, step

FIRST, SECOND = 4 * 240 + 21, 14 * 240 + 21
LEAD_IN = 3 * 240


def test_it_plays_pauses_and_changes_speed(watch, clumsy):
    viewer = watch(clumsy)

    def ticks_in_a_second():
        before = viewer.sim.ticks
        viewer.wait(FPS)
        return viewer.sim.ticks - before

    assert ticks_in_a_second() == 240
    viewer.press(*["down"] * 4)
    assert (ticks_in_a_second(), "1/8\u00d7" in viewer.bar_says) == (30, True)
    viewer.click(Act.USUAL_SPEED)
    viewer.click(Act.FASTER)
    assert 240 <= ticks_in_a_second() <= 480  # On a slow machine it does what it can.
    viewer.press("space")
    assert ticks_in_a_second() == 0
    viewer.click(Act.PLAY)
    viewer.press("escape")
    assert ticks_in_a_second() == 0


def test_a_jump_lands_before_each_mistake_and_words_it(watch, clumsy):
    viewer = watch(clumsy)
    viewer.press("space")
    assert "Mistake 1" not in viewer.bar_says
    landings = []
    for key in "nnnpp":
        viewer.press(key)
        landings.append(viewer.sim.ticks + LEAD_IN)
    assert landings == [FIRST, SECOND, FIRST, SECOND, FIRST]
    for words in ("Mistake 1 of 2", "Out of order", "Ring the bell", "First: Place the block"):
        assert words in viewer.bar_says
    assert "Measured" not in viewer.bar_says
    viewer.click(1)
    viewer.press("right", "p")  # It has just been seen, and is seen again.
    assert (viewer.sim.ticks, "Mistake 2 of 2" in viewer.bar_says) == (SECOND - LEAD_IN, True)


def test_it_speaks_the_attempts_language(watch, clumsy, altered):
    viewer = watch(altered(clumsy, "language", '"ar"'))
    viewer.press("n")
    assert "اقرع الجرس" in viewer.bar_says
    assert not any(letter.isascii() and letter.isalpha() for letter in viewer.bar_says)


def test_the_knob_follows_a_drag_that_leaves_the_bar(watch, clumsy):
    viewer = watch(clumsy)
    viewer.point(TRACK, 0.9)
    viewer.controls.left_button(True)
    viewer.wait(2)
    viewer.point(TRACK, 0.5, above=0.4)
    viewer.wait(FPS)
    assert viewer.sim.ticks == pytest.approx(viewer.attempt.ticks / 2, abs=1)
    viewer.controls.left_button(False)
    viewer.wait(3)
    assert viewer.transport.running


def test_keys_go_by_steps_seconds_and_frames(watch, clumsy):
    viewer, stops = watch(clumsy), []
    placed, rung = (tick for tick, event in viewer.attempt.events if event.type == "stepPassed")
    viewer.press("space")
    for key in ("]", "]", "[", "left", ".", ",", "[", "left"):
        viewer.press(key)
        stops.append(viewer.sim.ticks)
    back = placed - 1200
    assert stops == [placed, rung, placed, back, back + 4, back, 0, 0]


def test_it_stays_at_the_end_and_can_be_played_again(watch, clumsy):
    viewer = watch(clumsy)
    viewer.go(viewer.attempt.ticks - 100)
    viewer.wait(6 * FPS)
    assert (viewer.review.over, viewer.transport.playing) == (True, False)
    assert viewer.review.summary()["state_hash"] == viewer.attempt.result["state_hash"]
    viewer.press("space")
    assert (viewer.review.over, viewer.transport.playing) == (False, True)


def test_only_what_is_played_through_is_heard(watch, clumsy):
    viewer = watch(clumsy)
    viewer.go(SECOND + 10)
    viewer.go(FIRST - 100)
    assert viewer.cues == []
    viewer.wait(FPS)
    at_first = [event.fields.get("cue") for tick, event in viewer.attempt.events if tick == FIRST]
    assert viewer.cues == [*filter(None, at_first)] != []


@pytest.fixture
def alarmed(tmp_path):
    walk = step("walk", "location_visit", zoneId="zone-plant")
    pack = load_facility(walk, preConditions=[preset("audio", "evac-siren", "play")]).pack
    return record_clumsy(tmp_path / "alarm.attempt", pack, {3: ""})


def test_an_alarm_is_taken_up_at_the_new_moment_and_only_at_the_usual_speed(watch, alarmed):
    viewer = watch(alarmed)
    viewer.wait()
    (before,) = viewer.tracks
    viewer.go(720)
    ((key, track),) = viewer.tracks.items()
    assert (key != before, track.elapsed) == (True, pytest.approx(3.0, abs=0.1))
    viewer.press("down")
    assert viewer.tracks == {}


def test_the_viewer_flies_through_walls_while_paused_and_goes_back_to_the_trainee(watch, alarmed):
    viewer = watch(alarmed)
    viewer.press("space")
    viewer.go(240)
    trainee, camera = viewer.sim.input.head.frame[0], viewer.controls.camera
    for key in ("w", "e", "shift"):
        viewer.controls.key(key, True)
    viewer.wait(2 * FPS)
    assert camera.position[1] > 4.0
    assert camera.position[2] < -4.0  # The hall ends at -3.
    for key in ("w", "e", "shift"):
        viewer.controls.key(key, False)
    viewer.click(Act.TRAINEE)
    assert (math.dist(camera.position, trainee), viewer.sim.ticks) == (0.0, 240)


@pytest.mark.parametrize("pack", ["fuel-leak", "drive-swap"])
def test_a_moment_looks_the_same_after_later_ones_have_been_seen(watch, pack, tmp_path):
    path = tmp_path / "a.attempt"
    ran = drillbay(
        "run", pack, "--headless", "--autopilot", "--seconds", 12, "--record", path, "--json"
    )
    viewer = watch(path)
    viewer.press("space", "b")
    viewer.picture()  # which tells the cards where the window's edges are

    def seen(tick):
        viewer.go(tick)
        viewer.wait(2 * FPS)  # for panels to glide to their places
        return viewer.picture()

    first, last, again = map(seen, (700, ran.json["ticks"], 700))
    assert np.count_nonzero(abs(first - last) > 8) > 500
    assert np.count_nonzero(abs(first - again) > 8) == 0
