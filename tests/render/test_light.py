from dataclasses import replace

import numpy as np
import pytest

from drillbay.components.body import Body
from drillbay.components.pose import Pose
from drillbay.formats.scene import GrabSpec, Material, Scene, Shape
from drillbay.formats.surroundings import furnished
from drillbay.kernels.body import SNAPPED
from drillbay.render.occlusion import openness
from drillbay.render.shadows import LIGHT
from drillbay.render.solids import solid
from tests.support.studio import ABOVE, MATT, RED, WHITE, centre_of, lamp, mostly, pixel, thing

GROUND = thing("ground", "box", (4.0, 0.1, 3.0), position=(0.0, -0.05, 0.0))


def shadow_in(image):
    grey = image[..., 1]
    return (grey < 0.88 * np.median(grey)) & (np.abs(image[..., 0] - grey) < 12)


def cast_from(x, y, z):
    """Where the key light takes a point on the ground, as `ABOVE` sees it."""
    return x - LIGHT[0] / LIGHT[1] * y, -(z - LIGHT[2] / LIGHT[1] * y)


@pytest.mark.parametrize("grab", [None, GrabSpec()], ids=["fixed", "movable"])
@pytest.mark.parametrize("head", [(0.0, 0.7, 0.6), (2.8, 0.7, 2.8)], ids=["near", "far"])
def test_a_shadow_falls_along_the_light_and_follows_its_caster(studio, grab, head):
    scene = studio(GROUND, thing("ball", "sphere", (0.04,), lamp(RED), (0, 0.5, 0.2), grab=grab))
    scene.player.head.position = head
    for x in (0.0, -0.1):
        pose = scene.get("ball", Pose)
        pose.position = pose.last_position = (x, 0.5, 0.2)
        image = scene.shoot(ABOVE)
        image[96:] = image[0, 0]  # The ball itself.
        assert centre_of(shadow_in(image)) == pytest.approx(cast_from(x, 0.5, 0.2), abs=0.01)


def test_a_shackle_six_millimetres_thick_casts_a_shadow(studio):
    scene = studio(GROUND, thing("wire", "box", (0.3, 0.001, 0.006), lamp(RED), (0.0, 0.03, 0.0)))
    scene.player.head.position = (0.0, 0.7, 0.6)
    image = scene.shoot(replace(ABOVE, position=(0.0, 0.1, 0.0)))
    assert centre_of(shadow_in(image))[1] * 0.1 == pytest.approx(
        cast_from(0, 0.03, 0)[1], abs=0.001
    )


def test_an_open_surface_does_not_shadow_itself(studio):
    grey = studio(GROUND).shoot(replace(ABOVE, position=(0.0, 0.1, 0.0)))[..., 1]
    assert np.ptp(grey) <= 4


def test_the_supplied_walls_and_ceiling_cast_no_shadow(studio):
    room = furnished(Scene(()), ())
    shell = [spec for spec in room.objects if spec.id != "@bench"]
    floor = thing("mat", "box", (5.9, 0.02, 4.5), position=(0.0, -0.85, 0.7))
    # In this corner, the light comes through two walls and the ceiling.
    eye = replace(ABOVE, position=(room.room[0][0] + 0.6, 0.0, room.room[1][2] - 0.6))
    inside, outside = (studio(floor, *more, room=room.room).shoot(eye) for more in (shell, ()))
    assert inside.mean() == pytest.approx(outside.mean(), rel=0.03)


def test_scene_lighting_scales_light_and_leaves_what_shines(studio):
    things = thing("a", "sphere", (0.2,)), thing("b", "sphere", (0.05,), lamp(RED), (0.4, 0, 0))
    dark, dim, bright = (studio(*things, lighting=level).shoot() for level in (0.0, 0.3, 1.0))
    assert dark[pixel(0, 0)][1] == 0 < dim[pixel(0, 0)][1] < bright[pixel(0, 0)][1] - 40
    assert dark[pixel(0.4, 0)][0] == pytest.approx(188, abs=1)


def test_bright_light_rolls_off_and_does_not_clip(studio):
    powers = (0.7, 1.0, 2.0, 4.0)
    bars = [
        thing(f"n{n}", "box", (0.1, 0.1, 0.01), lamp(WHITE, power), (0.2 * n - 0.3, 0.0, 0.0))
        for n, power in enumerate(powers)
    ]
    image = studio(*bars, lighting=0.0).shoot()
    levels = [image[pixel(0.2 * n - 0.3, 0.0)][1] for n in range(len(powers))]
    assert levels == sorted(set(levels))
    assert levels[-1] < 255


def test_polished_metal_mirrors_the_room_in_its_own_colour_and_rough_metal_blurs_it(studio):
    def ball(rough):
        brass = Material((0.9, 0.7, 0.3), metal=1.0, rough=rough)
        return studio(thing("ball", "sphere", (0.45,), brass)).shoot()[30:98, 30:98]

    polished, rough = ball(0.1), ball(0.9)
    assert polished[..., 0].mean() > polished[..., 2].mean() + 50
    detail = [np.abs(np.diff(image[..., 0], 2, axis=0)).max() for image in (polished, rough)]
    assert detail[0] > 5 * detail[1]


def test_grain_mottles_a_surface_and_moves_with_it(studio):
    def slab(grain, x):
        plate = thing("slab", "box", (2.0, 2.0, 0.01), replace(MATT, grain=grain), (x, 0, -0.005))
        return studio(plate).shoot()[32:96, :, 1]

    mottled, shifted = slab(1.0, 0.0)[:, 32:96], slab(1.0, 0.125)[:, 48:112]
    assert mottled.std() > 3 * slab(0.0, 0.0)[:, 32:96].std()
    assert np.corrcoef(mottled.ravel(), shifted.ravel())[0, 1] > 0.9


def test_a_shelf_hides_the_light_from_above_only_from_what_is_under_it():
    positions, _, triangles = solid(Shape("box", (1.0, 0.04, 1.0)))
    cells, cell = openness(positions[triangles].astype(np.float32), ((-2, -1, -2), (2, 2, 2)))

    def from_above(x, y):
        return cells[0, cells.shape[1] // 2, int((y + 1) / cell), int((x + 2) / cell), 1] / 255

    assert from_above(0.0, -0.1) < 0.25
    assert from_above(0.0, 0.1) > 0.9
    assert from_above(1.5, -0.1) > 0.9


def test_the_snapped_model_shows_only_while_the_part_is_seated(studio):

    shapes = tuple(
        Shape("sphere", (0.05,), lamp(RED), (x, 0.0, 0.0), when=when)
        for x, when in ((-0.2, "loose"), (0.2, "snapped"))
    )
    scene = studio(replace(thing("lock", "sphere", (0.05,), grab=GrabSpec()), shapes=shapes))
    assert centre_of(mostly(scene.shoot(), 0))[0] == pytest.approx(-0.2, abs=0.005)
    scene.get("lock", Body).mode = SNAPPED
    assert centre_of(mostly(scene.shoot(), 0))[0] == pytest.approx(0.2, abs=0.005)
