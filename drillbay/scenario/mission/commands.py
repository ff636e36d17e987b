"""What each of the window's commands does in a mission."""

from typing import get_args

from drillbay.components.collider import Collider
from drillbay.components.input import Command
from drillbay.components.pick import Button
from drillbay.formats.mission import ANSWERS, Task
from drillbay.formats.pack import Goal
from drillbay.kernels.pick import SPRING_SECONDS
from drillbay.scenario.goals import Act
from drillbay.scenario.mission import assists, handwork, paperwork
from drillbay.scenario.mission.machine import Machine
from drillbay.scenario.mission.offers import barring, item_of, offers
from drillbay.scenario.mission.progress import Sight
from drillbay.scenario.mission.states import is_so

SIGHTS: tuple[Sight, ...] = get_args(Sight)


def obey(machine: Machine, command: float, argument: int) -> None:
    """A command that names nothing is ignored."""
    progress = machine.progress
    effects = progress.mission.effects
    match command:
        case Command.TAB:
            paperwork.open_tab(machine, argument)
        case Command.TASK if argument >= ANSWERS and (task := _task(machine, argument // ANSWERS)):
            paperwork.answer(machine, task, argument % ANSWERS)
        case Command.ADVANCE:
            if machine.allows(permit := progress.phase.leaving):
                machine.advance(permit)
        case Command.HINT if task := _hands_on(machine, argument):
            machine.log.write("demoShown" if progress.rules.hints else "hintUsed", **task.place)
        case Command.TAKE | Command.DO if not progress.rules.assists:
            machine.refuse("assistsOff")
        case Command.TAKE if task := _hands_on(machine, argument):
            if item := item_of(machine.stage, task.goal):
                assists.take(machine, task, item)
        case Command.DO if task := _hands_on(machine, argument):
            _do(machine, task)
        case Command.VIEW if effects.xray and 0 <= argument < len(SIGHTS):
            machine.log.write("viewChanged", view=SIGHTS[argument], cue="tap")
        case Command.ENGINE if effects.engine:
            _work_engine(machine, effects.engine.control)


def press(machine: Machine, name: str) -> None:
    """Works a control from the window, and logs it as a finger's press is logged."""
    stage = machine.stage
    button = stage.view(name, Button)
    button.pressed, button.on = SPRING_SECONDS, not (button.toggle and button.on)
    state = {"state": button.on} if button.toggle else {}
    position = stage.position(stage.cast.rows[name])
    machine.log.write("poked", object=name, hand=None, **state, cue="tap", position=position)
    handwork.judge(machine, Act("poke", name))


def _work_engine(machine: Machine, control: str) -> None:
    """The button stands beside the harmless views, so a slip on it must not break a rule."""
    wanted = Goal("toggle", control, state=not machine.stage.view(control, Button).on)
    if barring(machine.progress, wanted):
        machine.refuse("notNow", object=control)
    else:
        press(machine, control)


def _do(machine: Machine, task: Task) -> None:
    goal = task.goal
    if not offers(machine.stage, machine.progress, task).do:
        if goal.kind == "place":
            machine.refuse("notInPlace", task)
        return
    if goal.kind == "work" and not _takes_input(machine, goal):
        machine.refuse("notNow", object=goal.target)
        return
    assists.note(machine, "do", goal.target, task)
    if goal.kind == "place":
        handwork.judge(machine, Act("touch", goal.target))
    elif goal.kind == "work" and machine.equipment:
        machine.equipment.click(goal.target, None)
    else:
        press(machine, goal.target)


def _takes_input(machine: Machine, goal: Goal) -> bool:
    waits_for_a_tap = is_so(machine.stage, machine.progress, goal)
    return waits_for_a_tap or machine.stage.view(goal.target, Collider).count > 0


def _task(machine: Machine, number: int) -> Task | None:
    tasks = machine.progress.phase.tasks
    if number == 0:
        return machine.progress.task
    return tasks[number - 1] if 0 < number <= len(tasks) else None


def _hands_on(machine: Machine, number: int) -> Task | None:
    """An open hands-on task. For one that must wait, it says what comes first."""
    task, progress = _task(machine, number), machine.progress
    if task is None or task.kind != "goal" or task in progress.done:
        return None
    if first := progress.first(task):
        machine.refuse("prerequisite", task, first=first.key)
        return None
    return task if machine.allows(task.permit, task) else None
