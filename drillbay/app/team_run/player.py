"""Whoever plays this computer's seat: a person, the autopilot, an input file, or nobody."""

from argparse import Namespace
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from drillbay.app.console import log
from drillbay.app.playthrough import Idle, Script
from drillbay.components.input import Command, Input
from drillbay.formats.input_file import InputFile
from drillbay.formats.scene import Scene
from drillbay.formats.team import PlayedBy
from drillbay.sim.simulation import Simulation
from drillbay.team.greeting import Hello
from drillbay.team.messages import plain_name
from drillbay.team.rows import COMMAND, command_refusal

if TYPE_CHECKING:
    from drillbay.autopilot.pilot import Stuck
    from drillbay.autopilot.teamwork import TeamPilot


@dataclass(frozen=True)
class Wishes:
    """What the flags say of this player."""

    name: str = ""
    role: str | None = None
    autopilot: bool = False
    input_path: Path | None = None
    seconds: float | None = None
    microphone: bool = False
    microphone_device: str | None = None

    @staticmethod
    def of(arguments: Namespace) -> "Wishes":
        name, role = plain_name(arguments.trainee), arguments.role and plain_name(arguments.role)
        scripts = arguments.autopilot, arguments.input
        voice = arguments.microphone, arguments.microphone_device
        return Wishes(name, role or None, *scripts, arguments.seconds, *voice)

    def played_by(self, *, watched: bool) -> PlayedBy:
        """As in `run`: with nobody at a display the autopilot plays, unless there is a limit."""
        if self.input_path:
            return "input_file"
        return (
            "autopilot" if self.autopilot or not (watched or self.seconds is not None) else "person"
        )

    def hello(self, display: str | None) -> Hello:
        """With no display named, who plays may depend on whether one opens."""
        possible = (True, False) if display is None else (display != "headless",)
        first, *others = {self.played_by(watched=watched) for watched in possible}
        return Hello(self.name, self.role, None if others else first)


class Player:
    def __init__(self, wishes: Wishes, scene: Scene, *, watched: bool) -> None:
        """It does what is slow or may fail now, before the others wait for it."""
        self.played_by = wishes.played_by(watched=watched)
        self.live = watched and self.played_by == "person"
        self.done = False
        """Its input file has ended."""
        self._path, self._spawn, self._role = wishes.input_path, scene.spawn, ""
        self._script: Script | None = None
        self._pilot: TeamPilot | None = None
        self._refused: set[str] = set()
        if self._path:
            self._script = file = InputFile(self._path, scene)
            for warning in file.warnings:
                log(str(warning))
        if self.played_by == "autopilot":
            import drillbay.autopilot.teamwork  # noqa: F401

            if not wishes.autopilot:
                log("The autopilot plays, since nobody else can.")

    @property
    def stuck(self) -> "Stuck | None":
        return self._pilot.stuck if self._pilot else None

    def begin(self, sim: Simulation) -> None:
        scene, self._role = sim.pack.scene, sim.team[sim.seat].role
        if self._path:
            if scene.spawn != self._spawn:  # A file starts from there, unless it says otherwise.
                self._script = InputFile(self._path, scene)
        elif self.played_by == "autopilot":
            from drillbay.autopilot.teamwork import TeamPilot

            self._pilot = TeamPilot(sim)
        elif not self.live:
            self._script = Idle(scene)

    def next(self, given: Input, pending: int) -> Input | None:
        """None if it has nothing new. `pending` of its inputs have not been applied yet."""
        taken: Input | None = given
        if self._pilot:
            taken = self._pilot.next(pending)
        elif self._script:
            taken = None if self.done else self._script.next()
            self.done = taken is None
        return taken and self._permitted(taken)

    def _permitted(self, given: Input) -> Input:
        """The host would end the connection over a command that is not this role's."""
        command = given.values.item(COMMAND)
        if not command or (refusal := command_refusal(command, self._role)) is None:
            return given
        if refusal not in self._refused:
            self._refused.add(refusal)
            log(f"warning: {refusal}, so it is left out.")
        allowed = given.copy()
        allowed.command, allowed.argument = Command.NONE, 0
        return allowed
