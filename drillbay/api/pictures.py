"""Draws a program's simulation into arrays."""

import weakref

import moderngl
import numpy as np
from numpy.typing import ArrayLike, NDArray

from drillbay.app.hud.control_panels import ControlPanels
from drillbay.app.hud.fixtures import Fixtures
from drillbay.app.hud.instruments import InstrumentFaces
from drillbay.app.hud.words import Voice
from drillbay.app.screenshot import eye_of, seen_from
from drillbay.autopilot.figure import facing
from drillbay.errors import UnusableError
from drillbay.kernels.vector import ZERO, Vec, sub
from drillbay.render.offscreen import offscreen_context, picture, release_context
from drillbay.render.renderer import Renderer
from drillbay.render.view import View
from drillbay.sim.simulation import Simulation
from drillbay.ui.panel import Facing

_LARGEST = 8192


class Studio:
    """It has a GL context of its own, which ends with it."""

    def __init__(self, sim: Simulation) -> None:
        self._sim, self._gl = sim, offscreen_context()
        with self._gl:
            self._renderer = Renderer(self._gl)
            self._renderer.load(sim)
        self._fixtures = Fixtures(sim, Voice("en"), "", Facing.SCREEN)
        self._controls = ControlPanels(sim, Voice("en"))
        self._instruments = InstrumentFaces(sim, Voice("en"))
        weakref.finalize(self, _abandoned.append, self._gl)
        while _abandoned:
            release_context(_abandoned.pop())

    def picture(
        self, size: tuple[int, int], eye: ArrayLike | None, target: ArrayLike | None
    ) -> NDArray[np.uint8]:
        if len(size) != 2 or not all(1 <= side <= _LARGEST for side in size):
            raise UnusableError(f"{size!r} is not a width and a height from 1 to {_LARGEST}.")
        size = int(size[0]), int(size[1])
        player = seen_from(self._sim.input, self._sim.pack.scene)
        if eye is not None or target is not None:
            place = player.head.frame[0] if eye is None else _point(eye)
            gaze = sub(ZERO if target is None else _point(target), place)
            if gaze == ZERO:
                raise UnusableError("the eye is at its target. Move one of them.")
            player.head.frame = place, facing(gaze)
        faces = (
            self._fixtures.printed
            + self._fixtures.readings(player.head.frame[0])
            + self._controls.panels()
        )
        faces += self._instruments.panels()
        with self._gl:
            self._renderer.prepare(self._sim, View(player), faces)
            return np.array(picture(self._renderer, eye_of(player, size), size))


_abandoned: list[moderngl.Context] = []
"""The collector may run while another context draws, so it only lists those to end."""


def _point(value: ArrayLike) -> Vec:
    point = np.asarray(value, float)
    if point.shape != (3,) or not np.isfinite(point).all():
        raise UnusableError(f"{value!r} is not a place. Give (x, y, z) in metres.")
    x, y, z = point.tolist()
    return x, y, z
