"""`drillbay replay` as a process, in a real window and through a real OpenXR runtime."""

import json
import shutil
import signal
import subprocess
import sys

import pytest

from drillbay.components.input import Input
from drillbay.devices.locomotion import Locomotion, heading
from drillbay.kernels.rotation import UPRIGHT, about, swing
from drillbay.kernels.vector import FORWARD, Y, add, sub, unit
from drillbay.records.attempt import read_attempt
from tests.support.desktop_run import xdotool
from tests.support.facilities import load_facility, step
from tests.support.gl import require
from tests.support.monado import monado, until
from tests.support.monado_run import run_in
from tests.support.small_pack import write_small

SECOND_MISTAKE = "  14.09 s  sequence error"


def test_keys_and_the_mouse_steer_a_window_which_stays_open(x_display, clumsy, tmp_path):
    require(shutil.which("xdotool") is not None, "this needs xdotool (Debian: apt install xdotool)")
    command = [sys.executable, "-m", "drillbay", "replay", clumsy, "--desktop", "--json"]
    command += ["--window", "320x200", "--msaa", "1"]
    log = tmp_path / "log"

    def said(words, times=1):
        until(lambda: log.read_text().count(words) >= times, words)

    with (
        log.open("w") as errors,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors) as process,
    ):
        try:
            said("4.09 s  sequence error")
            window = xdotool("search", "--name", "^drillbay$")
            xdotool("windowfocus", "--sync", window, "key", "Up", "Up")
            said("complete: ")
            xdotool("key", "p", "space")
            said(SECOND_MISTAKE, 2)
            said("complete: ", 2)
            # The start of the track, and then the play button.
            for x, y in ((40, 168), (53, 177)):
                xdotool("mousemove", "--window", window, x, y, "click", 1)
            said("complete: ", 3)
            process.send_signal(signal.SIGINT)
            result = json.loads(process.communicate(timeout=120)[0])
        finally:
            process.kill()
    assert log.read_text().count(" 4.09 s  sequence error") == 2
    assert result["state_hash"] == read_attempt(clumsy).result["state_hash"]


class Wearer:
    def __init__(self, run):
        self.run, self.player, self.eyes = run, Input(), run.pack.scene.eyes
        self.player.head.position = self.eyes
        for hand, x in zip(self.player.hands, (-0.15, 0.15), strict=True):
            hand.place((add(self.eyes, (x, -0.35, -0.15)), UPRIGHT))

    def press(self, hand, button):
        for down in (0.0, 1.0, 0.0):
            setattr(hand, button, down)
            self.run.show(self.player, 3)

    def click(self, across, up):
        """At these pixels from the middle of the bar, which is 0.5 m off and 40 degrees down."""
        x, y = 0.0007 * across, 0.0007 * up
        spot = add(self.eyes, (x, 0.766 * y - 0.3214, -0.6428 * y - 0.383))
        origin = self.player.right.grip.frame[0]
        self.player.right.place((origin, swing(FORWARD, unit(sub(spot, origin)))))
        self.press(self.player.right, "trigger")


def replaying(service, attempt):
    """Has `run_in` start a replay, with the same display flags."""
    client = service.client

    def swapped(*words):
        start, flags = words.index("run"), words.index("--json")
        return client(*words[:start], "replay", str(attempt), "--vr", *words[flags:])

    service.client = swapped
    return service


def test_controllers_steer_a_headset(clumsy, tmp_path):
    pack = str(write_small(tmp_path))
    with monado() as service, run_in(replaying(service, clumsy), pack, withheld="index") as run:
        wearer = Wearer(run)
        left = wearer.player.left
        run.hold_until(wearer.player, "Controllers: Touch.")
        wearer.press(left, "primary")
        wearer.press(left, "secondary")
        wearer.press(left, "secondary")
        wearer.click(-321, -21)  # play
        run.hold_until(wearer.player, SECOND_MISTAKE)
        wearer.press(left, "primary")
        wearer.click(0, 12)  # the middle of the track
        run.show(wearer.player, 10)
        result = run.finish()
    assert result["ticks"] == pytest.approx(read_attempt(clumsy).ticks / 2, abs=40)


def test_a_headsets_viewer_walks_through_walls_and_goes_to_the_trainee():
    locomotion = Locomotion(
        load_facility(step("s", "location_visit", zoneId="zone-plant")).pack.scene
    )
    locomotion.roam()

    def head(stick):
        viewer = Input()
        viewer.head.frame, viewer.head_valid = ((0.3, 1.2, 0.0), about(Y, 0.0)), True
        viewer.left.stick = stick
        locomotion.update(viewer, 0.1)
        return viewer.head.frame

    walked = [head((0.0, 1.0)) for _ in range(40)][-1]
    assert (walked[0][2], locomotion.fade) == (pytest.approx(1.0 - 4 * 1.6), 0.0)
    locomotion.go_to(((6.0, 1.7, -1.0), about(Y, 2.0)))
    place, turn = head((0.0, 0.0))
    assert (*place, heading(turn)) == pytest.approx((6.0, 1.2, -1.0, 2.0))
