"""Small missions from a seed, written as an author would: with no thought for physics.

    python -m tests.support.odd_missions 0 200

plays those seeds, and prints each one that the autopilot does not pass cleanly.
"""

import math
import sys
from itertools import pairwise
from random import Random

from drillbay.autopilot.pilot import Autopilot
from drillbay.kernels.vector import add, along, distance, unit
from drillbay.sim.simulation import Simulation
from tests.support.missions import goal, load_mission, phase, task
from tests.support.workbay import thing

MISTAKES = ("proceduralError", "toolError", "safetyViolation", "criticalWarning", "criticalFailure")
_LONGEST = 400 * 240  # ticks


class _Author:
    def __init__(self, seed):
        self.random = Random(seed)
        self.objects, self.zones, self.panels, self.taken = [], [], [], []
        self.bench = self.place(0.7)[::2] if self.chance(0.5) else None
        if self.bench:
            x, z = self.bench
            self.objects.append(thing("bench", "box", [1.0, 0.9, 0.5], [x, 0.45, z]))

    def chance(self, share):
        return self.random.random() < share

    def way(self):
        if self.chance(0.6):
            return self.random.choice([(1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, -1.0)])
        return unit(tuple(self.random.gauss(0.0, 1.0) for _ in range(3)))

    def place(self, room=0.25):
        """Anywhere round the trainee, from the floor to overhead."""
        uniform = self.random.uniform
        while True:
            height = self.random.choice([0.03, uniform(0.5, 1.3), uniform(0.8, 1.9)])
            at = uniform(-1.6, 1.6), height, uniform(-1.2, 1.6)
            if all(distance(at[::2] + (0,), p[::2] + (0,)) > room + r for p, r in self.taken):
                self.taken.append((at, room))
                return at

    def store(self):
        """On the bench, more or less, or else anywhere."""
        if not self.bench or self.chance(0.2):
            return self.place(0.12)
        uniform, (x, z) = self.random.uniform, self.bench
        return x + uniform(-0.45, 0.45), 0.9 + uniform(-0.005, 0.05), z + uniform(-0.2, 0.2)

    def add(self, id, at, size, long=1.0, **fields):
        uniform = self.random.uniform
        type, sides = self.random.choice(
            [
                ("box", self.random.sample([2 * size * long, 2 * size, size], 3)),
                ("cylinder", [size, 2 * size * long]),
                ("capsule", [size, size * long]),
                ("sphere", [size]),
                (self.random.choice(["hose", "pin"]), [size, 2 * size * max(long, 3.0)]),
                ("cutters", [max(2 * size * long, 0.05)]),
                ("torus", [size * math.sqrt(long), 0.2 * size]),
            ]
        )
        turns = [uniform(-3, 3) for _ in range(3)], [0, 0, 0], [0, 0, math.pi / 2]
        self.objects.append(
            thing(id, type, sides, at, rotation=self.random.choice(turns), **fields)
        )

    def carried(self, id, at, long, **fields):
        if self.chance(0.6):
            fields["home"] = f"{id}-slot"
            self.zone(fields["home"], at, id)
        self.add(id, at, self.random.uniform(0.006, 0.025), long, grabbable=True, **fields)

    def zone(self, id, at, part):
        radius = self.random.uniform(0.04, 0.1)
        self.zones.append(
            {"id": id, "kind": "snap", "position": at, "radius": radius, "accepts": [part]}
        )

    def control(self, id, at, state):
        if self.chance(0.2):
            self.add(id, at, self.random.uniform(0.008, 0.03), state=state)
            return
        if self.chance(0.6):
            control = {"type": self.random.choice(["rotary", "breaker", "valve"]), "state": state}
            facing = [self.random.uniform(-1.6, 0), self.random.uniform(-3, 3), 0]
            self.objects.append({"id": id, "control": control, "position": at, "rotation": facing})
            return
        button = {"id": id, "kind": "toggle", "state": state}
        face = {"position": at, "rotation": [0, self.random.uniform(-3, 3), 0]}
        self.panels.append({"id": f"{id}-panel", "width": 0.15, "height": 0.1, **face})
        self.panels[-1]["buttons"] = [button]


