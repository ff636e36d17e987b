"""A vial, its lid and a bed of regolith, on the Moon."""

import math

from drillbay.components.regolith import removed_mass
from drillbay.components.vessel import Vessel
from drillbay.kernels.rotation import about
from tests.support.bench import Trainee, make_pack, part

BORE, BOTTOM, MOUTH, SEAT = 0.013, -0.038, 0.04, 0.045
DENSITY, PICKUP, GRAVITY = 1500.0, 0.8, 1.62
SURFACE, START = 0.2, (0.0, 0.4, 0.0)
BED = {"id": "bed", "position": [0, SURFACE, 0], "regolith": {"size": [0.3, 0.05, 0.2]}}
MOUTH_DOWN = about((0.0, 0.0, 1.0), math.pi)


def vial(position=START, seal=None, **fields):
    vessel = {"radius": BORE, "bottom": BOTTOM, "mouth": MOUTH, "lid": "lid", "seat": [0, SEAT, 0]}
    vessel["seal"] = seal or {}
    return part("vial", position, "cylinder", (0.015, 0.08), mass=0.02, vessel=vessel, **fields)


def lid(position=(0.3, 0.4, 0.0), **fields):
    return part("lid", position, "cylinder", (0.015, 0.01), mass=0.005) | fields


def sampler(objects=None, steps=None, **fields):
    return Trainee(make_pack(objects or [BED, vial(), lid()], steps, gravity=GRAVITY, **fields))


def core(trainee, depth, seconds=0.5):
    """Takes the vial, and pushes it mouth-down into the bed."""
    trainee.grab(START)
    trainee.move(START, 0.5, MOUTH_DOWN)
    trainee.move((0.0, SURFACE + MOUTH - depth, 0.0), seconds)


def toss(trainee, speed):
    """The hand speeds up, rises steadily at `speed`, opens and stays there."""
    (x, y, z), turn = trainee.input.right.grip.frame
    trainee.follow(lambda s: ((x, y + speed * 0.05 * s * s, z), turn), 0.1)
    trainee.follow(lambda s: ((x, y + speed * (0.05 + 0.1 * s), z), turn), 0.1)
    trainee.release()


def imbalance(sim):
    vessel = sim.world.view(sim.cast.rows["vial"], Vessel)
    return abs(removed_mass(sim.world, sim.cast.rows["bed"]) - vessel.contents - vessel.spilled)
