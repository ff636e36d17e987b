"""Small facilities written as Python values, and a trainee who works in one."""

import json

import pytest

from drillbay.components.collider import Collider
from drillbay.components.input import Command, Input
from drillbay.formats.equipment.values import Address
from drillbay.formats.loading import load_source
from drillbay.formats.pack import PackSource
from drillbay.formats.problems import FileProblems
from drillbay.kernels.rotation import UPRIGHT, swing
from drillbay.kernels.vector import FORWARD, along, unit
from drillbay.sim.simulation import Simulation


def control(key, kind, x, y, **fields):
    return {"key": key, "kind": kind, "position": [x, y, 0.22], **fields}


CABINET = {
    "id": "cabinet",
    "label": "Cabinet",
    "parts": [{"size": [1.0, 1.8, 0.4], "position": [0, 0.9, 0]}],
    "hotspots": [
        control("power", "switch", -0.4, 1.6, property="on",
                requires=[{"key": "locked", "value": False}]),
        control("breaker{n}", "switch", -0.4, 1.4, part="breaker{n}", property="on", default=True,
                repeat={"count": 3, "step": [0.1, 0, 0]}),
        control("ack", "button", 0.0, 1.6, momentary=True),
        control("selected", "button", 0.2, 1.6, part="fire", sets="fire"),
        control("selected", "button", 0.3, 1.6, part="gas", sets="gas"),
        control("door", "toggle", 0.3, 1.0, part="door",
                stateBinding={"transforms": {"true": {"position": [0, 0.2, 0]}}, "seconds": 0.5}),
        control("drive", "bay", 0.0, 1.0, part="drive", behind="door"),
        control("port", "port", -0.3, 1.0, part="port", property="connected"),
        control("screen", "display", 0.0, 1.2),
        control("lamp", "led", 0.2, 1.2, follows="power"),
        control("volts", "gauge", 0.3, 1.2, powerProperty="power", max=500),
        {"key": "locked", "kind": "state", "default": False},
    ],
}  # fmt: skip
BOX = {
    "id": "box",
    "grabbable": True,
    "parts": [{"size": [0.1, 0.1, 0.1], "position": [0, 0.05, 0]}],
}
LAYOUT = {
    "schema": "facility-layout",
    "spaces": [
        {"id": "hall", "min": [-4, -3], "max": [4, 3]},
        {"id": "plant", "min": [4, -3], "max": [8, 3]},
    ],
    "doors": [{"between": ["hall", "plant"], "position": [4, 0], "width": 1.2}],
    "spawn": {"position": [0, 0, 1]},
    "customEquipmentTypes": [CABINET, BOX],
    "equipment": [
        {"id": "a", "type": "cabinet", "position": [0, 0, -2]},
        {"id": "b", "type": "cabinet", "position": [6, 0, -2]},
    ],
}


def step(id, type, branches=(), optional=False, **config):
    """`branches` are (condition, target) or (condition, target, other fields)."""
    rules = [{"condition": c, "target": t, **(more[0] if more else {})} for c, t, *more in branches]
    own = {"validationType": type, "validationConfig": config, "branchRules": rules}
    return {"id": id, "optional": optional, **own}


def reaction(when, then):
    """Each side is an object, a property and a value."""
    sides = {"when": when, "then": then}
    names = ("ObjectId", "Property", "Value")
    return {side + n: v for side, three in sides.items() for n, v in zip(names, three, strict=True)}


def preset(object, property, value):
    return {"objectId": object, "property": property, "value": value}


def load_facility(*steps, layout=LAYOUT, **fields):
    """`layout` is a built-in name or a whole layout. With no steps, it waits for ever."""
    own = isinstance(layout, dict)
    top = {"schema": "facility", "id": "trial", "layout": "site.json" if own else layout}
    ending = {"kind": "auto-advance-after-seconds", "seconds": 86_400}
    idle = step("idle", "audio_cue", audio={"soundKey": "timer-expiry", "cueCompletion": ending})
    text = json.dumps(top | {"steps": list(steps) or [idle]} | fields, indent=1)
    files = (("site.json", json.dumps(layout, indent=1).encode()),) if own else ()
    return load_source(PackSource("trial.json", text, files=files))


def facility_errors(*steps, **fields):
    with pytest.raises(FileProblems) as caught:
        load_facility(*steps, **fields)
    return [str(problem) for problem in caught.value.problems if problem.severity == "error"]


class Visitor:
    """Acts through `Input` alone, and jumps to wherever it is needed."""

    def __init__(self, pack, difficulty="guided"):
        self.sim, self.input = Simulation(pack, difficulty=difficulty), Input()
        self.stand(*pack.scene.spawn[::2])

    @property
    def progress(self):
        return self.sim.progress

    @property
    def step(self):
        return self.progress.step.id if self.progress.step else None

    def value(self, unit, key):
        return self.progress.values[Address(unit, key)]

    def events(self, *types):
        return [event for event in self.sim.events if event.type in types]

    def wait(self, seconds=0.01):
        for _ in range(round(240 * seconds)):
            self.sim.tick(self.input)

    def stand(self, x, z):
        self.input.rig.position = (x, 0.0, z)
        self.input.head.frame, self.input.head_valid = ((x, 1.6, z), UPRIGHT), True
        self.wait()

    def point(self, id, facing=(0.0, 0.0, 1.0), away=0.6):
        """Aims the right hand at the middle of an object, from the side that it is `facing`."""
        collider = self.sim.world.view(self.sim.cast.rows[id], Collider)
        middle, back = tuple((0.5 * (collider.low + collider.high)).tolist()), unit(facing)
        self.input.right.place(
            (along(middle, back, away), swing(FORWARD, along((0, 0, 0), back, -1)))
        )
        self.wait(0.05)

    def click(self, id, facing=(0.0, 0.0, 1.0), away=0.6):
        self.point(id, facing, away)
        self.input.right.trigger = 1.0
        self.wait(0.05)
        self.input.right.trigger, self.input.right.valid = 0.0, False
        self.wait(0.35)

    def send(self, command, argument=0):
        self.input.command, self.input.argument = command, argument
        self.sim.tick(self.input)
        self.input.command = Command.NONE
