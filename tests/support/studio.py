"""Small scenes in front of a camera, for tests that judge pictures."""

import math
from dataclasses import replace

import numpy as np

from drillbay.components.input import Input
from drillbay.formats.pack import Goal, Pack, Step
from drillbay.formats.scene import Material, ObjectSpec, Scene, Shape
from drillbay.kernels.rotation import UPRIGHT, about
from drillbay.kernels.vector import X
from drillbay.render.offscreen import picture
from drillbay.render.renderer import Renderer
from drillbay.render.view import Eye, View
from drillbay.sim.simulation import Simulation

SIZE = 128
FOV = (-math.atan(0.5), math.atan(0.5), math.atan(0.5), -math.atan(0.5))
"""At 1 m the picture is 1 m across, so a metre there is `SIZE` pixels."""
FRONT = Eye((0.0, 0.0, 1.0), UPRIGHT, FOV)
ABOVE = Eye((0.0, 1.0, 0.0), about(X, -math.pi / 2), FOV)
RED, GREEN, BLUE, WHITE = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0), (1.0, 1.0, 1.0)
MATT = Material((0.7, 0.7, 0.7), rough=1.0)


def lamp(color, intensity=0.5):
    """Shines with linear `intensity` in each channel where `color` is 1."""
    return Material((0.0, 0.0, 0.0), emissive=color, emissive_intensity=intensity)


def thing(name, kind, size, material=MATT, position=(0.0, 0.0, 0.0), **more):
    return ObjectSpec(name, (Shape(kind, size, material),), position=position, **more)


def simulation(*objects, **scene):
    """With no gravity, and one step that stays open and highlights nothing in sight."""
    unseen = thing("unseen", "sphere", (0.01,), position=(2.5, 0.0, 2.5), button="button")
    description = Scene((*objects, unseen), gravity=(0.0, 0.0, 0.0), **scene)
    return Simulation(Pack("studio", description, (Step("wait", Goal("poke", "unseen")),)))


def pixel(x, y):
    """The row and column at which `FRONT` sees a point of the plane z = 0."""
    return int(SIZE * (0.5 - y)), int(SIZE * (0.5 + x))


def centre_of(mask):
    """The mean of the marked pixels, as x and y on the plane 1 m from the eye."""
    rows, columns = np.nonzero(mask)
    return (columns.mean() + 0.5) / SIZE - 0.5, 0.5 - (rows.mean() + 0.5) / SIZE


def mostly(image, channel):
    """Where one channel is well above both others."""
    others = np.delete(image, channel, axis=2).max(axis=2)
    return image[..., channel] > others + 60


class Studio:
    def __init__(self, gl, *objects, samples=4, renderer=None, **scene):
        self.sim = simulation(*objects, **scene)
        self.renderer = renderer or Renderer(gl, samples)
        self.renderer.load(self.sim)
        self.player = Input()
        self.player.rig.position = self.sim.cast.scene.spawn
        self.player.head.frame, self.player.head_valid = ((0.0, 0.0, 3.0), UPRIGHT), True
        self.view = View(self.player)

    def get(self, name, kind):
        world = self.sim.world
        return world.get(world.entity_at(self.sim.cast.rows[name]), kind)

    def run(self, seconds):
        for _ in range(round(seconds * 240)):
            self.sim.tick(self.player)

    def take(self, position, orientation=UPRIGHT):
        """Closes the right hand at `position`."""
        self.player.right.place((position, orientation))
        self.run(0.05)
        self.player.right.squeeze = 1.0
        self.run(0.3)

    def carry(self, position):
        start = self.player.right.grip.position.copy()
        for share in np.linspace(0.0, 1.0, 120):
            place = start + (np.array(position) - start) * share
            self.player.right.place((place, self.player.right.grip.frame[1]))
            self.sim.tick(self.player)
        self.run(0.3)

    def shoot(self, eye=FRONT, size=SIZE, **view):
        self.renderer.prepare(self.sim, replace(self.view, **view), [])
        image = np.asarray(picture(self.renderer, eye, (size, size))).astype(int)
        assert self.renderer.gl.error == "GL_NO_ERROR"
        return image