def odd_mission(seed):
    author = _Author(seed)
    random, chance = author.random, author.chance
    x, y, z = author.place(0.5)
    joint = x, max(y, 0.1), z

    def beside(at, most=0.05):
        x, y, z = along(at, author.way(), random.uniform(0.2 * most, most))
        return x, max(y, 0.03), z

    if chance(0.7):
        size = random.uniform(0.1, 0.3)
        middle = along(joint, author.way(), size * random.uniform(0.0, 1.1))
        author.add("engine", middle, size, 1.5)
    author.add("nut", joint, random.choice([0.004, 0.014, 0.06]), pokeable=chance(0.5))
    author.add("wire", beside(joint, 0.03), random.uniform(0.003, 0.02))
    author.carried("hose", hose := beside(joint, 0.15), 6.0)
    author.zone("port", hose, "hose")
    author.carried("tag", author.store(), 2.0)
    author.carried("wrench", author.store(), random.uniform(2.0, 12.0), tool=True)
    author.carried("cutters", author.store(), random.uniform(1.0, 6.0), tool=chance(0.7))
    breaker = beside(joint, 0.08) if chance(0.4) else author.place()
    author.control("breaker", breaker, chance(0.7))
    author.zone("hook", beside(breaker, 0.12), "tag")
    if chance(0.3):
        hot = {"id": "hot", "kind": "safety", "radius": 0.1}
        author.zones.append(hot | {"position": add(joint, (0.0, 0.55, 0.0))})

    def turning(dir, **more):
        return {"tool": "wrench", "turns": random.choice([0.25, 0.5, 1]), "dir": dir, **more}

    first = [
        goal("isolate", "toggle", "breaker", {"state": False}, flag="energyIsolated"),
        goal("look", "inspect", random.choice(["nut", "wire", "hose"]), {"seconds": 0.3}),
        goal("tag", "place", "tag", {"zone": "hook"}),
    ]
    then = [
        goal("cut", "poke", "wire", {"tool": "cutters"}),
        goal("undo", "turn", "nut", turning("ccw")),
        goal("seat", "place", "hose", {"zone": "port"}),
        goal("tighten", "turn", "nut", turning("cw", torque=True)),
    ]
    if chance(0.3):
        then.insert(2, goal("remove", "grab", "hose"))
    elif chance(0.5):
        author.zone("bin", author.store(), "hose")
        then.insert(2, goal("scrap", "place", "hose", {"zone": "bin"}))
    if chance(0.3):
        then.insert(random.randrange(len(then)), task("note", "check"))
    if any(zone["id"] == "wrench-slot" for zone in author.zones) and chance(0.5):
        then.append(goal("stow", "place", "wrench", {"zone": "wrench-slot"}))
    random.shuffle(first)
    for before, after in pairwise(then):
        after["requiresTask"] = before["id"]
    random.shuffle(then)
    world = {"objects": author.objects, "zones": author.zones, "panels": author.panels}
    if chance(0.7):
        tasks = {"openTask": "CORRECTIVE_ACTION:undo", "torqueTask": "CORRECTIVE_ACTION:tighten"}
        world["fx"] = {"nut": {"object": "nut", "axis": author.way(), "travel": 0.012, **tasks}}
    rule = {"id": "live", "when": "interactBeforeFlag", "flag": "energyIsolated"}
    return load_mission(
        phase("SAFETY_SETUP", *first),
        phase("CORRECTIVE_ACTION", *then),
        world=world,
        critical=[rule | {"targets": ["nut", "wire", "hose"]}],
    ).pack


def faults(seed):
    """What went wrong as the autopilot played that mission: nothing, for a clean pass."""
    sim = Simulation(odd_mission(seed), difficulty=("guided", "assessment")[seed % 2])
    pilot = Autopilot(sim)
    while sim.ticks < _LONGEST and (given := pilot.next()) is not None:
        sim.tick(given)
    found = [event for event in sim.events if event.type in MISTAKES]
    return found + ([] if sim.mission.state == "COMPLETED" else [pilot.stuck or sim.mission.place])


if __name__ == "__main__":
    for seed in range(*map(int, sys.argv[1:])):
        if found := faults(seed):
            print(seed, *found, flush=True)
