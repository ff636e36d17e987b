"""Real X events, sent by xdotool to a real window."""

import math
import shutil
import time

import pytest

from drillbay.app.hud.choices import Screen
from drillbay.devices.desktop import Desktop
from drillbay.formats.loading import load_pack
from drillbay.sim.simulation import Simulation
from tests.support.desk import Desk
from tests.support.desktop_run import desktop_run, xdotool
from tests.support.gl import require

SIZE = (400, 250)
PROGRESS = ("stepPassed", "prepared")
MISTAKES = ("sequenceError", "toolError", "safetyViolation", "stepFailed")


def test_the_whole_lockout_drill_is_done_by_mouse_and_keyboard(x_display, tmp_path):
    # A windowless twin of the drill works out where to point, from the pack as it is now.
    twin = Desk(load_pack("loto").pack, size=SIZE)
    twin.anywhere = False
    with desktop_run("loto", tmp_path, SIZE) as run:
        while not twin.sim.finished:
            goal = twin.sim.progress.goal
            twin.do_goal()
            run.play(twin.gestures)
            twin.gestures.clear()
            done = sum(event.type in PROGRESS for event in twin.sim.events)
            run.until(lambda n=done: len(run.events(*PROGRESS)) >= n or run.events(*MISTAKES), goal)
            assert run.events(*MISTAKES) == []

        assert len(run.events("stepPassed")) == 7
        assert len(run.events("LOTO_COMPLETE")) == 1
        assert [event["object"] for event in run.events("snapped")] == ["hasp", "padlock"]
        assert [event["object"] for event in run.events("latched")] == ["valve"]

        twin.click(twin.card_button(lambda key: key is Screen.NAME))
        run.play(twin.gestures)
        xdotool("type", "Sarah Wx")
        xdotool("key", "BackSpace", "Return")
        run.until(lambda: run.log().count("Recording to") == 2, "the next trainee's attempt")
        assert run.finish()["trainee"] == "Sarah W"


class Viewer:
    """Runs a `Desktop` in this process, and keeps what it was last asked to draw."""

    def __init__(self, desktop):
        self.desktop, self.draws = desktop, 0
        self.window = xdotool("search", "--sync", "--name", "^drillbay$")

    def until(self, condition):
        deadline = time.monotonic() + 60
        while True:
            frame = self.desktop.begin_frame()
            self.desktop.end_frame(self._draw)
            if condition(frame):
                return frame
            assert time.monotonic() < deadline

    def _draw(self, eyes, framebuffer):
        (self.eye,), self.viewport, self.draws = eyes, framebuffer.viewport, self.draws + 1


@pytest.fixture
def viewer(x_display, workshop):
    require(shutil.which("xdotool") is not None, "this needs xdotool (Debian: apt install xdotool)")
    sim = Simulation(workshop)
    desktop = Desktop(lambda: sim, SIZE)
    yield Viewer(desktop)
    desktop.close()


def test_a_resized_window_is_filled_and_its_cursor_still_aims_true(viewer):
    xdotool("windowsize", "--sync", viewer.window, 301, 501)
    viewer.until(lambda _: viewer.viewport == (0, 0, 301, 501))
    _, right, up, _ = viewer.eye.fov
    assert math.tan(right) / math.tan(up) == pytest.approx(301 / 501)
    xdotool("mousemove", "--window", viewer.window, 150, 250)
    ahead = pytest.approx(viewer.eye.orientation)
    viewer.until(lambda frame: frame.input.right.aim.frame[1] == ahead)


def test_the_right_button_looks_and_a_key_walks(viewer):
    start = viewer.until(lambda _: True).input.head.frame
    xdotool("windowfocus", "--sync", viewer.window, "mousemove", "--window", viewer.window, 99, 99)
    xdotool("mousedown", 3, "mousemove_relative", 80, 0, "mouseup", 3, "key", "s")
    head = viewer.until(lambda frame: frame.input.head.frame[0] != start[0]).input.head
    assert head.orientation[1] < -0.1
    assert head.position[0] < start[0][0]


def test_a_hidden_window_pauses_draws_nothing_and_comes_back(viewer):
    viewer.until(lambda frame: frame.focused)
    xdotool("windowunmap", "--sync", viewer.window)
    hidden = viewer.until(lambda frame: not frame.focused).time
    draws, frames = viewer.draws, []
    viewer.until(lambda frame: frames.append(frame) or frame.time > hidden + 0.5)
    assert viewer.draws == draws
    assert len(frames) < 30  # It sleeps between frames. A slow machine only makes them fewer.
    xdotool("windowmap", "--sync", viewer.window)
    viewer.until(lambda frame: frame.focused and viewer.draws > draws)
