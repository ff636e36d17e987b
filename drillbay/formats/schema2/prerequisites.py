"""Finds the tasks that nobody could ever do: cycles, and flags that nothing sets in time."""

from collections.abc import Mapping

from drillbay.formats.mission import PASS_CONDITIONS, PHASES, REASONING, Phase, Task
from drillbay.formats.problems import quoted, suggestion
from drillbay.formats.schema2.phases import Plan


def check_prerequisites(plan: Plan) -> None:
    setters: dict[str, list[Task]] = {}
    for task in plan.tasks.values():
        for flag in task.flags:
            setters.setdefault(flag, []).append(task)
    for phase in plan.phases:
        waits = {task: _waits(task, plan, setters) for task in phase.tasks}
        _check_cycles(phase, waits, plan)
    _check_reasoning(plan)
    for flag, id in PASS_CONDITIONS.items():
        if flag not in setters and any(p.id == id and not p.stub for p in plan.phases):
            plan.written[id].whole.warn(
                f"no task sets the flag {quoted(flag)}, so passing does not depend on it. Give it "
                'to one of this phase\'s tasks as its "flag".'
            )


def _check_reasoning(plan: Plan) -> None:
    ids = {task.id for task in plan.tasks.values()}
    for id, (phase, _) in REASONING.items():
        choices = [t for t in plan.tasks.values() if t.phase == phase and t.kind == "choice"]
        if choices and id not in ids:
            plan.written[choices[0].key]["id"].warn(
                f"the diagnostic score does not read this choice. Call it {quoted(id)}."
            )


def _waits(task: Task, plan: Plan, setters: Mapping[str, list[Task]]) -> list[list[Task]]:
    """For each prerequisite that lies in its own phase, the tasks of which any one will do."""
    fields, own, waits = plan.written[task.key], PHASES.index(task.phase), []
    asked = [("requiresTask", f"{quoted(key)} is", [plan.tasks[key]]) for key in task.after]
    for flag in task.needs:
        if flag in setters:
            asked.append(("requiresFlag", f"{quoted(flag)} is only set", setters[flag]))
        else:
            mend = suggestion(flag, setters) or ' Give it to an earlier task as its "flag".'
            fields["requiresFlag"].error(f"no task sets the flag {quoted(flag)}.{mend}")
    for key, subject, givers in asked:
        first = min(PHASES.index(giver.phase) for giver in givers)
        if first > own:
            fields[key].error(f"{subject} in a later phase, so this task could never be done.")
        elif first == own:
            waits.append([giver for giver in givers if giver.phase == task.phase])
    return waits


def _check_cycles(phase: Phase, waits: dict[Task, list[list[Task]]], plan: Plan) -> None:
    """A task that completes the phase waits, in effect, for every required one."""
    for task in phase.tasks:
        if task.completes_phase and task.kind == "confirm":
            waits[task] += [[t] for t in phase.tasks if not (t.optional or t.completes_phase)]
    while waits:
        free = [t for t, each in waits.items() if all(any(g not in waits for g in w) for w in each)]
        for task in free or _report_cycle(waits, plan):
            del waits[task]


def _report_cycle(waits: Mapping[Task, list[list[Task]]], plan: Plan) -> list[Task]:
    path = [next(iter(waits))]
    while path.count(path[-1]) == 1:
        path.append(next(w[0] for w in waits[path[-1]] if all(giver in waits for giver in w)))
    ring = path[path.index(path[-1]) :]
    first = next((task for task in ring if not task.completes_phase), ring[0])
    notes = [
        f" {quoted(t.id)} ends the phase, so it comes last." for t in ring[1:] if t.completes_phase
    ]
    notes += [
        f" {quoted(t.id)} needs {', '.join(map(quoted, t.needs))}." for t in ring[1:] if t.needs
    ]
    plan.written[first.key]["requiresTask" if first.after else "requiresFlag"].error(
        f"these prerequisites form a cycle: {' waits for '.join(quoted(t.id) for t in ring)}."
        f"{''.join(notes)} Remove one of them."
    )
    return ring[1:]
