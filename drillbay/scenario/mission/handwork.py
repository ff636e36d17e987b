"""Judges what the trainee's hands do, against the critical rules and the hands-on tasks."""

from drillbay.components.body import Body
from drillbay.components.grab import Grip
from drillbay.components.pick import Button, Pointer
from drillbay.components.pose import Pose
from drillbay.components.snap import Snappable
from drillbay.formats.mission import SAFETY_GATES, Task
from drillbay.formats.pack import Goal
from drillbay.kernels.body import PARKED, SNAPPED
from drillbay.kernels.jit import NONE
from drillbay.kernels.vector import ZERO
from drillbay.scenario.goals import RULES, Act, attempts
from drillbay.scenario.mission.machine import DEBOUNCE, Machine
from drillbay.scenario.mission.states import (
    UNMOVED,
    is_fastened,
    is_shut_out,
    is_so,
    is_unmoved,
    seated,
    stows_a_tool,
    toggled,
)
from drillbay.scenario.mission.tools import is_control, job_of
from drillbay.scenario.stage import Stage

_WORK = ("poke", "grab", "touch", "turn")
"""The acts that a critical rule forbids. Looking and pointing are safe."""
_TAPS = ("poke", "point", "touch")


def judge(machine: Machine, act: Act) -> None:
    progress, stage = machine.progress, machine.stage
    about = [task for task in progress.open if task.goal.target == act.target]
    if act.verb == "poke" and not is_control(stage, progress.mission, act.target):
        if _is_under_a_finger(stage, act.target):
            return  # It is reported again as a touch, if it is meant.
        act = Act("point", act.target)
    met = next((task for task in about if _meets(stage, task, act)), None)
    confirms = met is not None and met.goal.kind == "toggle" and not toggled(stage, met.goal)
    anothers = _is_anothers(machine, act, about, met)
    met = met if met and machine.may(met.permit) else None
    repeats = met is None and not anothers and _was_just_confirmed(machine, act)
    if confirms or repeats:
        _undo(stage, act)
    if repeats or _forbidden(machine, act, undone=confirms):
        return
    if anothers:
        if not confirms:
            _undo(stage, act)
        return
    taken_off = act.verb == "grab" and _was_at_rest(stage, act.target)
    if taken_off and is_fastened(stage, progress, act.target):
        _give_back(stage, act.target)
        machine.refuse("fastened", object=act.target)
        return
    if act.verb == "poke":
        reopen(machine, act.target)
    if met:
        if met.goal.torque:
            position = stage.position(stage.cast.rows[act.target])
            fields = {"object": act.target, "cue": "spring", "position": position}
            machine.log.write("torqueClick", **met.place, **fields)
        machine.pass_task(met, **({"confirmed": True} if confirms else {}))
    elif not any(attempts(task.goal, act) for task in about):
        _check_turn(machine, act, about)


def _is_anothers(machine: Machine, act: Act, about: list[Task], met: Task | None) -> bool:
    """Refuses work on a task of another role. Anybody may look at a part, or hand one over."""
    tried = met or next((task for task in about if attempts(task.goal, act)), None)
    if tried is None or tried.goal.kind in ("inspect", "grab"):
        return False
    return not machine.allows(tried.permit, tried)


def _was_just_confirmed(machine: Machine, act: Act) -> bool:
    """A control that does not move invites a second press."""
    progress = machine.progress
    last = next((each for each in reversed(progress.notices) if "confirmed" in each.fields), None)
    task = progress.task_of(last) if last and machine.log.now - last.t < DEBOUNCE else None
    return act.verb == "poke" and task is not None and task.goal.target == act.target


def reopen(machine: Machine, name: str) -> None:
    """While the job is being made safe, an isolation counts only for as long as it holds.

    The lockout and the proofs that rest on it go with it.
    """
    progress = machine.progress
    tasks = [task for task in progress.phase.tasks if task.goal.target == name]
    worked = [task for task in tasks if task.goal.kind != "inspect" and not task.goal.blocked]
    if progress.state != "SAFETY_SETUP" or len(worked) != 1:
        return
    [task] = worked
    lasts = task.goal.kind == "toggle" or task.goal.value is not None
    if task not in progress.done or not lasts or is_so(machine.stage, progress, task.goal):
        return
    resting = [task]
    for other in progress.done:
        keys, flags = {t.key for t in resting}, {flag for t in resting for flag in t.flags}
        if other.phase == task.phase and (keys & {*other.after} or flags & {*other.needs}):
            resting.append(other)
    isolates = any(flag in SAFETY_GATES for each in resting for flag in each.flags)
    # The control's own comes last, so that its toast is the one that stays.
    for each in reversed(resting if isolates else [task]):
        machine.log.write("taskUndone", **each.place)


