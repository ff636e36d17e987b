"""Runs a facility scenario: follows the trainee, obeys commands, and judges what was logged."""

from collections.abc import Callable

from drillbay.components.events import EVENTS
from drillbay.components.input import Command, Input
from drillbay.components.pose import Pose
from drillbay.ecs import World
from drillbay.formats.equipment.installation import CURRENT_ZONE, NO_ZONE, Setting
from drillbay.formats.floorplan import Spot
from drillbay.kernels.events import POKED
from drillbay.scenario.equipment.live import LiveEquipment
from drillbay.scenario.events import Event
from drillbay.scenario.log import Log
from drillbay.scenario.narration import Narrator
from drillbay.scenario.procedure.branching import exceeds, time_allowed
from drillbay.scenario.procedure.judging import Judge
from drillbay.scenario.procedure.machine import Machine
from drillbay.scenario.procedure.notes import add_note, type_byte
from drillbay.scenario.stage import Stage


class ProcedureFlow:
    def __init__(
        self, stage: Stage, log: Log, player: Input, guided: bool, equipment: LiveEquipment
    ) -> None:
        self._stage, self.log, self._player, self._equipment = stage, log, player, equipment
        self._narrator, self._judge = Narrator(stage, log), Judge(stage, equipment)
        self._machine = machine = Machine(stage, log, equipment, guided)
        equipment.wiring.pseudo = machine.effects.obey
        for preset in equipment.installation.presets:
            machine.effects.obey(preset)
        if machine.progress.procedure.steps:
            machine.enter(0)

    def system(self, world: World, dt: float) -> Callable[[], object]:
        reports, commands = world.pool(EVENTS), self._player.player_record["command"]
        head = world.table(Pose)["position"][self._stage.cast.head]

        def tick() -> None:
            log, (x, _, z) = self.log, head.tolist()
            log.now = (world.tick + 1) / round(1.0 / dt)
            if reports.count[0]:
                self._hear(reports.used.tolist())
            self._locate((x, z))
            for event in log.latest():
                self._consider(event)
            if commands[0]:
                self._obey(commands[0])
            self._watch((x, z))

        return tick

    def present(self, events: list[Event]) -> None:
        for event in events:
            self.log.append(event)
        if events:
            self._machine.arm()

    def _hear(self, reports: list[tuple[int, int, int]]) -> None:
        # The equipment has told of each press already.
        for report in (each for each in reports if each[0] != POKED):
            act, step = self._narrator.tell(*report), self._machine.progress.open
            if act and step and act.verb == "dwell" and act.target == step.step.goal.target:
                self._machine.leave(step, "completed", {})

    def _locate(self, spot: Spot) -> None:
        plan = self._stage.cast.scene.floorplan
        zone = found.id if plan and (found := plan.zone_at(spot)) else NO_ZONE
        if zone != self._machine.progress.zone:
            self.log.write("zoneEntered", zone=zone)
            self._equipment.wiring.announce(Setting(CURRENT_ZONE, zone))

    def _consider(self, event: Event) -> None:
        """One act closes one step at most, whatever else it set off."""
        progress = self._machine.progress
        step = progress.open if progress.started < self.log.now else None
        if step and (finding := self._judge.of_event(step.step.goal, event, progress)):
            self._machine.weigh(step, finding)

    def _obey(self, command: float) -> None:
        machine, world = self._machine, self._stage.world
        step, writes = machine.progress.open, machine.progress.procedure.ticket is not None
        if command == Command.DISMISS:
            machine.effects.dismiss()
        elif command == Command.TYPE and writes:
            type_byte(world, self._player.argument)
        elif command == Command.NOTE and writes:
            add_note(world, self.log)
        elif command == Command.SKIP and step and step.optional:
            machine.leave(step, "skipped", {"reason": "optional"})
        elif (
            command == Command.HINT and step and machine.gives_hints and not machine.progress.hinted
        ):
            self.log.write("hintUsed", step=step.step.id)

    def _watch(self, spot: Spot) -> None:
        machine, now = self._machine, self.log.now
        progress = machine.progress
        if (step := progress.open) is None:
            return
        elapsed = now - progress.started
        if finding := self._judge.of_state(step, progress, now, spot):
            machine.weigh(step, finding)
        elif (allowed := time_allowed(step)) is not None and exceeds(elapsed, allowed):
            told = {"quantity": "time", "unit": "s", "measured": elapsed, "required": allowed}
            machine.leave(step, "failed", {"reason": "timeExceeded", **told})
