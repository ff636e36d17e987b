"""Runs on a display, with the real renderer, menus and records."""

import itertools
import json
import threading
import weakref
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from drillbay.app import display_stage, motion, sitting
from drillbay.app.hud import Hud, HudAction
from drillbay.autopilot.pilot import Autopilot
from drillbay.components.input import Input
from drillbay.devices.display import DisplayFrame
from drillbay.errors import DeviceError
from drillbay.kernels.rotation import about
from drillbay.kernels.vector import X
from drillbay.records import store
from drillbay.records.attempt import read_attempt
from drillbay.render.renderer import Renderer
from drillbay.render.view import Eye
from drillbay.sim.simulation import Simulation
from tests.support.command_line import drillbay, drillbay_process
from tests.support.facilities import LAYOUT
from tests.support.small_pack import small_pack

HEAD = (0.0, 0.7, 0.55), about(X, -0.9)
RED_BLOCK = 20  # pixels, at the least, in a picture of 320 by 200 from a standing head


class Visor:
    """A `Display` at 20 Hz. `script(n)` runs before frame n, and may give that frame's input."""

    kind = "vr"

    def __init__(self, gl, script):
        self.gl, self.audio_device, self.closed, self.typing = gl, None, False, False
        self.frames, self.buzzed, self.asked = 0, set(), []
        self._script, self._target = script, gl.simple_framebuffer((64, 64))

    def begin_frame(self):
        given = self._script(self.frames) or Input()
        given.head.frame, given.head_valid = HEAD, True
        self.frames += 1
        return DisplayFrame(self.frames / 20, given)

    def end_frame(self, draw):
        if self.frames == 1:
            draw([Eye(*HEAD, (-0.6, 0.6, 0.6, -0.6))], self._target)

    def vibrate(self, side, amplitude):
        self.buzzed.add(side)

    def recentre(self):
        self.asked.append("recentre")

    def forget_trainee(self):
        self.asked.append("forget_trainee")

    def calibrate_height(self):
        self.asked.append("calibrate_height")

    def close(self):
        self.asked.append("close")


class Ear:
    def __init__(self):
        self.cues = []

    def play(self, cue, position):
        self.cues.append(cue)

    def play_tracks(self, tracks):
        pass

    def listen(self, head):
        self.head = head

    def close(self):
        pass


@pytest.fixture
def ear(monkeypatch):
    speaker = Ear()
    monkeypatch.setattr(display_stage, "open_speaker", lambda device, log: speaker)
    return speaker


@pytest.fixture
def wear(gl, ear, monkeypatch):
    """Puts on a `Visor`. `choices` are what the menus answer in some of its frames."""

    def put_on(script=lambda frame: None, choices=None):
        visor, update = Visor(gl, script), Hud.update

        def choose(hud, player, typed=""):
            hud.next_trainee = "Omar"
            return update(hud, player, typed) or (choices or {}).get(visor.frames)

        monkeypatch.setattr(Hud, "update", choose)
        monkeypatch.setattr(sitting, "open_display", lambda viewing, current: visor)
        return visor

    return put_on


def a_person_who_passes():
    """The autopilot's motion as frames, which reach the simulation as a person's would."""
    sim = Simulation(small_pack())
    pilot, ticks = Autopilot(sim), []
    while (given := pilot.next()) is not None:
        sim.tick(given)
        ticks.append(sim.input.copy())
    frames = [*ticks[::12], ticks[-1]]
    return lambda frame: frames[min(frame, len(frames) - 1)]


def red_pixels(path):
    red, green, blue = np.asarray(Image.open(path), int).transpose(2, 0, 1)
    return np.count_nonzero((red > green + 80) & (red > blue + 80))


