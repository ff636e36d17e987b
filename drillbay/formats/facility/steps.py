"""Reads a performed scenario's steps, and checks where their branches lead."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from drillbay.formats.equipment.settings import SettingReader
from drillbay.formats.facility.paperwork import read_references
from drillbay.formats.facility.procedure import Branch, Condition, ProcedureStep
from drillbay.formats.facility.pseudo_objects import SECONDS
from drillbay.formats.facility.validations import Validations
from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.ids import Ids
from drillbay.formats.pack import Step
from drillbay.formats.problems import quoted
from drillbay.formats.scene import Text
from drillbay.formats.schema1.limits import MOST_IN_LIST, MOST_STEPS

_CONDITIONS: tuple[Condition, ...] = get_args(Condition)


def read_steps(
    value: Value, settings: SettingReader, validations: Validations
) -> tuple[ProcedureStep, ...]:
    if value.node.value in (None, []):
        value.error('a scenario needs at least one step, with a "validationType".')
    ids, written, steps = Ids(), list(value.records(MOST_STEPS)), []
    for number, fields in enumerate(written, 1):
        goal, audio = validations.read(fields)
        step = Step(
            id=ids.claim(fields["id"], "step", f"step-{number}"),
            goal=goal,
            title=fields["title"].text() or Text(f"Step {number}", f"الخطوة {number}"),
            instruction=fields["description"].text(),
            hint=fields["hint"].text(),
        )
        rules = fields["branchRules"].records(MOST_IN_LIST)
        branches = tuple(_read_branch(each, len(written), settings) for each in rules)
        optional, group = fields["optional"].boolean(False), fields["branchGroup"].text()
        steps.append(ProcedureStep(step, optional, branches, group, audio, read_references(fields)))
    if not value.report.errors:
        _warn_of_unreachable(steps, written)
    return tuple(steps)


def _read_branch(fields: Fields, count: int, settings: SettingReader) -> Branch:
    named = fields["condition"].required(f"one of {', '.join(_CONDITIONS)}")
    target = fields["target"].required('a step\'s number, from 1, or "end"')
    number = None
    if isinstance(target.node.value, str):
        if target.node.value != "end":
            target.expected('a step\'s number, from 1, or "end"')
    else:
        number = target.integer(Span(1, count, "(the number of steps)"), None)
    condition = named.choice(_CONDITIONS, None)
    branch = Branch(condition or "always", None if number is None else number - 1)
    if condition == "time_exceeded":
        return replace(
            branch, seconds=fields["seconds"].required("the time allowed").number(SECONDS, 0.0)
        )
    if condition == "equipment_state":
        three = fields["objectId"], fields["property"], fields["value"]
        return replace(branch, state=settings.setting(*three, watched=True))
    if condition is None:
        fields.all()
    return branch


def _exits(step: ProcedureStep, following: int) -> set[int | None]:
    """Where each way of leaving it can lead."""
    can_fail = (
        step.has("step_failed") or step.has("time_exceeded") or (step.audio and step.audio.timeout)
    )
    outcomes = {"step_completed": True, "step_failed": can_fail, "step_skipped": step.optional}
    found: set[int | None] = set()
    for outcome in (name for name, possible in outcomes.items() if possible):
        for branch in step.branches:
            if branch.condition in (outcome, "always", "equipment_state", "time_exceeded"):
                found.add(branch.target)
            if branch.condition in (outcome, "always"):
                break
        else:
            timed_only = outcome == "step_failed" and not (step.audio and step.audio.timeout)
            found |= set() if timed_only else {following}
    return found


def _warn_of_unreachable(steps: Sequence[ProcedureStep], written: Sequence[Fields]) -> None:
    reached, ahead = set(), [0]
    while ahead:
        if (index := ahead.pop()) < len(steps) and index not in reached:
            reached.add(index)
            ahead += (each for each in _exits(steps[index], index + 1) if each is not None)
    for index, step in enumerate(steps):
        if index not in reached:
            written[index].whole.warn(
                f"step {index + 1}, {quoted(step.step.id)}, is unreachable: no branch leads to it, "
                "and no step runs on into it. Give a branch that target, or remove the step."
            )
