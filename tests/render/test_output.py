"""The picture's encoding, orientation and edges, and the cost of drawing it."""

import gc
import math
import sys
from dataclasses import replace

import moderngl
import numpy as np
import pytest

from drillbay.components.pose import Pose
from drillbay.components.visual import Visual
from drillbay.errors import DeviceError
from drillbay.kernels.rotation import UPRIGHT, about
from drillbay.kernels.vector import Z
from drillbay.render.offscreen import offscreen_context
from drillbay.render.view import TeleportArc
from drillbay.sim.build import Builder
from tests.support.studio import (
    BLUE,
    FRONT,
    GREEN,
    RED,
    SIZE,
    WHITE,
    centre_of,
    lamp,
    mostly,
    pixel,
    simulation,
    thing,
)

SRGB8_ALPHA8 = 0x8C43
WALL = thing("wall", "box", (3.0, 3.0, 0.1), lamp(WHITE))


def ball(name, color, position):
    return thing(name, "sphere", (0.05,), lamp(color), position)


@pytest.mark.parametrize("samples", [0, 4])
@pytest.mark.parametrize("storage", [None, SRGB8_ALPHA8], ids=["RGBA8", "SRGB8_ALPHA8"])
def test_linear_half_is_stored_as_188_in_either_kind_of_framebuffer(studio, gl, storage, samples):
    scene = studio(WALL, lighting=0.0, samples=samples)
    texture = gl.texture((16, 16), 4, internal_format=storage)
    scene.renderer.prepare(scene.sim, scene.view, [])
    scene.renderer.draw([FRONT], gl.framebuffer([texture]))
    stored = np.frombuffer(texture.read(), np.uint8).reshape(-1, 4)
    assert stored[:, :3] == pytest.approx(255 * (1.055 * 0.5 ** (1 / 2.4) - 0.055), abs=1.0)
    assert (stored[:, 3] == 255).all()


def test_the_picture_is_upright_and_the_framebuffer_starts_at_the_bottom(studio, gl):
    scene = studio(ball("up", RED, (0.0, 0.3, 0.0)), ball("right", GREEN, (0.3, 0.0, 0.0)))
    image = scene.shoot()
    assert centre_of(mostly(image, 0)) == pytest.approx((0.0, 0.3), abs=0.005)
    assert centre_of(mostly(image, 1)) == pytest.approx((0.3, 0.0), abs=0.005)
    framebuffer = gl.simple_framebuffer((SIZE, SIZE))
    scene.renderer.draw([FRONT], framebuffer)
    rows = np.frombuffer(framebuffer.read(), np.uint8).reshape(SIZE, SIZE, 3)
    assert (rows[::-1] == image).all()


def test_parallax_is_the_eyes_distance_over_the_depth(studio):
    scene = studio(ball("near", RED, (0.0, 0.1, 0.5)), ball("far", GREEN, (0.0, -0.2, -1.0)))
    left, right = (scene.shoot(replace(FRONT, position=(x, 0.0, 1.0))) for x in (-0.032, 0.032))
    for channel, depth in ((0, 0.5), (1, 2.0)):
        shift = centre_of(mostly(left, channel))[0] - centre_of(mostly(right, channel))[0]
        assert shift == pytest.approx(0.064 / depth, abs=0.004)


def test_a_lopsided_field_of_view_puts_straight_ahead_off_centre(studio):
    fov = tuple(math.atan(tangent) for tangent in (-0.75, 0.25, 0.4, -0.6))
    image = studio(ball("ahead", RED, (0.0, 0.0, 0.0))).shoot(replace(FRONT, fov=fov))
    assert centre_of(mostly(image, 0)) == pytest.approx((0.25, 0.1), abs=0.005)


@pytest.mark.parametrize(
    ("samples", "smooth"), [(0, False), (1, False), (2, True), (4, True), (999, True)]
)
def test_msaa_gives_an_edge_shades_between_its_two_sides(studio, samples, smooth):
    slab = thing("slab", "box", (0.5, 0.5, 0.01), lamp(WHITE), orientation=about(Z, 0.3))
    grey = studio(slab, samples=samples, lighting=0.0).shoot()[..., 1]
    between = np.count_nonzero((grey > 60) & (grey < 180))
    assert between > SIZE if smooth else between == 0


def test_msaa_averages_light_and_not_encoded_bytes(studio):
    """A slab that covers a quarter of the picture gives a quarter of its light, edges and all."""
    slab = thing("slab", "box", (0.5, 0.5, 0.001), lamp(WHITE), orientation=about(Z, 0.3))
    black = thing("black", "box", (3.0, 3.0, 0.01), lamp(WHITE, 0.0), (0.0, 0.0, -0.1))
    stored = studio(slab, black, lighting=0.0).shoot(size=16)[..., 1] / 255
    light = np.where(stored > 0.04045, ((stored + 0.055) / 1.055) ** 2.4, stored / 12.92)
    assert light.mean() == pytest.approx(0.25 * 0.5, rel=0.03)


