"""The tasks that are done in the window: views, checks, choices, documents and confirmations."""

from drillbay.formats.mission import Task
from drillbay.scenario.mission.machine import Machine

_INSPECTOR_SECONDS = 1.5


def open_tab(machine: Machine, index: int) -> None:
    progress = machine.progress
    tabs, phase = progress.mission.tabs, progress.phase
    if 0 <= index < len(tabs) and progress.can_read(index):
        machine.log.write("tabOpened", phase=tabs[index].phase, tab=tabs[index].id, cue="tap")
        for task in phase.tasks:
            if task.tab == index and task in progress.open and machine.may(task.permit):
                machine.pass_task(task)


def answer(machine: Machine, task: Task, given: int) -> None:
    progress = machine.progress
    done = task in progress.done
    if task.kind == "goal" or not machine.allows(task.permit, task):
        return
    if not done and (first := progress.first(task)):
        machine.refuse("prerequisite", task, first=first.key)
    elif task.kind == "view":
        open_tab(machine, task.tab)
    elif task.options:
        _pick(machine, task, given)
    elif task.kind == "check" and done and not given:
        machine.log.write("taskUndone", **task.place, cue="tap")
    elif not done and (given if task.kind == "check" else _may_confirm(machine, task)):
        machine.pass_task(task)


def inspect_virtually(machine: Machine) -> None:
    """The virtual inspector does QC's next tick or confirmation, after a look."""
    progress = machine.progress
    task = progress.task
    if not (task and progress.is_virtual(task)):
        return
    if machine.log.now - progress.started < _INSPECTOR_SECONDS:
        return
    guarded = any(r.phase == task.phase and r.flag != task.flag for r in progress.in_force())
    if not (task.completes_phase and (progress.unfinished or guarded)):
        machine.pass_task(task, virtual=True)


def _may_confirm(machine: Machine, task: Task) -> bool:
    return not task.completes_phase or machine.may_leave(task)


def _pick(machine: Machine, task: Task, number: int) -> None:
    """An answer can be changed while its phase is open, unless only the right one was taken."""
    progress = machine.progress
    done = task in progress.done
    if not 0 <= number < len(task.options) or (done and task.must_be_right):
        return
    option = task.options[number]
    if done and option is progress.picks[task][-1]:
        return
    told = progress.rules.reveal_correctness or task.must_be_right
    cue = "fail" if told and not option.right else "tap"
    machine.log.write("answered", **task.place, option=option.id, correct=option.right, cue=cue)
    if not option.right and task.kind == "selectDocument":
        machine.mistake("proceduralError", task, reason="wrongRevision", document=option.id)
    if not option.right and task.critical:
        machine.break_rule(task.critical, task)
    if done:
        machine.move_on(task)
    elif option.right or not task.must_be_right:
        machine.pass_task(task)
