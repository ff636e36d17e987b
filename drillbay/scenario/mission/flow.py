"""Runs a mission: hears what the kernels report, obeys commands, and arms the scene."""

from collections.abc import Callable, Sequence
from functools import partial

from drillbay.components.events import EVENTS
from drillbay.components.input import Input
from drillbay.ecs import World
from drillbay.formats.mission import Task
from drillbay.formats.pack import Goal
from drillbay.kernels.events import DWELT_ON
from drillbay.scenario.blame import cause_of, handler
from drillbay.scenario.equipment.live import LiveEquipment
from drillbay.scenario.events import Event
from drillbay.scenario.goals import RULES
from drillbay.scenario.log import Log
from drillbay.scenario.mission import handwork, paperwork
from drillbay.scenario.mission.arming import arm
from drillbay.scenario.mission.commands import obey
from drillbay.scenario.mission.equipment import MissionReferee
from drillbay.scenario.mission.gestures import Gestures
from drillbay.scenario.mission.machine import Machine
from drillbay.scenario.mission.states import is_so
from drillbay.scenario.narration import Narrator
from drillbay.scenario.orders import Orders
from drillbay.scenario.stage import Stage


class MissionFlow:
    def __init__(
        self,
        stage: Stage,
        log: Log,
        players: Sequence[Input],
        plugin_goal_met: Callable[[Goal], bool],
        equipment: LiveEquipment | None = None,
    ) -> None:
        self._stage, self.log, self._orders = stage, log, Orders(stage, log, players)
        self._plugin_goal_met = plugin_goal_met
        self._machine, self._narrator = Machine(stage, log, equipment), Narrator(stage, log)
        if equipment:
            equipment.referee = MissionReferee(self._machine, self._settle)
        self._machine.enter(self._machine.progress.phase)
        arm(stage, self._machine.progress)

    def system(self, world: World, dt: float) -> Callable[[], object]:
        reports, machine = world.pool(EVENTS), self._machine
        gestures = Gestures(machine)

        def tick() -> None:
            self.log.now = (world.tick + 1) / round(1.0 / dt)
            progress = machine.progress
            revision = progress.revision
            if reports.count[0]:
                self._hear(reports.used.tolist())
            self._orders.obey(self._obey)
            gestures.watch(progress, answered=revision != progress.revision)
            self._watch(changed=revision != progress.revision)
            if revision != progress.revision:
                arm(self._stage, progress)

        return tick

    def present(self, events: list[Event]) -> None:
        for event in events:
            self.log.append(event)
        if events:
            arm(self._stage, self._machine.progress)

    def _obey(self, seat: int, command: float, argument: int) -> None:
        if self._machine.progress.running:
            obey(self._machine, command, argument)

    def _settle(self) -> None:
        self._watch(changed=True)
        arm(self._stage, self._machine.progress)

    def _hear(self, reports: list[tuple[int, int, int]]) -> None:
        judged, equipment, progress = set(), self._machine.equipment, self._machine.progress
        for report in reports:
            if equipment and equipment.has_told(*report[:2]):
                continue
            may_look = partial(self._may_inspect, self._stage.name(report[1]))
            with self.log.by(cause_of(self._stage, progress.crew, report, may_look)):
                act = self._narrator.tell(*report)
                # Two hands that do one thing in one tick do it once.
                if act and (act, self.log.player) not in judged and progress.running:
                    judged.add((act, self.log.player))
                    handwork.judge(self._machine, act)
            if report[0] == DWELT_ON and progress.crew.team:  # It may have been another's to do.
                arm(self._stage, progress)

    def _may_inspect(self, name: str, seat: int) -> bool:
        progress = self._machine.progress
        about = (task for task in progress.open if task.goal.target == name)
        return any(progress.acting_role(task.permit, seat) for task in about)

    def _watch(self, changed: bool) -> None:
        """A part that is in the hand as its task opens need not be picked up again.

        Nor need a step that was undone with an isolation be repeated, if it still stands.
        """
        machine = self._machine
        progress = machine.progress
        while changed and (held := next(filter(self._holds, progress.open), None)):
            with self.log.by(handler(self._stage, progress.crew, held.goal.target)):
                machine.pass_task(held)
        if progress.pack.plugins:
            for task in [task for task in progress.open if task.goal.kind == "plugin"]:
                if task in progress.open and self._plugin_goal_met(task.goal):
                    machine.pass_task(task)
        if progress.mission.mode.virtual_qc:
            paperwork.inspect_virtually(machine)

    def _holds(self, task: Task) -> bool:
        progress = self._machine.progress
        if not progress.acting_role(
            task.permit, handler(self._stage, progress.crew, task.goal.target)
        ):
            return False
        if task in progress.undone and is_so(self._stage, progress, task.goal):
            return True
        return task.goal.kind == "grab" and bool(RULES["grab"].state(self._stage, task.goal))
