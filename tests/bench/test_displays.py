"""`bench` and the overlay in a headset and in a window."""

import json
import math
import subprocess

import pytest

from drillbay.app.hud.figures_face import WIDTH
from drillbay.app.hud.figures_panel import FiguresPanel
from drillbay.app.timing.timeline import Timeline
from drillbay.components.input import Input
from drillbay.kernels.rotation import about, to_world
from drillbay.kernels.vector import Y
from drillbay.render.renderer import Renderer
from drillbay.sim.simulation import Simulation
from drillbay.ui.text import shape
from tests.headset.conftest import runtime, wearer  # noqa: F401
from tests.support.command_line import drillbay
from tests.support.monado import PATIENCE, monado
from tests.support.small_pack import small_pack

BRIEF = ("--seconds", 0.3, "--msaa", 1, "--json")


@pytest.fixture
def shown(monkeypatch):
    """Gathers what the panels of each frame say, and spares the test their drawing."""
    frames, prepare = [], Renderer.prepare

    def note(renderer, sim, view, panels=(), *others):
        frames.append([text for panel in panels for text in panel.face.texts])
        prepare(renderer, sim, view, panels, *others)

    monkeypatch.setattr(Renderer, "prepare", note)
    monkeypatch.setattr(Renderer, "draw", lambda *_: None)
    return frames


@pytest.fixture
def headset(runtime, x_display, monkeypatch):  # noqa: F811
    monkeypatch.setattr("drillbay.app.display_stage.open_speaker", lambda *_: Mute())
    return runtime


class Mute:
    play = listen = close = lambda *_: None


def hash_after(pack, seconds):
    words = ("--headless", "--autopilot", "--seconds", seconds, "--json")
    return drillbay("run", pack, *words).json["state_hash"]


def test_missed_frames_are_counted_against_the_displays_own_period(brisk, headset, shown, small):
    from tests.support.fake_openxr import State

    def next_frame():
        """It is late by two refreshes, then held to half rate for three frames, then unfocused."""
        number = len(headset.shown)
        headset.step = {5: 3, 8: 2, 9: 2, 10: 2, 13: 50, 14: 50, 15: 50}.get(number, 1) * 10**7
        headset.stated_period = 2 * 10**7 if 8 <= number <= 10 else 10**7
        if number in (13, 15):
            headset.enter(State.VISIBLE if number == 13 else State.FOCUSED)

    headset.after["xrEndFrame"] = next_frame
    timed = drillbay("bench", small, "--vr", "--repeats", 2, *BRIEF).json
    assert (timed["missed_frames"], timed["picture"]["hz"]) == (5, 100)
    assert (timed["state_hash"], timed["ticks"]) == (hash_after(small, 0.3), 72)
    assert all(timed[key] for key in ("frame", "frame_interval", "systems", "drawing", "budgets"))
    assert "missed frames" in shown[-1]


@pytest.mark.parametrize(("stated", "true"), [(2e9 / 72, 1 / 72), (1e9 / 90, 1 / 90)])
def test_a_named_rate_counts_only_if_the_periods_fit(wearer, headset, stated, true):  # noqa: F811
    headset.extensions.append("XR_FB_display_refresh_rate")
    headset.stated_period = round(stated)
    assert wearer.start().period == pytest.approx(true)


def test_bench_does_not_wait_for_a_headset_or_fall_back(brisk, headset, small):
    headset.connected = False
    ran = drillbay("bench", small, "--vr", *BRIEF)
    assert (ran.code, "headset" in ran.json["error"], "tick" in ran.json) == (3, True, False)


def test_quitting_in_the_headset_gives_no_figures(brisk, headset, shown, small):
    from tests.support.fake_openxr import State

    headset.after["xrEndFrame"] = lambda: len(headset.shown) == 5 and headset.enter(State.EXITING)
    assert drillbay("bench", small, "--vr", *BRIEF).code == 130


def test_the_overlay_shows_a_runs_systems_and_leaves_its_hash_alone(headset, shown, small):
    played = drillbay("run", small, "--vr", "--autopilot", "--overlay", *BRIEF).json
    assert played["state_hash"] == hash_after(small, 0.3)
    assert len(set(shown[-1]) & set(Simulation(small_pack()).profile())) == 4
    assert drillbay("replay", played["attempt"], "--verify", "--headless", "--overlay").code == 0


def test_a_window_gives_the_same_figures_and_has_no_overlay_unasked(brisk, x_display, shown, small):
    timed = drillbay(
        "bench", small, "--desktop", "--window", "160x120", "--repeats", 1, *BRIEF
    ).json
    assert (timed["state_hash"], timed["missed_frames"]) == (hash_after(small, 0.3), None)
    assert [timed["picture"][key] for key in ("eyes", "width", "height")] == [1, 160, 120]
    assert timed["frame_interval"]["mean_us"] > 0
    assert "missed frames" not in shown[-1]


def test_in_a_headset_the_overlay_stands_aside_until_the_wearer_turns_away():
    timeline, player, overlay = Timeline(), Input(), FiguresPanel(headset=True, software=False)
    timeline.start(Simulation(small_pack()))

    def bearing(yaw, now):
        """Degrees to the left of the overlay's middle, and its panels."""
        player.head.frame, player.head_valid = ((0.0, 1.6, 0.0), about(Y, math.radians(yaw))), True
        panels = overlay.panels(timeline, player, now, None)
        x, _, z = to_world(panels[0].frame, (0.5 * WIDTH * panels[0].scale, 0.0, 0.0))
        return round(math.degrees(math.atan2(-x, -z))), panels

    aside, first = bearing(0, 0.0)
    shaped = shape.cache_info().currsize
    assert 30 < aside < 45
    assert bearing(60, 0.2) == (aside, first)
    timeline.longest_pause = 1_234_000
    turned, later = bearing(120, 0.3)
    assert (turned, later[1].face.texts[-1]) == (120 + aside, "1234")
    assert shape.cache_info().currsize == shaped
    assert not any(panel.face.hits for panel in later)


def test_bench_runs_on_monado(small):
    with monado(hz=72) as service:
        standing = Input()
        standing.head.position = (0.0, 1.6, 0.0)
        service.send(standing)
        words = ("bench", small, "--vr", "--no-mirror", "--repeats", 1, *BRIEF)
        command, environment = service.client("-m", "drillbay", *map(str, words))
        ended = subprocess.run(command, env=environment, capture_output=True, timeout=PATIENCE)
        findings = [n for n in service.validation_messages().splitlines() if "VALID_DEBUG" not in n]
    assert (ended.returncode, findings) == (0, []), ended.stderr
    timed = json.loads(ended.stdout)
    assert (timed["state_hash"], timed["settings"]["overlay"]) == (hash_after(small, 0.3), True)
    assert timed["missed_frames"] >= 0
    assert timed["picture"]["hz"] == 72
