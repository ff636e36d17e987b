import math
from dataclasses import replace

import numpy as np
import pytest

from drillbay.components.fluid import PARTICLES, Film, Fluid, Leak, Tray, Wet, film_grid
from drillbay.components.pose import Pose
from drillbay.formats.fluid import FilmSpec, FluidSpec, LeakSpec, TraySpec
from drillbay.formats.scene import Scene
from drillbay.formats.surroundings import furnished
from drillbay.kernels.film import RIM
from drillbay.kernels.particle import DROP_RATE
from drillbay.render.renderer import Renderer
from tests.support.gl import lent_context
from tests.support.studio import ABOVE, FRONT, SIZE, WHITE, Studio, centre_of, lamp, thing

RADIUS, SPEED = 0.002, 0.7
JET = LeakSpec("leak", "nut", (0.02, 0, 0), (SPEED, 0, 0), math.pi * RADIUS**2 * SPEED)
HOLLOW = TraySpec((0.3, 0.05, 0.2), (0.0, 0.005, 0.0))
THINGS = (
    thing("nut", "box", (0.04, 0.04, 0.04), lamp(WHITE), (-0.6, 0.0, 0.0)),
    thing("screen", "box", (3.0, 1.6, 0.01), lamp(WHITE), (0.0, 0.0, -0.7)),
    thing("post", "box", (0.1, 0.1, 0.01), lamp(WHITE), (0.3, 0.0, 0.02)),
    thing("tray", "box", (0.4, 0.01, 0.3), lamp(WHITE), (0.0, -0.7, 2.0), tray=HOLLOW),
    thing("mat", "box", (1.2, 0.01, 1.2), lamp(WHITE), (-1.5, -0.905, 2.0)),
)
FLUID = FluidSpec((JET,), FilmSpec((-1.5, 2.0), 1.0, 128), most_particles=100_000)
CLOSE = replace(FRONT, position=(0.0, 0.0, 0.064))
"""A pixel is 0.5 mm at the jet."""
OVER_TRAY = replace(ABOVE, position=(0.0, -0.2, 2.0))
OVER_FILM = replace(ABOVE, position=(-1.5, 0.1, 2.0))


@pytest.fixture(scope="module")
def renderer():
    for gl in lent_context():
        yield Renderer(gl)


@pytest.fixture
def scene(renderer):
    return Studio(renderer.gl, *THINGS, renderer=renderer, fluid=FLUID)


def red(image):
    return image[..., 0] > image[..., 1] + 25


def only(scene, kind):
    world = scene.sim.world
    return world.view(world.rows(kind).item(0), kind)


def place_particles(scene, count, age=0.0, **columns):
    swarm = scene.sim.world.swarm(PARTICLES)
    swarm.arrays()[-3][0] = count
    swarm.set_ages(age)
    for name, values in columns.items():
        swarm[name][:] = values


def test_a_jet_is_one_even_stream_of_its_true_width(scene):
    scene.run(1.0)
    widths = red(scene.shoot(CLOSE)).sum(axis=0)
    assert 7 <= widths.min() <= widths.max() <= 10  # 4 mm is 8 pixels


def test_a_far_jet_is_unbroken_until_a_solid_hides_it(scene):
    scene.run(1.7)
    seen = red(scene.shoot()).any(axis=0)
    x = (np.arange(SIZE) + 0.5) / SIZE - 0.5
    assert seen[(x < 0.24) | (x > 0.37)].all()
    assert not seen[(x > 0.265) & (x < 0.35)].any()


def test_a_glove_hides_the_jet(scene):
    scene.run(1.3)
    near = replace(FRONT, position=(0.0, 0.0, 0.4))
    before = scene.shoot(near)
    scene.player.right.place(((0.0, 0.0, 0.15), FRONT.orientation))
    wet = scene.shoot(near)
    place_particles(scene, 0)
    assert 0 < np.any(wet != scene.shoot(near), axis=2).any(axis=0).sum() < 0.9 * SIZE
    assert red(before).any(axis=0).all()


