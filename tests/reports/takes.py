"""Attempts with real mistakes in them, played through `Input` and recorded as any run is."""

from contextlib import contextmanager

from drillbay.autopilot.pilot import Autopilot
from drillbay.components.collider import Collider
from drillbay.components.input import Command, Input
from drillbay.components.pose import Pose
from drillbay.formats.loading import load_pack
from drillbay.formats.mission import ANSWERS
from drillbay.formats.team import Member
from drillbay.kernels.rotation import UPRIGHT, swing
from drillbay.kernels.vector import FORWARD, add, along, mix, sub, unit
from drillbay.records.format import SOLO_PRACTICE, Header
from drillbay.records.recorder import Recorder
from drillbay.sim.spawns import spawns_of


class Take:
    """It acts as the player in `seat`, while the others stand still."""

    def __init__(self, sim, recorder, pack):
        self.sim, self._recorder, self.seat = sim, recorder, 0
        self.inputs = [Input() for _ in sim.inputs]
        for given, spawn in zip(self.inputs, spawns_of(pack, sim.team), strict=True):
            given.rig.position = spawn
            given.head.frame, given.head_valid = (add(spawn, (0.0, 1.6, 0.0)), UPRIGHT), True

    @property
    def input(self):
        return self.inputs[self.seat]

    def by(self, seat):
        self.seat = seat
        return self

    def wait(self, seconds=1 / 240):
        for _ in range(round(240 * seconds)):
            if not self.sim.finished:
                self.sim.tick(*self.inputs)
                self._recorder.capture()
            self.input.command = Command.NONE

    def autoplay(self, until=None):
        """Until that step is open, or to the end."""
        pilot, progress = Autopilot(self.sim), self.sim.progress
        while (progress.step is None or progress.step.id != until) and (given := pilot.next()):
            self.input.values[:] = given.values
            self.wait()

    def send(self, command, argument=0, text=""):
        for order in (*((Command.TYPE, byte) for byte in text.encode()), (command, argument)):
            self.input.command, self.input.argument = order
            self.wait()

    def answer(self, id, answer=1):
        number = next(task.number for task in self.sim.mission.phase.tasks if task.id == id)
        self.wait(0.5)
        self.send(Command.TASK, ANSWERS * number + answer)

    def middle(self, id):
        row = self.sim.cast.rows[id]
        if (collider := self.sim.world.view(row, Collider)).present:
            return tuple((0.5 * (collider.low + collider.high)).tolist())
        return self.sim.world.view(row, Pose).frame[0]

    def walk(self, x, z, seconds=1 / 240):
        start, ticks = tuple(self.input.rig.position), round(240 * seconds)
        for tick in range(1, ticks + 1):
            self.input.rig.position = feet = mix(start, (x, start[1], z), tick / ticks)
            self.input.head.position = add(feet, (0.0, 1.6, 0.0))
            self.wait()

    def reach(self, position, seconds=0.1, squeeze=0.0):
        self.input.right.place((position, UPRIGHT))
        self.wait(0.05)
        self.input.right.squeeze = squeeze
        self.wait(seconds)

    def withdraw(self):
        self.input.right.squeeze = self.input.right.trigger = 0.0
        self.wait(0.1)
        self.input.right.valid = False
        self.wait(0.3)

    def click(self, id, facing=(0.0, 0.0, 1.0)):
        target = self.middle(id)
        hand = along(target, unit(facing), 0.45)
        self.input.right.place((hand, swing(FORWARD, unit(sub(target, hand)))))
        self.wait(0.05)
        self.input.right.trigger = 1.0
        self.wait(0.05)
        self.withdraw()


@contextmanager
def take(path, pack, *, ended=True, **header):
    """Unless `ended`, the file is left as a killed run leaves it."""
    pack = load_pack(pack).pack if isinstance(pack, str) else pack
    if pack.mission and not header.get("team"):
        header.setdefault("marks", (SOLO_PRACTICE,))
    described = Header(pack.id, pack.source, **header)
    sim = described.simulation(pack)
    recorder = Recorder(path, described, sim, real_time=False)
    try:
        yield Take(sim, recorder, pack)
        recorder.end() if ended else recorder.flush()
    finally:
        recorder.close()


def hasty_lockout(path, **header):
    """Presses a later step's button, tries the start before bleeding, and verifies too soon."""
    with take(path, "loto", **header) as trainee:
        trainee.click("complete", (0.0, 1.0, 1.0))
        trainee.autoplay("try-start")
        trainee.withdraw()
        trainee.click("start", (0.0, 1.0, 1.0))
        trainee.click("verify", (0.0, 1.0, 1.0))
        trainee.autoplay()
    return path


def careless_controls(path, **header):
    """A hint, a hand in the fan, the wrong tool, and a wrong answer."""
    with take(path, "controls", **header) as trainee:
        trainee.send(Command.HINT)
        trainee.reach(trainee.middle("blade-sweep"))
        trainee.withdraw()
        trainee.autoplay("grab")
        trainee.reach(trainee.middle("torch"), squeeze=1.0)
        trainee.withdraw()
        trainee.autoplay("questions")
        first, second = trainee.sim.pack.quiz
        trainee.wait(1.0)
        trainee.send(Command.ANSWER, (first.answer + 1) % len(first.options))
        trainee.wait(1.0)
        trainee.send(Command.ANSWER, second.answer)
    return path


def rash_mission(path, **header):
    """Two wrong picks, a breaker out of order, and a hand on the live line, which ends it."""
    with take(path, "fuel-leak", difficulty="assessment", **header) as trainee:
        trainee.autoplay("risk_level")
        trainee.answer("risk_level", 0)
        trainee.autoplay("select_ref")
        trainee.answer("select_ref", 0)
        trainee.autoplay("shut_fuel")
        trainee.withdraw()
        trainee.click("cb-boost")
        trainee.reach(trainee.middle("hose-damaged"), 0.5, squeeze=1.0)
        trainee.wait(1.0)
    return path


def coached_team(path, pack, names=("Player 1", "Player 2", "Player 3"), note="Slow down"):
    """Of the small pack. The second rings too soon, and the instructor skips twice and marks."""
    team = tuple(map(Member, names, ("technician", "technician2", "instructor")))
    with take(path, pack, trainee=names[0], team=team) as crew:
        crew.wait(0.2)
        crew.by(1).click("bell", (0.0, 1.0, 0.3))
        crew.by(2).send(Command.FORWARD)
        crew.wait(0.5)
        crew.send(Command.BACK)
        crew.send(Command.MARK, -5, note)
        crew.by(1).send(Command.LEAVE)
        crew.wait(0.5)
        crew.send(Command.REJOIN)
        crew.by(2).send(Command.FORWARD)
        crew.by(1).click("bell", (0.0, 1.0, 0.3))
    return path