def _is_under_a_finger(stage: Stage, name: str) -> bool:
    touched = (stage.world.view(hand, Pointer).touching for hand in stage.hands)
    return stage.cast.rows[name] in touched


def _meets(stage: Stage, task: Task, act: Act) -> bool:
    """A goal that is already so is met by a tap. Nothing is met by the scene's state alone."""
    goal, tapped = task.goal, act.verb in _TAPS and not act.tool
    match goal.kind:
        case "toggle" | "grab":
            return attempts(goal, act)
        case "place":
            return (tapped or act.verb == "place") and seated(stage, goal)
        case "inspect":
            return tapped or act.verb == "dwell"
        case "turn":
            job = job_of(stage, task)
            return act.verb == "turn" and bool(job["turned"] == job["needed"])
    verdict = RULES[goal.kind].judge(stage, goal, act)
    return verdict is not None and verdict.passed


def _forbidden(machine: Machine, act: Act, undone: bool) -> bool:
    if act.verb not in _WORK:
        return False
    button = machine.stage.view(act.target, Button)
    state = button.on if act.verb == "poke" and button.toggle and not undone else None
    rules = (rule for rule in machine.progress.guards(act.target) if rule.state in (None, state))
    machine.confirm_safety(rules, but=act.target)
    for rule in machine.progress.guards(act.target):
        if rule.state in (None, state) and machine.break_rule(rule, object=act.target):
            if machine.progress.running and not undone:
                _undo(machine.stage, act)
            return True
    return False


def _undo(stage: Stage, act: Act) -> None:
    if act.verb == "poke" and (button := stage.view(act.target, Button)).toggle:
        button.on = not button.on
    elif act.verb == "grab":
        _give_back(stage, act.target)


def _give_back(stage: Stage, name: str) -> None:
    """Takes it out of the hands that have just taken it, and leaves it where it was."""
    world, body, pose = stage.world, stage.view(name, Body), stage.view(name, Pose)
    for hand in stage.hands:
        if (grip := world.view(hand, Grip)).held == stage.cast.rows[name]:
            grip.held = NONE
    body.holders = 0
    if stage.objects[name].hinge or stage.objects[name].joint:
        return
    pose.position, pose.orientation = pose.last_position, pose.last_orientation
    body.mode, body.velocity, body.spin = (
        SNAPPED if _was_seated(stage, name) else PARKED,
        ZERO,
        ZERO,
    )
    stage.view(name, Snappable).carried = False


def _send_home(stage: Stage, name: str) -> None:
    """Left inside the part that it is to replace, it could not be picked out again."""
    body, pose = stage.view(name, Body), stage.view(name, Pose)
    pose.position = pose.last_position = body.home_position
    pose.orientation = pose.last_orientation = body.home_orientation
    body.mode, stage.view(name, Snappable).zone = PARKED, NONE


def _was_seated(stage: Stage, name: str) -> bool:
    """Of a part that has just been grabbed."""
    part = stage.view(name, Snappable)
    return part.present and part.zone != NONE and part.leaving and part.distance < UNMOVED


def _was_at_rest(stage: Stage, name: str) -> bool:
    """In a seat, or where it was authored."""
    return name in stage.objects and (is_unmoved(stage, name) or _was_seated(stage, name))


def _check_turn(machine: Machine, act: Act, about: list[Task]) -> None:
    progress = machine.progress
    blocked = act.verb == "place" and is_shut_out(machine.stage, progress, act.target)
    for task in progress.tasks.values():
        if task in progress.done or not _tries(machine.stage, task.goal, act):
            continue
        if task.phase == progress.phase.id:
            first = progress.first(task)
        else:
            # Of a later phase's work, only a tool's and a fitting at the nut are surely wrong.
            early = task.phase not in progress.began and (act.tool or blocked)
            first = progress.task if early else None
        if first:
            fields = {"reason": "sequence", "object": act.target, "first": first.key}
            machine.mistake("proceduralError", task, **fields)
            if blocked:
                _send_home(machine.stage, act.target)
            return
    for task in about:
        if act.tool and task.goal.tool:
            machine.mistake("toolError", task, object=act.tool, required=task.goal.tool)
            return


def _tries(stage: Stage, goal: Goal, act: Act) -> bool:
    """Looking early harms nothing, and nor does picking up a tool or putting it back."""
    if goal.kind == "inspect" or stows_a_tool(stage, goal) or not attempts(goal, act):
        return False
    if goal.kind == "grab":
        return not stage.objects[goal.target].tool
    return goal.kind != "toggle" or toggled(stage, goal)