def test_a_person_stays_at_the_result_with_the_attempt_closed(wear, ear, small, data_folder):
    person, meanwhile = a_person_who_passes(), []

    def script(frame):
        if frame == 399:
            for writer in (t for t in threading.enumerate() if t.name == "attempt writer"):
                writer.join(60)
            meanwhile.extend(map(read_attempt, (data_folder / "attempts").iterdir()))
        return person(frame)

    visor = wear(script, {400: HudAction.QUIT})
    ran = drillbay("run", small, "--json")
    (path,) = (data_folder / "attempts").iterdir()
    assert (ran.code, ran.json["outcome"], ran.json["attempt"]) == (0, "passed", str(path))
    assert (ran.json["autopilot"], ran.json["display"], visor.frames) == (False, "vr", 400)
    assert ran.json["ticks"] == pytest.approx(ran.json["events"][-1]["t"] * 240, abs=1.1)
    assert ear.cues == [event["cue"] for event in ran.json["events"] if "cue" in event] != []
    assert visor.buzzed
    assert meanwhile[0].result["outcome"] == "passed"
    assert drillbay("replay", path, "--verify", "--headless").code == 0


def test_restart_and_next_trainee_each_begin_a_numbered_attempt(wear, small, tmp_path):
    actions = {
        3: HudAction.RECENTRE,
        4: HudAction.CALIBRATE_HEIGHT,
        6: HudAction.RESTART,
        10: HudAction.NEXT_TRAINEE,
    }
    visor = wear(choices=actions)
    (tmp_path / "class-3.attempt").write_text("somebody else's")
    record = tmp_path / "class.attempt"
    ran = drillbay("run", small, "--trainee", "Layla", "--record", record, "--seconds", 1, "--json")
    attempts = [read_attempt(tmp_path / f"class{n}.attempt") for n in ("", "-2", "-4")]
    assert [attempt.header.trainee for attempt in attempts] == ["Layla", "Layla", "Omar"]
    assert [attempt.result["ticks"] for attempt in attempts] == [48, 24, 168]
    assert (ran.json["trainee"], ran.json["attempt"]) == ("Omar", str(attempts[2].path))
    assert visor.asked == ["recentre", "calibrate_height", "forget_trainee", "close"]


def test_a_restart_in_a_facility_goes_back_to_its_start(wear, tmp_path):
    (site := tmp_path / "site.json").write_text(json.dumps(LAYOUT))
    visor = wear(choices={2: HudAction.RESTART, 4: HudAction.QUIT})
    assert (drillbay("run", site).code, visor.asked) == (0, ["recentre", "close"])


def test_a_later_attempts_world_is_freed_before_the_next_is_played(wear, small, monkeypatch):
    worlds, alive, load = [], [], display_stage.DisplayStage.load

    def note(stage, playthrough):
        worlds.append(weakref.ref(playthrough.sim.world))
        load(stage, playthrough)

    monkeypatch.setattr(display_stage.DisplayStage, "load", note)
    wear(
        lambda frame: alive.append([world() is not None for world in worlds[1:]]),
        {2: HudAction.RESTART, 4: HudAction.RESTART, 5: HudAction.QUIT},
    )
    assert drillbay("run", small).code == 0
    assert alive[-1] == [False, True]


def test_the_menu_button_stops_the_clock(wear, small):
    def pressing(frame):
        given = Input()
        given.left.menu = frame in (5, 15)
        return given

    wear(pressing, {21: HudAction.QUIT})
    assert drillbay("run", small, "--json").json["ticks"] == 12 * (4 + 5)


def test_what_is_watched_ends_by_itself_with_the_headless_hash(wear, small):
    headless = drillbay("run", small, "--headless", "--json").json
    wear(a_person_who_passes())  # whose hands count for nothing
    watched = drillbay("run", small, "--autopilot", "--json").json
    replayed = drillbay("replay", watched["attempt"], "--json").json
    assert watched["state_hash"] == replayed["state_hash"] == headless["state_hash"]


def test_a_viewer_can_pause_while_the_autopilot_holds_a_part(wear, small):
    def pressing(frame):
        given = Input()
        given.left.menu = frame == 35
        return given

    wear(pressing, {60: HudAction.QUIT})
    ran = drillbay("run", small, "--autopilot", "--json")
    assert (ran.json["ticks"], ran.json["objects"]["block"]["state"]) == (34 * 12, "held")


