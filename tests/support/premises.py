"""Facilities in front of a camera, for tests that judge pictures."""

import numpy as np
import pytest

from drillbay.app.hud.fixtures import Fixtures
from drillbay.app.hud.words import Voice
from drillbay.autopilot.figure import facing
from drillbay.kernels.vector import along, sub
from drillbay.render.offscreen import picture
from drillbay.render.renderer import Renderer
from drillbay.render.view import Eye, View
from drillbay.ui.panel import Facing
from tests.support.facilities import Visitor, load_facility
from tests.support.gl import lent_context
from tests.support.studio import FOV, SIZE


class Tourist(Visitor):
    """A visitor with a camera, whose picture is as wide as it is far away."""

    def __init__(self, renderer, *steps, language="en", difficulty="guided", **fields):
        super().__init__(load_facility(*steps, **fields).pack, difficulty)
        self.renderer = renderer
        renderer.gl.__enter__()  # Another test's context may have been current since.
        renderer.load(self.sim)
        self.fixtures = Fixtures(self.sim, Voice(language), "", Facing.SCREEN)

    def prepare(self, eye, target, player=None, **view):
        player, turn = (player or self.input).copy(), facing(sub(target, eye))
        player.head.frame = eye, turn
        self.panels = self.fixtures.printed + self.fixtures.readings(eye)
        self.renderer.prepare(
            self.sim, View(player, hands_shown=(False, False), **view), self.panels
        )
        return Eye(eye, turn, FOV)

    def shoot(self, eye, target, **view):
        camera = self.prepare(eye, target, **view)
        image = np.asarray(picture(self.renderer, camera, (SIZE, SIZE))).astype(int)
        assert self.renderer.gl.error == "GL_NO_ERROR"
        return image

    def close_up(self, target, away=0.3, **view):
        """From the +Z side."""
        return self.shoot(along(target, (0.0, 0.0, 1.0), away), target, **view)

    def texts(self, eye=(0.0, 1.6, 0.0)):
        faces = (panel.face for panel in self.fixtures.readings(eye))
        return [text.strip("\u200e") for face in faces for text in face.texts]


@pytest.fixture(scope="module")
def tour():
    """Call it as `load_facility`. A module's tests share a renderer, which is slow to make."""
    for gl in lent_context():
        renderer = Renderer(gl, 0)
        yield lambda *steps, renderer=renderer, **fields: Tourist(renderer, *steps, **fields)


def middle(image):
    return image[SIZE // 2, SIZE // 2]


def like(image, color):
    """Where the picture is near a colour, given from 0 to 255."""
    return np.abs(image - color).max(axis=2) < 50