def test_a_thousand_objects_of_forty_models_take_no_more_calls_than_one(studio):
    places = [(0.024 * (n % 40) - 0.47, 0.036 * (n // 40) - 0.44, 0.0) for n in range(1000)]
    crowd = [
        thing(f"n{n}", "box", (0.018, 0.02, 0.001 + 1e-4 * (n % 40)), lamp(RED), place)
        for n, place in enumerate(places)
    ]
    one, many = studio(crowd[0]), studio(*crowd)
    one.shoot()
    shown = mostly(many.shoot(), 0)
    assert all(shown[pixel(x, y)] for x, y, _ in places)
    assert many.renderer.draw_calls == one.renderer.draw_calls <= 10


def test_a_second_view_of_a_frame_draws_no_shadows(studio, gl):
    scene = studio(WALL)
    scene.shoot()
    first = scene.renderer.draw_calls
    scene.renderer.draw([FRONT], gl.simple_framebuffer((8, 8)))
    assert scene.renderer.draw_calls == first - 2  # One call for each shadow map.


def test_prepare_makes_no_gl_call_even_for_a_new_model(studio):
    scene = studio(WALL)
    Builder(scene.sim.world, scene.sim.cast).add_object(ball("new", RED, (0.0, 0.0, 0.3)))
    scene.get("new", Visual).highlight = True
    scene.player.right.place(((0.1, 0.0, 0.5), UPRIGHT))
    scene.view.teleport = TeleportArc(((0.0, 0.0, 0.0), (0.0, 0.0, -1.0)), True)
    files = set()
    gc.collect()  # Or an earlier test's GL objects may be finalised inside `prepare`.
    sys.setprofile(lambda frame, event, argument: files.add(frame.f_code.co_filename))
    try:
        scene.renderer.prepare(scene.sim, scene.view, [])
    finally:
        sys.setprofile(None)
    assert any(name.endswith("meshes.py") for name in files)
    assert not [name for name in files if "moderngl" in name or "OpenGL" in name]


def test_entities_and_models_come_and_go_at_run_time(studio):
    scene = studio(ball("old", BLUE, (-0.3, 0.0, 0.0)))
    scene.shoot()
    builder = Builder(scene.sim.world, scene.sim.cast)
    for n in range(100):  # Enough to outgrow the tables and the mesh buffers.
        builder.add_object(thing(f"n{n}", "sphere", (0.05 + 1e-5 * n,), lamp(RED), (0.2, 0.1, 0)))
    image = scene.shoot()
    assert centre_of(mostly(image, 0)) == pytest.approx((0.2, 0.1), abs=0.005)
    assert centre_of(mostly(image, 2)) == pytest.approx((-0.3, 0.0), abs=0.005)
    scene.sim.world.delete(scene.sim.world.entity_at(scene.sim.cast.rows["old"]))
    assert not mostly(scene.shoot(), 2).any()


def test_a_frame_is_drawn_between_the_last_two_ticks(studio):
    scene = studio(thing("bar", "box", (0.3, 0.02, 0.02), lamp(RED), (0.2, 0.0, 0.0)))
    pose = scene.get("bar", Pose)
    pose.last_position = (-0.2, 0.0, 0.0)
    assert centre_of(mostly(scene.shoot(blend=0.25), 0)) == pytest.approx((-0.1, 0.0), abs=0.005)
    # The negated quaternion is the same turn, and must not send the blend the long way round.
    pose.orientation = np.negative(about(Z, 0.6))
    rows, columns = np.nonzero(mostly(scene.shoot(blend=0.5), 0))
    assert np.polyfit(columns, -rows, 1)[0] == pytest.approx(math.tan(0.3), abs=0.02)


def test_a_new_attempt_replaces_the_last_one(studio):
    scene = studio(ball("first", RED, (0.0, 0.0, 0.0)))
    scene.shoot()
    scene.sim = simulation(ball("second", GREEN, (0.2, 0.0, 0.0)))
    with pytest.raises(ValueError, match=r"Renderer\.load"):
        scene.shoot()
    scene.renderer.load(scene.sim)
    image = scene.shoot()
    assert mostly(image, 1).any()
    assert not mostly(image, 0).any()


def test_resizing_and_releasing_leave_the_context_usable(studio, gl):
    scene = studio(WALL, lighting=0.0)
    for size in (8, 9, 10, 11, 12, 8):
        assert scene.shoot(size=size) == pytest.approx(188, abs=1)
    scene.renderer.release()
    assert studio(WALL, lighting=0.0).shoot() == pytest.approx(188, abs=1)


def test_with_no_opengl_the_error_says_what_to_install(monkeypatch):
    def refuse(**settings):
        raise Exception("cannot open display")

    monkeypatch.setattr(moderngl, "create_context", refuse)
    with pytest.raises(DeviceError, match=r"cannot open display.*graphics driver"):
        offscreen_context()
