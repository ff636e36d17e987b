"""Runs a facility scenario: follows the technician, obeys commands, and judges what was logged."""

from collections.abc import Callable, Sequence

from drillbay.components.events import EVENTS
from drillbay.components.input import Command, Input
from drillbay.components.pose import Pose
from drillbay.ecs import World
from drillbay.formats.equipment.installation import CURRENT_ZONE, NO_ZONE, Setting
from drillbay.formats.floorplan import Spot
from drillbay.formats.team import technician_seat
from drillbay.kernels.events import POKED
from drillbay.scenario.blame import cause_of
from drillbay.scenario.equipment.live import LiveEquipment
from drillbay.scenario.events import Event
from drillbay.scenario.log import Log
from drillbay.scenario.narration import Narrator
from drillbay.scenario.orders import Orders
from drillbay.scenario.procedure.branching import exceeds, time_allowed
from drillbay.scenario.procedure.judging import Judge
from drillbay.scenario.procedure.machine import Machine
from drillbay.scenario.procedure.repeats import is_asked_again
from drillbay.scenario.stage import Stage


class ProcedureFlow:
    def __init__(
        self,
        stage: Stage,
        log: Log,
        players: Sequence[Input],
        guided: bool,
        equipment: LiveEquipment,
    ) -> None:
        self._stage, self.log, self._equipment = stage, log, equipment
        self._orders, self._seat = (
            Orders(stage, log, players),
            technician_seat(log.progress.crew.team),
        )
        self._narrator, self._judge = Narrator(stage, log), Judge(stage, equipment)
        self._machine = machine = Machine(stage, log, equipment, guided, self._orders.drafts)
        equipment.wiring.pseudo = machine.effects.obey
        equipment.is_asked_again = lambda address: is_asked_again(machine.progress, address)
        for preset in equipment.installation.presets:
            machine.effects.obey(preset)
        if machine.progress.procedure.steps:
            machine.enter(0)

    def system(self, world: World, dt: float) -> Callable[[], object]:
        reports = world.pool(EVENTS)
        head = world.table(Pose)["position"][self._stage.cast.players[self._seat].head]

        def tick() -> None:
            log, (x, _, z) = self.log, head.tolist()
            log.now = (world.tick + 1) / round(1.0 / dt)
            if reports.count[0]:
                self._hear(reports.used.tolist())
            self._locate((x, z))
            for event in log.latest():
                self._consider(event)
            self._orders.obey(self._obey)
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
            with self.log.by(cause_of(self._stage, self.log.progress.crew, report)):
                act, step = self._narrator.tell(*report), self._machine.progress.open
                if act and step and act.verb == "dwell" and act.target == step.step.goal.target:
                    self._machine.leave(step, "completed", {})

    def _locate(self, spot: Spot) -> None:
        plan = self._stage.cast.scene.floorplan
        zone = found.id if plan and (found := plan.zone_at(spot)) else NO_ZONE
        if zone != self._machine.progress.zone:
            with self.log.by(self._seat):
                self.log.write("zoneEntered", zone=zone)
            self._equipment.wiring.announce(Setting(CURRENT_ZONE, zone))

    def _consider(self, event: Event) -> None:
        """One act closes one step at most, whatever else it set off."""
        progress = self._machine.progress
        step = progress.open if progress.started < self.log.now else None
        if step and (finding := self._judge.of_event(step.step.goal, event, progress)):
            with self.log.by(event.fields.get("player")):
                self._machine.weigh(step, finding)

    def _obey(self, seat: int, command: float, argument: int) -> None:
        machine, progress = self._machine, self._machine.progress
        step = progress.open
        if command == Command.DISMISS:
            machine.effects.dismiss()
        elif command == Command.NOTE:
            machine.add_note(seat)
        elif command == Command.FORWARD and step and progress.crew.instructs(seat):
            if progress.may_skip("forward"):
                self.log.write("instructorSkip", step=step.step.id, direction="forward")
                machine.leave(step, "skipped", {"reason": "optional"})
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
            in_the_field = step.step.goal.kind in ("visit", "take", "use")
            with self.log.by(self._seat if in_the_field else None):
                machine.weigh(step, finding)
        elif (allowed := time_allowed(step)) is not None and exceeds(elapsed, allowed):
            told = {"quantity": "time", "unit": "s", "measured": elapsed, "required": allowed}
            machine.leave(step, "failed", {"reason": "timeExceeded", **told})
