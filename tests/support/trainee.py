"""Someone who uses a Hud as the frame loop lets them: by hands, one frame at a time."""

import math
from pathlib import Path

import numpy as np

from drillbay.app.hud import Hud
from drillbay.components.input import RIGHT, Input
from drillbay.formats.loading import load_pack
from drillbay.kernels.hand import FINGERTIP, INDEX_TIP, THUMB_TIP
from drillbay.kernels.rotation import UPRIGHT, about, rotate, swing, to_world
from drillbay.kernels.vector import FORWARD, X, add, along, sub, unit
from drillbay.render.view import Eye
from drillbay.scenario.events import Event
from drillbay.sim.simulation import Simulation
from drillbay.ui.panel import GLYPH

WORKSHOP = str(Path(__file__).parents[1] / "ui" / "workshop.json")
HEAD = (0.0, 0.7, 0.55), about(X, math.radians(-20))
SHOULDER = (0.2, 0.5, 0.45)


def eye(frame=HEAD, aspect=4 / 3, degrees=70):
    up = math.radians(degrees / 2)
    side = math.atan(aspect * math.tan(up))
    return Eye(*frame, (-side, side, up, -up))


class Trainee:
    def __init__(
        self, kind="vr", language="en", name="Amal", difficulty="guided", pack=None, **options
    ):
        self.sim = Simulation(pack or load_pack(WORKSHOP).pack, difficulty=difficulty)
        self.hud = Hud(self.sim, language, name, kind, **options)
        self.body = Input()
        """What the device reports."""
        self.body.head.frame, self.body.head_valid = HEAD, True
        self.hand = self.body.hands[RIGHT]
        self.hand.place(((0.2, 0.1, 0.6), UPRIGHT))
        self.actions = []
        self.wait()

    def wait(self, frames=1, typed=""):
        """Each frame is three ticks. `sent` is what the Hud let through in the last."""
        for _ in range(frames):
            self.sent = self.body.copy()
            if action := self.hud.update(self.sent, typed):
                self.actions.append(action)
            given = self.sent.copy()
            for _ in range(0 if self.hud.paused else 3):
                self.sim.tick(given)
                given.command = 0

    def hear(self, kind, **fields):
        """Presents an event, as the replay of another solver's attempt does."""
        self.sim.present(self.sim.ticks, self.sim.sample(), [Event(self.sim.time, kind, fields)])
        self.skip(0)

    def skip(self, seconds):
        self.sim.present(self.sim.ticks + round(240 * seconds), self.sim.sample(), [])
        self.hud.update(self.body.copy())

    @property
    def texts(self):
        lines = [text for panel in self.hud.panels for text in panel.face.texts]
        return [line.replace("\u00a0", " ") for line in lines]

    def sees(self, words):
        return any(words in text for text in self.texts)

    def panel(self, words):
        return next(p for p in reversed(self.hud.panels) if any(words in t for t in p.face.texts))

    def button(self, key):
        """The frame of the middle of the button with this key."""
        panel, hit = next((p, h) for p in self.hud.panels for h in p.face.hits if h.key == key)
        x, y = hit.area.centre
        return to_world(panel.frame, (x * panel.scale, y * panel.scale, 0.0)), panel.frame[1]

    def aim(self, point, origin=SHOULDER):
        self.hand.place((origin, swing(FORWARD, unit(sub(point, origin)))))
        self.pull(False)

    def pull(self, down):
        """The trigger or, for a bare hand, a pinch. It takes one frame."""
        if self.hand.tracked:
            self._spread(self.hand.grip.frame[0], 0.004 if down else 0.05)
        else:
            self.hand.trigger = float(down)
        self.wait()

    def click(self, key):
        self.click_at(self.button(key)[0])

    def click_at(self, point):
        self.aim(point)
        self.wait()
        self.pull(True)
        self.pull(False)

    def poke(self, key, depths=(0.05, 0.02, -0.005, 0.05)):
        """Moves the fingertip to each of these distances in front of the button."""
        centre, facing = self.button(key)
        inward = rotate(facing, FORWARD)
        for depth in depths:
            self.hand.place((along(centre, inward, -depth - FINGERTIP), facing))
            if self.hand.tracked:
                self._spread(along(centre, inward, -depth), 0.05)
            self.wait()

    def press_menu(self):
        for down in (True, False):
            self.body.left.menu = down
            self.wait(2)

    def carry(self, position, orientation=UPRIGHT, frames=30):
        start = np.array(self.hand.grip.position)
        for share in np.linspace(0, 1, frames):
            self.hand.place((start + (np.array(position) - start) * share, orientation))
            self.wait()
        self.wait(frames)

    def grab(self, position):
        self.hand.place((position, UPRIGHT))
        self.wait(2)
        self.hand.squeeze = 1.0
        self.wait(20)

    def position(self, name):
        return tuple(self.sim.summary()["objects"][name]["position"])

    def _spread(self, tip, gap):
        """Straight fingers that point up to `tip`, with the thumb `gap` beside it."""
        for joint in range(len(self.hand.joints)):
            self.hand.joints[joint] = add(tip, (0.0, -0.02 * (-joint % 5), 0.0))
        self.hand.joints[INDEX_TIP], self.hand.joints[THUMB_TIP] = tip, add(tip, (gap, 0.0, 0.0))


def glyphs(face):
    """The rows of a face's elements that are text."""
    return face.elements[face.elements[:, 12] == GLYPH]
