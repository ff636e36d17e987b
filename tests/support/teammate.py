"""One of a team, who uses a Hud. The others stand where they are put, and do as they are told."""

from drillbay.app.hud import Hud
from drillbay.app.team_status import TeamStatus
from drillbay.components.input import RIGHT, Command, Input
from drillbay.formats.team import Member
from drillbay.kernels.rotation import UPRIGHT, about
from drillbay.kernels.vector import X, add
from drillbay.sim.simulation import Simulation
from drillbay.sim.spawns import spawns_of
from tests.support.trainee import Trainee

NAMES = ("Amal", "Ben", "Chloé", "داود", "Eun-ji", "Farid", "Gus", "هدى")


def team_of(*roles, names=NAMES):
    return tuple(map(Member, names, roles))


class Teammate(Trainee):
    def __init__(self, pack, team, seat=0, kind="desktop", language="en", status=None, **options):
        self.sim = Simulation(pack, team=team, seat=seat)
        self.status = status or TeamStatus([*team], seat, waiting=False)
        self.hud = Hud(self.sim, language, team[seat].name, kind, team=self.status, **options)
        self.bodies = [Input() for _ in team]
        for body, spawn in zip(self.bodies, spawns_of(pack, team), strict=True):
            body.rig.position = spawn
            body.head.frame, body.head_valid = (add(spawn, (0.0, 1.6, 0.0)), about(X, -0.2)), True
        self.body = self.bodies[seat]
        self.hand = self.body.hands[RIGHT]
        self.hand.place((add(self.body.head.frame[0], (0.2, -0.7, 0.0)), about(X, -1.5)))
        self.actions = []
        self.wait()

    def wait(self, frames=1, typed=""):
        for _ in range(frames):
            self.sent = self.body.copy()
            if action := self.hud.update(self.sent, typed):
                self.actions.append(action)
            given = [self.sent if body is self.body else body for body in self.bodies]
            for _ in range(0 if self.hud.paused or self.status.waiting else 3):
                self.sim.tick(*given)
                for each in given:
                    each.command = Command.NONE

    def aim(self, point, origin=None):
        super().aim(point, origin or add(self.body.head.frame[0], (0.0, -0.15, 0.0)))

    def sends(self, seat, command, argument=0, note=""):
        """Another player does, after typing `note`."""
        for order in (*((Command.TYPE, byte) for byte in note.encode()), (command, argument)):
            self.bodies[seat].command, self.bodies[seat].argument = order
            self.sim.tick(*self.bodies)
        self.bodies[seat].command = Command.NONE
        self.wait()

    def put(self, seat, position, orientation=UPRIGHT):
        """Moves another player's head."""
        self.bodies[seat].head.frame = position, orientation
        self.wait(2)

    @property
    def texts(self):
        return [text.translate({0x200E: None, 0x200F: None}) for text in super().texts]

    @property
    def keys(self):
        return [hit.key for panel in self.hud.panels for hit in panel.face.hits]

    def events(self, type):
        return [dict(event.fields) for event in self.sim.events if event.type == type]
