"""Both eyes in one pass, and culling."""

import math
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from drillbay.app.hud import Hud
from drillbay.components.input import Input
from drillbay.components.visual import Visual
from drillbay.formats.loading import load_pack
from drillbay.formats.scene import Material, ObjectSpec, Shape
from drillbay.kernels.rotation import UPRIGHT, about, multiply, to_world
from drillbay.kernels.vector import X, Y, add
from drillbay.render.offscreen import EyeImages, picture
from drillbay.render.renderer import Renderer
from drillbay.render.view import TeleportArc, View, eye_pair
from drillbay.sim.simulation import Simulation
from tests.support.gl import lent_context
from tests.support.studio import ABOVE, FRONT, RED, SIZE, WHITE, lamp, mostly, pixel, thing

EYE = (128, 136)


def both(renderer, eyes, size=EYE):
    with closing(EyeImages(renderer.gl, size, 2)) as drawn:
        renderer.draw(eyes, drawn.framebuffer)
        images = [np.asarray(drawn.picture(side)).astype(int) for side in range(2)]
    assert renderer.gl.error == "GL_NO_ERROR"
    return images


def alone(renderer, eye):
    return np.asarray(picture(renderer, eye, EYE)).astype(int)


@pytest.fixture(scope="module", params=[("leak-response", 4), ("lunar-hands", 0)], ids=str)
def staged(request):
    """A renderer with a frame of every kind of layer, and the head that it is seen from."""
    name, samples = request.param
    sim, player = Simulation(load_pack(name).pack), Input()
    scene = sim.pack.scene
    head = add(scene.eyes, (0.0, -0.2, 0.0)), about(X, -0.5)
    player.rig.position, player.head.frame, player.head_valid = scene.spawn, head, True
    for hand, x in zip(player.hands, (-0.25, 0.25), strict=True):
        hand.place((to_world(head, (x, -0.1, -0.35)), head[1]))
    for _ in range(480 if scene.fluid else 2):
        sim.tick(player)
    sim.world.table(Visual)["highlight"][sim.world.rows(Visual)[::3]] = True
    hud = Hud(sim, "en", "", "vr")
    hud.update(player)
    arc = TeleportArc((to_world(head, (0.2, 0.0, -0.3)), add(scene.spawn, (-1, 0, -0.5))), True)
    for gl in lent_context():
        renderer = Renderer(gl, samples)
        renderer.load(sim)
        renderer.prepare(sim, View(player, 0.5, arc), hud.panels)
        both(renderer, eye_pair(head))
        yield renderer, head


@pytest.mark.parametrize("yaw", [0.0, 0.9])
def test_each_eye_of_one_pass_is_that_eye_drawn_alone(staged, yaw):
    renderer, (position, orientation) = staged
    left, right = eye_pair((position, multiply(about(Y, yaw), orientation)))
    eyes = left, replace(right, orientation=multiply(right.orientation, about(Y, -0.1)))
    together = both(renderer, eyes)
    assert (np.abs(together[0] - together[1]) > 8).mean() > 0.2
    for eye, image in zip(eyes, together, strict=True):
        # A vertex may round to the next sub-pixel, and an edge then takes one sample more.
        error = np.abs(image - alone(renderer, eye)).max(axis=2)
        assert (error > 2).mean() < 0.002
        assert (error[:, [0, -1]] > 2).mean() < 0.02


def test_two_eyes_take_the_calls_of_one(staged):
    renderer, head = staged
    eye = eye_pair(head)[0]
    alone(renderer, eye)
    one = renderer.draw_calls, renderer.instances_drawn
    both(renderer, (eye, eye))
    assert (renderer.draw_calls, renderer.instances_drawn) == one


@pytest.mark.parametrize("yaw", [0.0, 1.0, 2.5, -1.4])
def test_culling_changes_no_pixel_and_draws_less(staged, monkeypatch, yaw):
    renderer, (position, orientation) = staged
    eyes = eye_pair((position, multiply(about(Y, yaw), orientation)))
    culled, drawn = both(renderer, eyes), renderer.instances_drawn
    monkeypatch.setattr(renderer, "culls", False)
    assert np.array_equal(both(renderer, eyes), culled)
    assert 0 < drawn < renderer.instances_drawn


def test_what_either_eye_sees_is_drawn_and_nothing_else(studio):
    """Each eye's picture is 1 m wide at the row of balls, and the eyes are 2 m apart."""
    row = [thing(f"n{n}", "sphere", (0.02,), lamp(RED), (0.2 * n, 0, 0)) for n in range(-10, 11)]
    behind = thing("behind", "box", (0.5, 0.5, 0.5), position=(1.0, 0.0, 2.0))
    scene = studio(*row, behind)
    scene.shoot()
    eyes = [replace(FRONT, position=(x, 0.0, 1.0)) for x in (-1.0, 1.0)]
    for image in both(scene.renderer, eyes, (SIZE, SIZE)):
        assert all(mostly(image, 0)[pixel(0.2 * n, 0.0)] for n in range(-2, 3))
    assert scene.renderer.instances_drawn == 10


def test_a_long_turned_part_is_drawn_though_its_origin_is_far_out_of_view(studio):
    arm = Shape("box", (0.05, 0.05, 2.0), lamp(RED), (0.0, 0.0, 1.0))
    spec = ObjectSpec("arm", (arm,), position=(-2.0, 0.0, 0.0), orientation=about(Y, math.pi / 2))
    assert mostly(studio(spec).shoot(), 0)[pixel(-0.2, 0.0)]


@pytest.mark.parametrize("dynamic", [False, True])
def test_what_is_out_of_view_still_casts_its_shadow(studio, dynamic):
    floor = thing("floor", "box", (3.0, 0.01, 3.0), Material(WHITE, rough=1.0))
    roof = thing("roof", "box", (0.5, 0.01, 0.5), position=(-0.29, 1.1, 0.44), dynamic=dynamic)
    shaded, open_floor = studio(floor, roof), studio(floor)
    middle = pixel(0.0, 0.0)
    assert shaded.shoot(ABOVE)[middle].sum() < 0.9 * open_floor.shoot(ABOVE)[middle].sum()
    assert shaded.renderer.instances_drawn == 1


def test_three_eyes_are_refused(studio, gl):
    with pytest.raises(ValueError, match="one eye or two"):
        studio().renderer.draw([FRONT] * 3, gl.simple_framebuffer((8, 8)))


def test_a_headsets_eyes_are_64_mm_apart_and_mirror_each_other():
    left, right = eye_pair(((0.0, 1.6, 0.0), UPRIGHT))
    assert np.subtract(right.position, left.position) == pytest.approx((0.064, 0.0, 0.0))
    assert left.fov[:2] == (-right.fov[1], -right.fov[0])
