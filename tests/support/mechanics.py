"""Scenes of bodies that run by themselves, far above the bench."""

import numpy as np

from drillbay.components.body import Body
from drillbay.components.input import Input
from drillbay.components.joint import Joint
from drillbay.components.pose import Pose
from drillbay.kernels.rotation import rotate, to_world
from drillbay.sim.simulation import Simulation
from tests.support.bench import make_pack, thing


def body(name, position, shape="box", size=(0.06, 0.06, 0.06), **fields):
    return thing(name, position, shape, size, dynamic=True, **fields)


class Rig:
    def __init__(self, objects, rate=240, **fields):
        self.sim, self.input = Simulation(make_pack(objects, **fields), rate=rate), Input()

    def run(self, seconds):
        for _ in self.ticks(seconds):
            pass

    def ticks(self, seconds):
        """Yields the time after each tick."""
        for _ in range(round(seconds * self.sim.rate)):
            self.sim.tick(self.input)
            yield self.sim.time

    def view(self, name, kind):
        return self.sim.world.view(self.sim.cast.rows[name], kind)

    def body(self, name):
        return self.view(name, Body)

    def joint(self, name):
        return self.view(name, Joint)

    def centre(self, name):
        return np.array(to_world(self.view(name, Pose).frame, tuple(self.body(name).centre)))

    def turn(self, name):
        orientation = self.view(name, Pose).frame[1]
        return np.array([rotate(orientation, tuple(axis)) for axis in np.eye(3)]).T

    def momentum(self, name):
        return self.body(name).mass * self.body(name).velocity

    def spin_momentum(self, name):
        """About its own centre of mass."""
        turn = self.turn(name)
        return turn @ self.body(name).inertia @ turn.T @ self.body(name).spin

    def angular_momentum(self, name):
        return self.spin_momentum(name) + np.cross(self.centre(name), self.momentum(name))

    def kinetic_energy(self, name):
        moving = self.body(name)
        return 0.5 * (
            self.momentum(name) @ moving.velocity + self.spin_momentum(name) @ moving.spin
        )
