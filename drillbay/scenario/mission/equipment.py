"""Judges clicks on equipment, against a mission's critical rules and its "work" tasks."""

from collections.abc import Callable

from drillbay.formats.equipment.values import SWITCHED
from drillbay.scenario.equipment.clicks import Click, is_about, meets, stands
from drillbay.scenario.mission.handwork import reopen
from drillbay.scenario.mission.machine import DEBOUNCE, Machine


class MissionReferee:
    def __init__(self, machine: Machine, settle: Callable[[], None]) -> None:
        """`settle` sets the scene after the mission's progress may have changed."""
        self._machine, self._settle = machine, settle

    def permits(self, click: Click) -> bool:
        if not (self._machine.progress.running and click.address):
            return True
        if self._is_anothers(click) or self._confirms(click) or self._is_forbidden(click):
            self._settle()
            return False
        return True

    def hear(self, click: Click) -> None:
        machine, progress = self._machine, self._machine.progress
        if not progress.running:
            return
        looks = [
            t for t in progress.open if (t.goal.kind, t.goal.target) == ("inspect", click.target)
        ]
        about = [task for task in progress.open if is_about(task.goal, click)]
        for task in [task for task in progress.done if is_about(task.goal, click)]:
            reopen(machine, task.goal.target)
        met = (task for task in (*about, *looks) if task in looks or meets(task.goal, click))
        if (
            passed := next((t for t in met if machine.may(t.permit)), None)
        ) and passed in progress.open:
            machine.pass_task(passed)
        elif click.address and not (about or click.blocked):
            self._check_turn(click)
        self._settle()

    def _is_anothers(self, click: Click) -> bool:
        machine = self._machine
        about = [task for task in machine.progress.open if is_about(task.goal, click)]
        mine = any(machine.may(task.permit) for task in about)
        return bool(about) and not (mine or machine.allows(about[0].permit, about[0]))

    def _confirms(self, click: Click) -> bool:
        """As with a toggle, a tap confirms a control that is already right, and leaves it so."""
        machine, progress = self._machine, self._machine.progress
        task = next((task for task in progress.open if is_about(task.goal, click)), None)
        if task and stands(task.goal, progress.values):
            machine.pass_task(task, confirmed=True)
            return True
        last = next((e for e in reversed(progress.notices) if "confirmed" in e.fields), None)
        just = progress.task_of(last) if last and machine.log.now - last.t < DEBOUNCE else None
        return task is None and just is not None and is_about(just.goal, click)

    def _is_forbidden(self, click: Click) -> bool:
        machine, states = self._machine, (None, SWITCHED.get(click.value or ""))
        rules = [rule for rule in machine.progress.guards(click.target) if rule.state in states]
        machine.confirm_safety(rules, but=click.target)
        standing = (rule for rule in machine.progress.guards(click.target) if rule in rules)
        return any(machine.break_rule(rule, object=click.target) for rule in standing)

    def _check_turn(self, click: Click) -> None:
        progress = self._machine.progress
        for task in progress.phase.tasks:
            waits = task not in progress.done and meets(task.goal, click)
            if waits and (first := progress.first(task)):
                fields = {"reason": "sequence", "object": click.target, "first": first.key}
                self._machine.mistake("proceduralError", task, **fields)
                return
