"""The six-part score of a finished attempt, from its events alone."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from drillbay.formats.pack import SCORE_PARTS, Pack
from drillbay.scenario.events import Event
from drillbay.scenario.progress import Progress, Result

_SEQUENCE_COST, _TOOL_COST, _SAFETY_COST = 0.25, 0.25, 0.5


def score(progress: Progress, events: Sequence[Event]) -> Result:
    """The parts judge the steps that were passed. One that was skipped takes away its share."""
    pack, counts = progress.pack, Counter(event.type for event in events)
    ends = [event for event in events if event.type in ("stepPassed", "instructorSkip")]
    starts = [0.0, *(end.t for end in ends)]
    taken = {
        end.fields["step"]: end.t - start
        for start, end in zip(starts, ends, strict=False)
        if end.type == "stepPassed"
    }
    hinted = {event.fields["step"] for event in events if event.type == "hintUsed"}
    answers = (event.fields for event in reversed(events) if event.type == "quizAnswered")
    first_answers = {answer["question"]: answer["correct"] for answer in answers}
    asked = [question for question in pack.quiz if question.id in first_answers]
    passed = [step for step in pack.steps if step.id in taken]
    shares = {
        "sequence": max(0.0, 1.0 - _SEQUENCE_COST * counts["sequenceError"]),
        "time": weighted_mean(
            (step.time_target / max(taken[step.id], step.time_target), step.points)
            for step in passed
            if step.time_target
        ),
        "hints": weighted_mean((float(step.id not in hinted), step.points) for step in passed),
        "tools": max(0.0, 1.0 - _TOOL_COST * counts["toolError"]),
        "safety": max(0.0, 1.0 - _SAFETY_COST * counts["safetyViolation"]),
        "quiz": weighted_mean(
            (float(first_answers[question.id]), question.points) for question in asked
        ),
    }
    weighted = zip((shares[part] for part in SCORE_PARTS), pack.scoring.weights, strict=True)
    mean = weighted_mean((share, weight) for share, weight in weighted if share is not None)
    done = weighted_mean((float(step.id in taken), step.points) for step in pack.steps)
    total = progress.crew.marked(100.0 * math.prod(s for s in (mean, done) if s is not None))
    parts = tuple((part, percent(shares[part])) for part in SCORE_PARTS)
    return Result("passed" if total >= pack.scoring.pass_mark else "failed", total, parts)


def trace(pack: Pack, events: Sequence[Event]) -> list[dict[str, Any]]:
    """For each step: whether and when it passed, with what measurement, after how many failures."""
    passes = {event.fields["step"]: event for event in events if event.type == "stepPassed"}
    failures = Counter(event.fields["step"] for event in events if event.type == "stepFailed")
    entries = []
    for step in pack.steps:
        entry = {"step": step.id, "passed": step.id in passes, "failures": failures[step.id]}
        if passed := passes.get(step.id):
            entry["t"] = passed.t
            if "measured" in passed.fields:
                entry["measured"] = passed.fields["measured"]
        entries.append(entry)
    return entries


def weighted_mean(pairs: Iterable[tuple[float, float]]) -> float | None:
    """Of values with weights, or None where nothing has any weight."""
    listed = list(pairs)
    weight = math.fsum(weight for _, weight in listed)
    return math.fsum(value * weight for value, weight in listed) / weight if weight else None


def percent(share: float | None) -> float | None:
    return None if share is None else round(100.0 * share, 1)
