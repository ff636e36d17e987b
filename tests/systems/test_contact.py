import math

import numpy as np
import pytest
import trimesh

from drillbay.autopilot.pilot import Autopilot
from drillbay.components.pose import Pose
from drillbay.kernels.rotation import from_euler, rotate
from drillbay.sim.simulation import Simulation
from tests.support.bench import make_pack, step
from tests.support.terrain import box_mesh, corners, fixed, loose, scene, sheet

G, TOP = 9.81, 0.3
SLAB = (0.6, 0.1, 0.6)
GROUNDS = {
    "box": ({"type": "box", "size": SLAB}, 0.05),
    "hull": ({"type": "hull", "points": corners(SLAB)}, 0.05),
    "closed mesh": (box_mesh(SLAB), 0.05),
    "fine mesh": (sheet(30, 0.6), 0.0),
}
HEXAGON = [(0.03 * math.cos(n * math.pi / 3), 0.03 * math.sin(n * math.pi / 3)) for n in range(6)]
BODIES = {
    "sphere": ({"type": "sphere", "size": [0.03]}, [0.03]),
    "capsule": ({"type": "capsule", "size": [0.015, 0.06]}, [0.015]),
    "box": ({"type": "box", "size": [0.1, 0.02, 0.05]}, [0.05, 0.01, 0.025]),
    "cylinder": ({"type": "cylinder", "size": [0.03, 0.02]}, [0.01, 0.03]),
    "torus": ({"type": "torus", "size": [0.04, 0.008]}, [0.008]),
    "hull": (
        {"type": "hull", "points": [[x, y, z] for x, z in HEXAGON for y in (-0.01, 0.01)]},
        [0.01, 0.03 * math.cos(math.pi / 6)],
    ),
}


def ground(kind, **fields):
    primitive, half = GROUNDS[kind]
    return fixed("ground", (0, TOP - half, 0), primitive, **fields)


