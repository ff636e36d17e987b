"""A trainee whom a test moves by hand, through `Input` alone."""

import json
import math

import numpy as np

from drillbay.autopilot.figure import facing
from drillbay.autopilot.pilot import Autopilot
from drillbay.components.body import Body
from drillbay.components.input import RIGHT, TICK_RATE, Command, Input
from drillbay.components.pose import Pose
from drillbay.formats.loading import load_source
from drillbay.formats.pack import PackSource
from drillbay.kernels.rotation import UPRIGHT, about, multiply, rotate, slerp
from drillbay.sim.simulation import Simulation

DOWN = facing((0.0, -1.0, 0.0))


def thing(name, position, shape="box", size=(0.06, 0.06, 0.06), **fields):
    primitive = {"type": shape, "size": list(size)}
    return {"id": name, "primitive": primitive, "position": list(position), **fields}


def part(name, position, shape="box", size=(0.06, 0.06, 0.06), **fields):
    return thing(name, position, shape, size, grabbable=True, **fields)


def step(name, kind, target=None, *, fields=None, **goal):
    target = {"target": target} if target else {}
    return {"id": name, "goal": {"type": kind, **target, **goal}, **(fields or {})}


def make_pack(objects=(), steps=None, **fields):
    """With no steps of its own, it waits for a button that is out of the way."""
    objects = list(objects)
    if steps is None:
        objects.append(thing("far", (0.6, 0.8, -0.35), pokeable=True))
        steps = [step("wait", "poke", "far")]
    text = json.dumps({"schema": 1, "id": "test", "objects": objects, "steps": steps, **fields})
    return load_source(PackSource("test.json", text)).pack


def tracked_hand(palm, curl):
    """26 joints of a hand that lies palm down, pointing along -Z. A curl of 1 is a fist."""
    joints = np.zeros((26, 3))
    joints[1] = (0, 0, 0.05)
    joints[2:6] = [(-0.03 - 0.018 * n, 0, 0.03 - 0.015 * n) for n in range(4)]
    for finger in range(4):
        base = 6 + 5 * finger
        joints[base] = (-0.025 + 0.018 * finger, 0, 0.035)
        for bone, size in enumerate((0.065, 0.04, 0.025, 0.02)):
            bend = bone * curl * 1.35
            reach = size * np.array((0, -math.sin(bend), -math.cos(bend)))
            joints[base + bone + 1] = joints[base + bone] + reach
    return joints + palm


class Trainee:
    def __init__(self, pack, **options):
        self.sim, self.input = Simulation(pack, **options), Input()
        self.input.rig.position = pack.scene.spawn

    def view(self, name, kind):
        return self.sim.world.view(self.sim.cast.rows[name], kind)

    def position(self, name):
        return self.view(name, Pose).position.copy()

    def velocity(self, name):
        return self.view(name, Body).velocity.copy()

    def state(self, name):
        return self.sim.summary()["objects"][name]["state"]

    def events(self, kind):
        return [event.as_dict() for event in self.sim.events if event.type == kind]

    @property
    def passed(self):
        return [event["step"] for event in self.events("stepPassed")]

    def tick(self):
        self.sim.tick(self.input)

    def wait(self, seconds):
        for _ in range(round(seconds * TICK_RATE)):
            self.tick()

    def play_until(self, step_id):
        """The autopilot does the steps before this one. Then the hands are put away."""
        pilot = Autopilot(self.sim)
        while self.sim.progress.step.id != step_id:
            self.sim.tick(pilot.next())
        self.wait(1.1)

    def appear(self, position, orientation=UPRIGHT, side=RIGHT):
        self.input.hands[side].place((tuple(position), orientation))
        self.wait(0.05)

    def follow(self, path, seconds, side=RIGHT):
        """`path` gives the hand's frame for each share of the time, from 0 to 1."""
        ticks = round(seconds * TICK_RATE)
        for tick in range(1, ticks + 1):
            self.input.hands[side].place(path(tick / ticks))
            self.tick()

    def move(self, position, seconds=1.0, orientation=None, side=RIGHT):
        start, turn = self.input.hands[side].grip.frame

        def path(time):
            share = time * time * (3 - 2 * time)
            here = np.add(start, np.subtract(position, start) * share)
            return tuple(here), slerp(turn, orientation or turn, share)

        self.follow(path, seconds, side)
        self.wait(0.1)

    def grab(self, position, orientation=UPRIGHT, side=RIGHT):
        self.appear(position, orientation, side)
        self.input.hands[side].squeeze = 1.0
        self.wait(0.3)

    def release(self, *sides):
        for side in sides or (RIGHT,):
            self.input.hands[side].squeeze = 0.0
        self.tick()

    def swing(self, pivot, axis, angle, seconds, sides=(RIGHT,)):
        """Moves hands round an axis at a steady rate, without turning the wrists."""
        spokes = {side: tuple(self.input.hands[side].grip.position - pivot) for side in sides}
        ticks = round(seconds * TICK_RATE)
        for tick in range(1, ticks + 1):
            turn = about(tuple(axis), angle * tick / ticks)
            for side, spoke in spokes.items():
                hand = self.input.hands[side]
                hand.place((tuple(np.add(pivot, rotate(turn, spoke))), hand.grip.frame[1]))
            self.tick()

    def twist(self, axis, angle, seconds=0.5, side=RIGHT):
        position, start = self.input.hands[side].grip.frame
        self.move(position, seconds, multiply(about(axis, angle), start), side)

    def click(self, name, side=RIGHT):
        """By ray, from a little in front of it."""
        target = self.position(name)
        away = np.array(rotate(self.view(name, Pose).frame[1], (0.0, 0.0, 1.0)))
        self.appear(target + 0.15 * away, facing(tuple(-away)), side)
        self.input.hands[side].trigger = 1.0
        self.tick()
        self.input.hands[side].trigger = 0.0
        self.input.hands[side].valid = False
        self.wait(0.35)

    def look_at(self, point, eyes=(0.0, 0.7, 0.55)):
        self.input.head.frame = eyes, facing(tuple(np.subtract(point, eyes)))
        self.input.head_valid = True

    def command(self, command, argument=0):
        self.input.command, self.input.argument = command, argument
        self.tick()
        self.input.command = Command.NONE
