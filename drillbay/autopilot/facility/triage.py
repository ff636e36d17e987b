"""Tells a good branch from a bad one, for a step that leaves a choice."""

from drillbay.formats.facility.procedure import Branch, ProcedureStep
from drillbay.scenario.equipment.values import Values
from drillbay.scenario.procedure.branching import first_match
from drillbay.scenario.procedure.progress import ProcedureProgress

_SETBACKS = ("step_failed", "time_exceeded")


def outlook(progress: ProcedureProgress, values: Values) -> tuple[bool, bool, int, int]:
    """Of completing the open step with these values, and every step after it. The least is best.

    It shuns a way that comes round again, then one that no rule for a state chose, and then the
    steps that failures lead to. Of the rest it takes the author's first rule.
    """
    steps, index = progress.procedure.steps, progress.index
    remedial = {b.target for step in steps for b in step.branches if b.condition in _SETBACKS}
    chosen, rules = _rule(steps[index], values), steps[index].branches
    passed: set[int] = set()
    while index < len(steps) and index not in passed:
        passed.add(index)
        rule = _rule(steps[index], values)
        index = index + 1 if rule is None else len(steps) if rule.target is None else rule.target
    unchosen, place = not (chosen and chosen.state), rules.index(chosen) if chosen else 0
    return index in passed, unchosen, len(passed & remedial), place


def _rule(step: ProcedureStep, values: Values) -> Branch | None:
    return first_match(step, "completed", values, elapsed=0.0)