@pytest.mark.parametrize("kind", GROUNDS)
def test_every_shape_dropped_on_every_kind_of_ground_comes_to_rest(kind):
    random = np.random.default_rng(2)
    dropped = [
        loose(name, (0.18 * (n % 3 - 1), TOP + 0.08, 0.2 * (n // 3) - 0.1), primitive)
        | {"rotation": random.uniform(-3, 3, 3).tolist()}
        for n, (name, (primitive, _)) in enumerate(BODIES.items())
    ]
    trainee = scene(ground(kind), *dropped)
    trainee.wait(4.0)
    for name, (_, heights) in BODIES.items():
        assert trainee.state(name) == "resting", name
        assert min(abs(trainee.position(name)[1] - TOP - h) for h in heights) < 3e-4, name


@pytest.mark.parametrize("name", ["box", "cylinder", "hull"])
def test_a_flat_face_slides_over_a_mesh_as_friction_says_and_never_trips(name):
    start, velocity = np.array((-0.2, TOP + 0.01, -0.1)), np.array((0.8, 0.0, 0.3))
    slider = loose(name, start, BODIES[name][0], velocity=velocity.tolist(), friction=0.1)
    trainee = scene(ground("fine mesh", friction=0.1), slider)
    for _ in range(120):
        trainee.tick()
        assert trainee.position(name)[1] == pytest.approx(TOP + 0.01, abs=1.5e-4)
    slowed = 1.0 - 0.1 * G * 0.5 / np.linalg.norm(velocity)
    assert trainee.velocity(name) == pytest.approx(velocity * slowed, abs=5e-3)


@pytest.mark.parametrize("velocity", [(0.8, 0.0, 0.3), (0.8, 0.0, 0.0)])
def test_a_ball_rolls_over_the_seams_of_a_mesh_and_along_them_with_no_loss(velocity):
    spin = np.cross((0, 1, 0), velocity) / 0.03
    ball = loose("ball", (-0.2, TOP + 0.03, 0), BODIES["sphere"][0], velocity=velocity)
    trainee = scene(ground("fine mesh", friction=0), ball | {"spin": spin.tolist()})
    for _ in range(120):
        trainee.tick()
        assert trainee.velocity("ball") == pytest.approx(velocity, abs=1e-6)


def test_a_ball_settles_at_the_bottom_of_a_bowl():
    bowl = fixed("bowl", (0, TOP, 0), sheet(40, 0.6, lambda x, z: 2.0 * (x * x + z * z)))
    trainee = scene(bowl, loose("ball", (0.15, TOP + 0.12, 0.05), BODIES["sphere"][0]))
    trainee.wait(8.0)
    assert trainee.state("ball") == "resting"
    assert trainee.position("ball") == pytest.approx((0, TOP + 0.03, 0), abs=0.016)


def test_a_plank_balances_on_the_ridge_of_a_mesh():
    roof = fixed("roof", (0, TOP, 0), sheet(2, 0.4, lambda x, z: -0.5 * abs(x)))
    trainee = scene(roof, loose("plank", (0, TOP + 0.011, 0.02), BODIES["box"][0]))
    trainee.wait(0.25)
    assert trainee.position("plank") == pytest.approx((0, TOP + 0.01, 0.02), abs=3e-4)


def test_a_hull_whose_corners_were_rounded_rests_flat_on_its_face():
    turn = from_euler((0.4, 0.9, -0.3))
    points = np.round([rotate(turn, point) for point in corners((0.1, 0.04, 0.06))], 4)
    back = trimesh.transformations.euler_matrix(0.4, 0.9, -0.3, "rxyz").T
    rotation = trimesh.transformations.euler_from_matrix(back, "rxyz")
    brick = loose("brick", (0, TOP + 0.021, 0), {"type": "hull", "points": points.tolist()})
    trainee = scene(ground("box"), brick | {"rotation": rotation})
    trainee.wait(0.6)
    assert trainee.state("brick") == "resting"
    up = rotate(trainee.view("brick", Pose).frame[1], rotate(turn, (0, 1, 0)))
    assert up == pytest.approx((0, 1, 0), abs=5e-3)


@pytest.mark.parametrize("kind", GROUNDS)
def test_tall_cylinders_stand_on_their_caps_and_on_each_other(kind):
    vial = {"type": "cylinder", "size": [0.015, 0.08]}
    places = {"low": (0.013, TOP + 0.04, 0.007), "high": (0.015, TOP + 0.12, 0.007)}
    trainee = scene(ground(kind), *(loose(name, at, vial) for name, at in places.items()))
    trainee.wait(1.5)
    for name, at in places.items():
        assert trainee.state(name) == "resting"
        assert trainee.position(name) == pytest.approx(at, abs=5e-4)


def test_a_hull_is_grabbed_from_afar_and_a_mesh_stops_it():
    nut = fixed("nut", (0, TOP + 0.1, 0), BODIES["hull"][0], grabbable=True)
    trainee = scene(ground("fine mesh"), nut)
    trainee.grab((0, TOP + 0.1, 0.2))
    trainee.move((0, TOP + 0.05, 0.2))
    assert trainee.position("nut")[1] < TOP + 0.06
    trainee.move((0, TOP - 0.1, 0.2))
    assert trainee.position("nut")[1] > TOP + 0.009


@pytest.mark.parametrize("yaw", [0.0, 0.4, 0.8])
@pytest.mark.parametrize(("share", "stands"), [(0.9, True), (1.1, False)])
def test_a_cylinder_on_a_slope_tips_when_its_centre_passes_its_rim(yaw, share, stands):
    tilt = math.atan(share * 0.029 / 0.08)  # Its edge is rounded by 1 mm.
    start = np.add((0, TOP, 0), rotate(from_euler((0, 0, tilt)), (0, 0.09, 0)))
    slope = fixed("slope", (0, TOP, 0), {"type": "box", "size": [0.5, 0.02, 0.5]})
    can = loose("can", start, {"type": "cylinder", "size": [0.03, 0.16], "rotation": [0, yaw, 0]})
    leaning = {"rotation": [0, 0, tilt], "friction": 1.0, "rollingResistance": 0}
    trainee = scene(slope | leaning, can | leaning)
    trainee.wait(1.5)
    assert (np.linalg.norm(trainee.position("can") - start) < 0.002) == stands
    assert not stands or trainee.state("can") == "resting"


def test_the_autopilot_works_with_hulls_and_meshes():
    ring = trimesh.creation.annulus(0.06, 0.09, 0.02, sections=12)
    hoop = {"type": "mesh", "points": ring.vertices.tolist(), "triangles": ring.faces.tolist()}
    objects = [
        fixed("dial", (-0.4, 0.3, -0.2), hoop),
        fixed("pad", (0.4, 0.3, -0.2), hoop, pokeable=True),
        fixed("screen", (0, 0.1, 0), sheet(3, 0.2), rotation=[0, 0, math.pi / 2]),
        fixed("nut", (-0.2, 0.01, 0), BODIES["hull"][0], grabbable=True),
    ]
    zone = {"id": "tray", "kind": "snap", "position": [0.2, 0.01, 0], "radius": 0.04}
    steps = [
        step("look", "inspect", "dial"),
        step("press", "poke", "pad"),
        step("move", "place", "nut", zone="tray"),
    ]
    sim = Simulation(make_pack(objects, steps, zones=[zone]))
    pilot = Autopilot(sim)
    while not sim.finished and sim.time < 60:
        sim.tick(pilot.next())
    assert sim.summary()["outcome"] == "passed"


@pytest.mark.parametrize("kind", ["box", "fine mesh"])
def test_a_stack_of_eight_cans_falls_asleep_where_it_was_built(kind):
    random, can = np.random.default_rng(3), {"type": "cylinder", "size": [0.03, 0.06]}
    places = [(random.uniform(-0.002, 0.002), TOP + 0.03 + 0.06 * n, 0) for n in range(8)]
    cans = [loose(f"c{n}", at, can, rotation=[0, n, 0]) for n, at in enumerate(places)]
    trainee = scene(ground(kind), *cans)
    trainee.wait(5.0)
    assert trainee.state("c7") == "resting"
    assert trainee.position("c7") == pytest.approx(places[7], abs=3e-3)
