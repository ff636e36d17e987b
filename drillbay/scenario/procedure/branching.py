"""Where a step leads, and what an attempt's path is worth."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from drillbay.formats.facility.procedure import Branch, ProcedureStep
from drillbay.scenario.equipment.values import Values
from drillbay.scenario.procedure.progress import Outcome, ProcedureProgress, Visit
from drillbay.scenario.progress import Result

_MISTAKE_COST = 2.0  # of 100
_ROUNDING = 1e-9  # s


def time_allowed(step: ProcedureStep) -> float | None:
    limits = [branch.seconds for branch in step.branches if branch.condition == "time_exceeded"]
    limits += [step.audio.timeout] if step.audio and step.audio.timeout else []
    return min(limits, default=None)


def exceeds(elapsed: float, seconds: float) -> bool:
    return elapsed > seconds + _ROUNDING


def first_match(
    step: ProcedureStep, outcome: Outcome, values: Values, elapsed: float
) -> Branch | None:
    def matches(branch: Branch) -> bool:
        if branch.condition == "time_exceeded":
            return exceeds(elapsed, branch.seconds)
        if branch.state:
            return values[branch.state.address] == branch.state.value
        return branch.condition in ("always", f"step_{outcome}")

    return next(filter(matches, step.branches), None)


def unmet(progress: ProcedureProgress) -> list[str]:
    """The required steps whose last visit failed for good, or that the retry limit skipped."""
    path, steps = progress.path, progress.procedure.steps
    last = {visit.index: at for at, visit in enumerate(path)}
    return [
        steps[index].step.id
        for index, at in last.items()
        if path[at].outcome != "completed"
        and not (steps[index].optional or _was_remedied(steps[index], path[at:]))
    ]


def _was_remedied(step: ProcedureStep, visits: Sequence[Visit]) -> bool:
    """Whether the first visit's failure led, through a remedy that was done, to the main path."""
    failure, *later = visits
    onward = (b.target for b in step.branches if b.condition in ("step_completed", "always"))
    main = next(onward, failure.index + 1)
    remedy = list(takewhile(lambda visit: visit.index != main, later))
    done = all(visit.outcome == "completed" for visit in remedy)
    return failure.branch == "step_failed" and 0 < len(remedy) < len(later) and done


def result_of(progress: ProcedureProgress) -> Result:
    """The share of visits that were completed, less a cost for each mistake."""
    steps = progress.procedure.steps
    counted = [v for v in progress.path if v.outcome == "completed" or not steps[v.index].optional]
    share = sum(v.outcome == "completed" for v in counted) / len(counted) if counted else 1.0
    score = round(max(100.0 * share - _MISTAKE_COST * progress.mistakes, 0.0), 1)
    return Result("failed" if unmet(progress) else "passed", progress.crew.marked(score))


def path_history(progress: ProcedureProgress) -> list[dict[str, Any]]:
    return [
        {
            "step": progress.pack.steps[visit.index].id,
            "number": visit.index + 1,
            "outcome": visit.outcome,
            **({"reason": visit.reason} if visit.reason else {}),
            "branch": visit.branch,
            "started": visit.started,
            "ended": visit.ended,
        }
        for visit in progress.path
    ]
