"""The solver against MuJoCo, stepped at 9.6 kHz. docs/physics.md states these tolerances."""

import math

import mujoco
import numpy as np
import pytest

from tests.support.bench import thing
from tests.support.mechanics import Rig, body

STEP = 1 / 9600


class Peer:
    def __init__(self, bodies, gravity, more=""):
        option = f'timestep="{STEP}" gravity="{words(gravity)}" integrator="RK4" cone="elliptic"'
        self.model = mujoco.MjModel.from_xml_string(
            f'<mujoco><compiler angle="radian"/><option {option}/>'
            f"<worldbody>{bodies}</worldbody>{more}</mujoco>"
        )
        self.data = mujoco.MjData(self.model)

    def run_to(self, time):
        mujoco.mj_step(self.model, self.data, round((time - self.data.time) / STEP))
        mujoco.mj_forward(self.model, self.data)


def words(numbers):
    return " ".join(map(str, numbers))


def test_tumbling_agrees_through_several_flips():
    spin, velocity = [0.1, 10, 0.1], [0.1, 2, 0]
    brick = body("brick", (0, 0.3, 0), size=(0.02, 0.06, 0.1), mass=0.3, spin=spin)
    rig = Rig(
        [brick | {"velocity": velocity, "position": [60, 0, 0], "scenery": True}], gravity=1.62
    )
    geometry = '<geom type="box" size="0.01 0.03 0.05" mass="0.3"/>'
    peer = Peer(f'<body pos="60 0 0"><freejoint/>{geometry}</body>', (0, -1.62, 0))
    peer.data.qvel = velocity + spin
    for _ in range(20):
        rig.run(0.25)
        peer.run_to(rig.sim.time)
        assert rig.centre("brick") == pytest.approx(peer.data.xipos[1], abs=1e-9)
        assert rig.turn("brick").ravel() == pytest.approx(peer.data.xmat[1], abs=1e-3)


@pytest.mark.parametrize(
    ("degrees", "push"), [(0, (1.5, 0, 1.0)), (30, (0, 0, 0)), (25, (0, 0, 1))]
)
def test_sliding_agrees(degrees, push):
    angle, friction = math.radians(degrees), 0.4
    gravity = [9.81 * math.sin(angle), -9.81 * math.cos(angle), 0]
    plate = thing("plate", (0, 0.05, 0), size=(3, 0.1, 3), friction=friction)
    block = body("block", (0, 0.11, 0), size=(0.1, 0.02, 0.1), mass=0.5, friction=friction)
    rig = Rig([plate, block | {"velocity": list(push)}], gravity=gravity)
    surface = f'friction="{friction} 0 0" solref="0.002 1"'
    peer = Peer(
        f'<geom type="plane" size="9 9 1" pos="0 0.1 0" zaxis="0 1 0" {surface}/>'
        '<body pos="0 0.11 0"><freejoint/>'
        f'<geom type="box" size="0.05 0.01 0.05" mass="0.5" {surface}/></body>',
        gravity,
    )
    peer.data.qvel[:3] = push
    for _ in range(5):
        rig.run(0.2)
        peer.run_to(rig.sim.time)
        assert rig.centre("block") == pytest.approx(peer.data.xipos[1], abs=0.005)
        assert rig.body("block").velocity[::2] == pytest.approx(peer.data.qvel[:3:2], abs=0.02)


LINKS = [
    # Joint, axis, offset from the last, then the box's centre, size and mass.
    ("hinge", (0, 1, 0), (0, 0, 0), (0, 0.05, 0), (0.08, 0.1, 0.08), 1.0),
    ("hinge", (0, 0, 1), (0, 0.1, 0), (0.15, 0, 0.02), (0.3, 0.04, 0.04), 0.8),
    ("hinge", (0, 0.6, 0.8), (0.3, 0, 0), (0.1, 0, 0), (0.2, 0.03, 0.05), 0.5),
    ("slider", (1, 0, 0), (0.2, 0, 0), (0.03, 0.02, 0), (0.06, 0.04, 0.02), 0.2),
]
ROTOR = 0.01


def arms(motors, rate):
    """One arm here and one in MuJoCo, whose motors give the effort in `ctrl`."""
    objects, opened, at = [], "", np.array([0.0, 1.0, 0.0])
    for n, ((kind, axis, offset, centre, size, mass), motor) in enumerate(
        zip(LINKS, motors, strict=True)
    ):
        at = at + offset
        joint = {"type": kind, "axis": axis, "motor": motor | {"inertia": ROTOR}}
        joint |= {"parent": f"j{n - 1}"} if n else {}
        parts = [{"type": "box", "size": size, "position": centre}]
        link = {"position": at.tolist(), "mass": mass, "joint": joint, "parts": parts}
        objects.append({"id": f"j{n}", **link})
        opened += (
            f'<body pos="{words(offset)}"><joint name="j{n}" type="{kind[:5]}" '
            f'axis="{words(axis)}" armature="{ROTOR}"/><geom type="box" pos="{words(centre)}" '
            f'size="{words(np.array(size) / 2)}" mass="{mass}" contype="0"/>'
        )
    drives = "".join(f'<motor joint="j{n}"/>' for n in range(len(LINKS)))
    peer = Peer(opened + "</body>" * len(LINKS), (0, -1.62, 0), f"<actuator>{drives}</actuator>")
    return Rig(objects, rate, gravity=1.62), peer


def column(rig, name):
    return np.array([getattr(rig.joint(f"j{n}"), name) for n in range(len(LINKS))])


@pytest.mark.parametrize(("rate", "tolerance"), [(240, 0.02), (960, 0.005)])
def test_an_arm_whose_motors_give_all_their_effort_agrees(rate, tolerance):
    efforts = np.array([0.4, 1.2, 0.15, -0.3])
    motors = [{"effort": abs(e), "rate": 100, "target": math.copysign(90, e)} for e in efforts]
    rig, peer = arms(motors, rate)
    peer.data.ctrl, errors = efforts, []
    for _ in range(8):
        rig.run(0.1)
        peer.run_to(rig.sim.time)
        errors.append(np.abs(column(rig, "value") - peer.data.qpos).max())
    assert max(errors) < tolerance * np.abs(peer.data.qpos).max()
    assert np.abs(peer.data.qpos).min() > 0.1


def test_a_servoed_arm_needs_the_efforts_of_mujocos_inverse_dynamics():
    rig, peer = arms([{"effort": 50, "rate": 20}] * len(LINKS), 240)
    swing, pace = np.array([0.5, 0.4, -0.6, 0.05]), np.array([3.0, 4.0, 5.0, 6.0])

    def place(time):
        return swing * (1 - np.cos(pace * time))

    found, expected = [], []
    for tick in range(360):
        time = tick / 240
        for n, (now, then) in enumerate(zip(place(time), place(time + 1 / 240), strict=True)):
            rig.joint(f"j{n}").target, rig.joint(f"j{n}").feed = now, (then - now) * 240
        rig.run(1 / 240)
        peer.data.qpos, peer.data.qvel = place(time), swing * pace * np.sin(pace * time)
        peer.data.qacc = swing * pace**2 * np.cos(pace * time)
        mujoco.mj_inverse(peer.model, peer.data)
        found.append(column(rig, "drive") * 240)
        expected.append(peer.data.qfrc_inverse.copy())
    assert column(rig, "value") == pytest.approx(place(1.5), abs=1e-6)
    # The first tick starts from rest, and so gives only half of its acceleration.
    error = np.abs(np.subtract(found, expected))[1:].max(axis=0)
    assert (error < 0.02 * np.abs(expected).max(axis=0)).all()
