"""Small missions written as Python values, and a trainee who works through one."""

import json

import pytest

from drillbay.autopilot.pilot import Autopilot
from drillbay.components.input import Command, Input
from drillbay.formats.loading import load_source
from drillbay.formats.mission import ANSWERS
from drillbay.formats.pack import PackSource
from drillbay.formats.problems import FileProblems
from drillbay.kernels.hand import FINGERTIP
from drillbay.kernels.rotation import UPRIGHT
from drillbay.kernels.vector import add, mix
from drillbay.sim.simulation import Simulation


def both(words):
    return {"en": words, "ar": f"نص {words}"}


def task(id, kind="confirm", **fields):
    return {"id": id, "kind": kind, "label": both(id), **fields}


def goal(id, type, target, goal=(), **fields):
    """`goal` has the goal's other fields, and `fields` the task's."""
    return task(id, "goal", goal={"type": type, "target": target, **dict(goal)}, **fields)


def choice(id, **fields):
    options = [{"id": name, "label": both(name)} for name in ("wrong", "right")]
    return task(id, "choice", **{"options": options, "correct": "right", **fields})


def phase(id, *tasks, **fields):
    return {"id": id, "tasks": list(tasks), **fields}


def mission_text(*phases, **fields):
    top = {"schema": 2, "id": "trial", "disclaimer": both("Fictional"), "phases": list(phases)}
    return json.dumps(top | fields, indent=1)


def load_mission(*phases, overrides=(), folder=None, **fields):
    """Models are looked for in `folder`."""
    source = PackSource("trial.json", mission_text(*phases, **fields), tuple(overrides))
    return load_source(source, folder=folder)


def mission_errors(*phases, **fields):
    with pytest.raises(FileProblems) as caught:
        load_mission(*phases, **fields)
    return [str(problem) for problem in caught.value.problems if problem.severity == "error"]


def autoplay(pack, difficulty="guided", until=lambda sim: False):
    """Returns the simulation at the end, or as soon as `until` holds."""
    sim = Simulation(pack, difficulty=difficulty)
    pilot = Autopilot(sim)
    while not until(sim) and (given := pilot.next()) is not None:
        sim.tick(given)
    assert pilot.stuck is None, pilot.stuck
    return sim


class Technician:
    """Acts through `Input` alone, with the right hand, which aims along -Z."""

    def __init__(self, pack, difficulty="guided"):
        self.sim, self.input = Simulation(pack, difficulty=difficulty), Input()
        self.input.rig.position = pack.scene.spawn
        self.hand = self.input.right
        self.wait()

    @property
    def progress(self):
        return self.sim.mission

    @property
    def done(self):
        return [task.id for task in self.progress.done]

    def events(self, type):
        return [dict(event.fields) for event in self.sim.events if event.type == type]

    def object(self, id):
        return self.sim.summary()["objects"][id]

    def wait(self, seconds=1 / 240):
        for _ in range(round(240 * seconds)):
            self.sim.tick(self.input)
            self.input.command = Command.NONE

    def command(self, command, argument=0):
        self.input.command, self.input.argument = command, argument
        self.wait()

    def number(self, id):
        return next(task.number for task in self.progress.phase.tasks if task.id == id)

    def answer(self, id, answer=1):
        """Ticks, confirms, or picks the option at that place: "right" for a `choice`."""
        self.command(Command.TASK, ANSWERS * self.number(id) + answer)

    def move(self, position, orientation=UPRIGHT, seconds=0.5):
        start = self.hand.grip.frame[0] if self.hand.valid else position
        ticks = round(240 * seconds)
        for tick in range(1, ticks + 1):
            self.hand.place((mix(start, position, tick / ticks), orientation))
            self.wait()

    def appear(self, position):
        self.hand.place((position, UPRIGHT))
        self.wait(0.05)

    def touch(self, id):
        """Puts the fingertip on the middle of a thing, from the front, and takes it away."""
        at = add(self.object(id)["position"], (0.0, 0.0, FINGERTIP))
        self.appear(add(at, (0.0, 0.0, 0.15)))
        self.move(at, seconds=0.2)
        self.move(add(at, (0.0, 0.0, 0.15)), seconds=0.2)
        self.wait(0.15)

    def click(self, id):
        self.appear(add(self.object(id)["position"], (0.0, 0.0, 0.5)))
        for pull in (1.0, 0.0):
            self.hand.trigger = pull
            self.wait(0.2)

    def grab(self, id):
        self.appear(tuple(self.object(id)["position"]))
        self.hand.squeeze = 1.0
        self.wait(0.25)

    def let_go(self):
        self.wait(0.2)
        self.hand.squeeze = 0.0
        self.wait(0.1)