def test_a_drop_has_the_parallax_of_its_distance_and_is_drawn_between_ticks(scene):
    place_particles(scene, 1, z=0.75, vy=2.4, age=1.0, volume=1e-6)
    left, right = (
        centre_of(red(scene.shoot(replace(FRONT, position=(x, 0.0, 1.0))))) for x in (-0.032, 0.032)
    )
    assert left[0] - right[0] == pytest.approx(0.064 / 0.25, abs=1 / SIZE)
    earlier = centre_of(red(scene.shoot(blend=0.0)))
    assert left[1] - earlier[1] == pytest.approx(2.4 / 240 / 0.25, abs=1 / SIZE)


def test_a_broken_jet_gathers_into_one_drop_of_its_flow(scene):
    leads, flow = (np.arange(8) - 3.5) / (8 * DROP_RATE), 5e-6
    columns = {"x": 2.0 * leads, "age": 1.0 + leads, "lead": leads, "volume": flow / DROP_RATE / 8}
    place_particles(scene, 8, vx=2.0, flow=flow, breaks=0.3, **columns)
    seen = red(scene.shoot(CLOSE))
    radius = (0.75 * flow / DROP_RATE / math.pi) ** (1 / 3)
    assert seen.sum() * 0.0005**2 == pytest.approx(math.pi * radius**2, rel=0.35)
    assert seen.any(axis=0).sum() < 2 * seen.any(axis=1).sum()


def test_a_hundred_thousand_drops_take_no_more_calls_than_one(scene):
    calls = []
    for count in (1, 100_000):
        x, y = np.random.default_rng(0).uniform(-0.2, 0.2, (2, count))
        place_particles(scene, count, x=x, y=y, volume=1e-8)
        scene.shoot()
        seen = red(scene.shoot())
        calls.append(scene.renderer.draw_calls)
    assert calls[0] == calls[1]
    assert seen[44:84, 44:84].mean() > 0.95  # the rest glints
    assert not seen[:30].any()