def test_verifying_goes_on_after_the_viewer_has_left(wear, small, tmp_path):
    drillbay("run", small, "--headless", "--record", tmp_path / "a.attempt")
    wear(choices={3: HudAction.QUIT})
    ran = drillbay("replay", tmp_path / "a.attempt", "--verify", "--vr", "--json")
    assert (ran.code, ran.json["verified"], ran.json["outcome"]) == (0, True, "passed")


def test_a_device_that_fails_leaves_a_result_and_a_whole_attempt(wear, small):
    def failing(frame):
        if frame == 11:
            raise DeviceError("The cable is out.")

    wear(failing)
    ran = drillbay("run", small, "--json")
    assert (ran.code, ran.json["error"], ran.json["ticks"]) == (3, "The cable is out.", 120)
    assert read_attempt(Path(ran.json["attempt"])).result["ticks"] == 120


def test_a_person_can_finish_when_the_disk_fills(wear, small, monkeypatch):
    writes, write = itertools.count(), store.Store.write

    def write_to_a_small_disk(self, batch):
        if next(writes) == 2:
            self._db.execute("PRAGMA query_only = 1")
        write(self, batch)

    monkeypatch.setattr(store.Store, "write", write_to_a_small_disk)
    wear(a_person_who_passes())
    ran = drillbay("run", small, "--seconds", 20, "--json")
    assert (ran.code, ran.json["outcome"]) == (2, "passed")
    assert "cannot be written" in ran.json["error"]


def test_with_no_headset_a_window_opens_and_its_last_frame_is_saved(x_display, small, tmp_path):
    picture = tmp_path / "last.png"
    words = ("--seconds", 0.3, "--window", "320x200", "--msaa", 1, "--screenshot", picture)
    ran = drillbay_process("run", small, "--json", *words, XR_RUNTIME_JSON=str(tmp_path / "none"))
    assert (ran.code, ran.json["display"], ran.json["ticks"]) == (0, "desktop", 72)
    assert "Using a window, since there is no headset." in ran.err
    with Image.open(picture) as image:
        assert image.size == (320, 200)
        assert len(image.getcolors(1 << 24)) > 100


def test_a_headless_screenshot_sees_the_bench_unless_the_head_looks_away(gl, small, tmp_path):
    picture, keyframes = tmp_path / "a.png", tmp_path / "keys.jsonl"
    words = ("run", small, "--headless", "--window", "320x200", "--screenshot", picture)
    assert drillbay(*words, "--seconds", 0).code == 0
    assert red_pixels(picture) > RED_BLOCK
    keyframes.write_text('{"t": 0, "head": {"orientation": [0.7071, 0, 0, 0.7071]}}')
    assert drillbay(*words, "--input", keyframes).code == 0
    assert red_pixels(picture) == 0
    gl.__enter__()  # The fixture releases the current context.


@pytest.mark.parametrize(
    ("flags", "system", "still"),
    [((), False, False), (("--reduced-motion",), False, True), ((), True, True)],
)
def test_the_flag_or_the_systems_setting_reduces_motion_in_every_attempt(
    wear, tmp_path, monkeypatch, flags, system, still
):
    (site := tmp_path / "site.json").write_text(json.dumps(LAYOUT))
    seen, prepare = set(), Renderer.prepare

    def watch(renderer, sim, view, panels=()):
        if panels:
            seen.add(view.still)
        prepare(renderer, sim, view, panels)

    monkeypatch.setattr(Renderer, "prepare", watch)
    monkeypatch.setattr(motion, "prefers_reduced_motion", lambda: system)
    wear(choices={2: HudAction.NEXT_TRAINEE, 4: HudAction.QUIT})
    assert (drillbay("run", site, *flags).code, seen) == (0, {still})
