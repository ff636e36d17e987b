"""Somebody at a window with the real controls, cards and renderer, whose frames come when asked."""

import numpy as np

from drillbay.app import display_stage
from drillbay.app.review.loop import ReviewLoop
from drillbay.app.review.review import review_of
from drillbay.devices.desktop.camera import Camera
from drillbay.devices.desktop.framing import work_points
from drillbay.devices.desktop.roaming import Roamer
from drillbay.kernels.rotation import to_local, to_world
from drillbay.records.attempt import read_attempt
from drillbay.records.reopening import pack_of

FPS = 20
_SIZE = 240, 150


def simulation_of(attempt):
    return attempt.header.simulation(pack_of(attempt, (), print))


def spot_of(bar, key, share=0.5):
    """In the world: `share` of the way across the bar's button."""
    panel = bar.panels[0]
    left, bottom, right, top = next(hit.area for hit in panel.face.hits if hit.key == key)
    x, y = left + share * (right - left), 0.75 * bottom + 0.25 * top
    return to_world(panel.frame, (x * panel.scale, y * panel.scale, 0.0))


class Viewer:
    """It is the display and the speaker."""

    kind, audio_device, typing, closed = "desktop", None, False, False

    def __init__(self, path, gl, monkeypatch):
        self.gl, self.attempt = gl, read_attempt(path)
        self.sim = simulation_of(self.attempt)
        self.cues, self.tracks = [], {}
        self._target, self._drawing = gl.simple_framebuffer(_SIZE), False
        monkeypatch.setattr(display_stage, "open_speaker", lambda device, log: self)
        self.stage = display_stage.DisplayStage(self, 1, None)
        self.review = review_of(self.attempt, self.sim, stays=True)
        self.transport = self.review.transport
        self.loop = ReviewLoop(self.stage, self.review, stopped=self._count)
        self.wait()

    def wait(self, frames=1):
        """And then until any seek is done."""
        self._left = frames
        self.loop.run()

    def press(self, *keys):
        for key in keys:
            self.controls.key(key, True)
            self.controls.key(key, False)
            self.wait(2 if key == "escape" else 1)

    def point(self, key, share=0.5, above=0.0):
        camera = self.controls.camera
        x, y, z = to_local(camera.frame, spot_of(self.loop.bar, key, share))
        side, up = camera.spread
        self.controls.move((0.5 - 0.5 * x / z / side, 0.5 + 0.5 * y / z / up - above))

    def click(self, key, share=0.5):
        """All of it between two frames."""
        self.point(key, share)
        self.controls.left_button(True)
        self.controls.left_button(False)
        self.wait(2)

    def go(self, tick):
        self.transport.seek(tick)
        self.wait()

    @property
    def bar_says(self):
        return "\n".join(text for panel in self.loop.bar.panels for text in panel.face.texts)

    def picture(self):
        self._drawing = True
        self.wait()
        self._drawing = False
        return np.frombuffer(self._target.read(), np.uint8).astype(int)

    def roam(self):
        camera = Camera(self.sim.pack.scene, _SIZE[0] / _SIZE[1], work_points(self.sim))
        self.controls = Roamer(camera, (0.5, 0.0), self.sim.input)

    def go_to(self, actor):
        self.controls.ridden = actor

    def begin_frame(self):
        return self.controls.frame(1 / FPS, True)

    def end_frame(self, draw):
        if self._drawing:
            draw((self.controls.camera.eye,), self._target)

    def play(self, cue, position):
        self.cues.append(cue)

    def play_tracks(self, tracks):
        self.tracks = tracks

    def listen(self, head):
        pass

    def run_engine(self, revs, position):
        pass

    def close(self):
        self.review.close()

    def _count(self):
        self._left -= 1
        return self._left < 0 and self.transport.seeker.arrived