def test_a_pendant_drop_hangs_from_its_fitting_and_necks(scene):
    leak, eye = scene.get("leak", Leak), replace(FRONT, position=(-0.6, -0.028, 0.064))
    leak.underside, shapes = (0, -0.02, 0), []
    for leak.swell in (0.5, 0.98):
        leak.hanging = 5e-8 * leak.swell
        widths = red(scene.shoot(eye, 256)).sum(axis=1)
        assert (np.diff(np.flatnonzero(widths)) == 1).all()
        shapes.append(widths[widths > 0])
    young, ripe = shapes
    assert len(ripe) > 1.5 * len(young)
    assert ripe[: len(ripe) // 2].min() < 0.6 * ripe[len(ripe) // 2 :].max()


def test_a_wet_thing_has_a_patch_where_it_was_struck(scene):
    wet = scene.get("post", Wet)
    wet.volume, wet.struck = 2e-6, (0.02, -0.01, 0.005)
    seen = red(scene.shoot(replace(FRONT, position=(0.3, 0.0, 0.225))))
    assert centre_of(seen) == pytest.approx((0.1, -0.05), abs=0.02)


def test_liquid_keeps_to_its_tray_and_deepens_from_pink_to_red(scene):
    tray, colours = scene.get("tray", Tray), []
    for tray.level in (2e-4, 1e-3, 0.02):
        image = scene.shoot(OVER_TRAY)
        across = SIZE / (0.495 - tray.level)
        assert red(image).any(axis=0).sum() == pytest.approx(0.3 * across, abs=2)
        assert red(image).any(axis=1).sum() == pytest.approx(0.2 * across, abs=2)
        colours.append(np.median(image[red(image)], axis=0))
    pink, middling, deep = colours
    assert pink[1] > middling[1] + 20
    assert middling[0] > deep[0] + 20
    assert deep[0] > 1.5 * deep[1]


def test_a_round_tray_shows_a_disc(renderer):
    hollow = TraySpec((0.2, 0.05, 0.2), HOLLOW.floor, round=True, area=math.pi * 0.01)
    things = [replace(each, tray=each.tray and hollow) for each in THINGS]
    scene = Studio(renderer.gl, *things, renderer=renderer, fluid=FLUID)
    scene.get("tray", Tray).level = 0.005
    radius = 0.1 * SIZE / 0.49
    assert red(scene.shoot(OVER_TRAY)).sum() == pytest.approx(math.pi * radius**2, rel=0.05)


def test_a_tilted_tray_shows_a_wedge_of_its_own_volume(scene):
    tray = scene.get("tray", Tray)
    tray.level, tray.tilt = 0.001, (0.06, 0.0)
    # A wedge of slope s and length w holds s w^2 / 2, so it is 0.1 m of the 0.3 m.
    columns = np.flatnonzero(red(scene.shoot(OVER_TRAY)).any(axis=0))
    assert ((columns[[0, -1]] + 0.5) / SIZE - 0.5) * 0.49 == pytest.approx((0.05, 0.15), abs=0.008)


def test_a_splash_ripples_its_own_tray_only(scene):
    scene.get("tray", Tray).level = 0.005
    still, fluid = scene.shoot(OVER_TRAY, 256), only(scene, Fluid)
    fluid.splashes, fluid.splash_times[0], fluid.splash_sizes[0] = 1, -0.1, 0.002
    fluid.splash_places[0] = 0.07, 0.01, 0.0
    assert (scene.shoot(OVER_TRAY, 256) == still).all()
    fluid.splash_trays[0] = scene.sim.cast.rows["tray"]
    rows, columns = np.nonzero(np.abs(scene.shoot(OVER_TRAY, 256) - still).max(axis=2) > 4)
    away = np.hypot((columns - 127.5) / 256 * 0.49 - 0.07, (rows - 127.5) / 256 * 0.49)
    assert np.median(away) == pytest.approx(0.023, abs=0.008)  # 0.23 m/s for 0.1 s


def pour(scene, x, z, cells=20):
    """A square puddle, from the cell at `x` and `z`, on a dry floor."""
    grid, x, z = film_grid(scene.sim.world), x + RIM, z + RIM
    grid[:] = 0
    grid[z : z + cells, x : x + cells] = 400_000
    only(scene, Film).wet = x, z, x + cells, z + cells


def test_a_puddle_is_drawn_on_its_cells_and_leaves_no_trace(scene):
    dry = scene.shoot(OVER_FILM)
    for x, z in ((20, 70), (36, 62)):
        pour(scene, x, z)
        seen = red(scene.shoot(OVER_FILM))
        assert centre_of(seen) == pytest.approx(((x - 54) / 128, (54 - z) / 128), abs=0.01)
        assert seen.sum() == pytest.approx(400, rel=0.25)
    pour(scene, 0, 0, cells=0)
    assert (scene.shoot(OVER_FILM) == dry).all()


def test_liquid_shows_on_the_moon_and_without_multisampling(renderer):
    moon = furnished(Scene(THINGS[:1], setting="moon"), ())
    described = {"setting": "moon", "room": moon.room, "clearing": moon.clearing, "fluid": FLUID}
    scene = Studio(renderer.gl, *moon.objects, samples=0, **described)
    scene.run(1.0)
    pour(scene, 54, 54)
    assert red(scene.shoot(CLOSE)).any(axis=0).all()
    assert centre_of(red(scene.shoot(OVER_FILM))) == pytest.approx((0.0, 0.0), abs=0.01)
    scene.renderer.release()
    assert renderer.gl.error == "GL_NO_ERROR"


def test_liquid_stays_in_a_tray_that_is_drawn_between_ticks(scene):
    scene.get("tray", Tray).level = 0.005
    scene.get("tray", Pose).last_position = (0.1, -0.7, 2.0)
    seen = red(scene.shoot(OVER_TRAY, blend=0.5))
    assert centre_of(seen) == pytest.approx((0.05 / 0.49, 0.0), abs=0.01)
