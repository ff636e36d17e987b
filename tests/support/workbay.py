"""A nut and a lockwire on an engine, tools for them, and a technician's wrist."""

import math

from drillbay.kernels.rotation import about, multiply, rotate
from drillbay.kernels.vector import X, add, sub
from tests.support.missions import Technician, goal, load_mission, phase

NUT = (0.0, 1.1, -0.3)
WIRE = (0.025, 1.1, -0.3)


def thing(id, type, size, position, **fields):
    return {"id": id, "primitive": {"type": type, "size": size}, "position": position, **fields}


OBJECTS = (
    # The nut is sunk 3 cm under the engine's front face.
    thing("engine", "box", [0.8, 0.4, 0.4], [0.0, 1.1, -0.47]),
    thing("nut", "cylinder", [0.014, 0.02], NUT, rotation=[0.0, 0.0, math.pi / 2]),
    thing("wire", "torus", [0.012, 0.001], WIRE, rotation=[0.0, math.pi / 2, 0.0]),
    thing("wrench", "box", [0.03, 0.01, 0.2], [0.4, 1.0, 0.2], tool=True),
    thing("cutters", "box", [0.03, 0.01, 0.14], [-0.4, 1.0, 0.2], tool=True),
)


def turn(id="undo", target="nut", turns=1, dir="ccw", torque=False, **fields):
    how = {"tool": "wrench", "turns": turns, "dir": dir, "torque": torque}
    return goal(id, "turn", target, how, **fields)


def cut(**fields):
    return goal("cut", "poke", "wire", {"tool": "cutters"}, **fields)


def guard(*targets, **fields):
    rule = {"id": "live", "when": "interactBeforeFlag", "flag": "safe", "targets": list(targets)}
    return [rule | fields]


def bay(*tasks, objects=(), nut=(), zones=(), panels=(), **fields):
    """`nut` has further fields of `fx.nut`, or is None for a pack that has none."""
    things = list({each["id"]: each for each in (*OBJECTS, *objects)}.values())
    world = {"objects": things, "zones": list(zones), "panels": list(panels)}
    if nut is not None:
        world["fx"] = {"nut": {"object": "nut", "axis": [1, 0, 0], **dict(nut)}}
    return load_mission(phase("CORRECTIVE_ACTION", *tasks, advance={}), world=world, **fields).pack


class Mechanic(Technician):
    @property
    def mistakes(self):
        kinds = ("proceduralError", "toolError", "criticalWarning", "criticalFailure")
        return [event.type for event in self.sim.events if event.type in kinds]

    def bring(self, tool, to, reach=0.09):
        """Holds a tool by its middle, and brings it in from the front, `reach` short of a point."""
        self.grab(tool)
        self.move(add(to, (0.0, 0.0, 0.4)))
        self.move(add(to, (0.0, 0.0, reach)))
        self.wait(0.3)

    def twist(self, degrees, axis=X, pivot=None, seconds=0.25):
        """Rolls the wrist where it is, or swings the whole hand round `pivot`."""
        position, orientation = self.hand.grip.frame
        pivot, ticks = pivot or position, round(240 * seconds)
        for tick in range(1, ticks + 1):
            turned = about(axis, math.radians(degrees) * tick / ticks)
            place = add(pivot, rotate(turned, sub(position, pivot)))
            self.hand.place((place, multiply(turned, orientation)))
            self.wait()

    def strokes(self, count, degrees=90.0, **how):
        for _ in range(count):
            self.twist(degrees, **how)
            self.twist(-degrees, **how)
