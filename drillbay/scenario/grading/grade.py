"""Grades each rule, each step and the whole build."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from drillbay.formats.facility.builds import Build, BuildRule, BuildStep, Primitive
from drillbay.formats.facility.layout import Item, Layout
from drillbay.scenario.grading.connections import connected, in_sequence
from drillbay.scenario.grading.distances import near, spaced
from drillbay.scenario.grading.finding import SLACK, Finding


class StepGrade(NamedTuple):
    step: BuildStep
    passed: bool
    message: str
    findings: tuple[Finding, ...]
    """One for each of its rules."""


class Grade(NamedTuple):
    passed: bool
    score: float
    """The share of the steps that passed, out of 100."""
    steps: tuple[StepGrade, ...]


def grade(build: Build, layout: Layout) -> Grade:
    steps = tuple(_grade_step(step, layout.items) for step in build.steps)
    passes = sum(step.passed for step in steps)
    return Grade(passes == len(steps), round(100.0 * passes / len(steps), 1), steps)


def _grade_step(step: BuildStep, items: Sequence[Item]) -> StepGrade:
    findings = tuple(_CHECKS[rule.primitive](rule, items) for rule in step.rules)
    results = list(zip(step.rules, findings, strict=True))
    if step.mode == "weighted":
        total = math.fsum(rule.weight for rule in step.rules)
        earned = math.fsum(rule.weight for rule, finding in results if finding.passed)
        enough = earned / total >= step.threshold - SLACK
        said = f"{earned:g} of {total:g} by weight passed, and it needs {step.threshold:.1%}."
    else:
        count = sum(finding.passed for finding in findings)
        needed = len(findings) if step.mode == "all" else int(step.threshold)
        enough, said = count >= needed, f"{count} of {len(findings)} passed, and it needs {needed}."
    missed = [rule.id for rule, finding in results if rule.mandatory and not finding.passed]
    said += f" Mandatory, and failed: {', '.join(missed)}." if missed else ""
    return StepGrade(step, enough and not missed, said, findings)


def _counted(rule: BuildRule, items: Sequence[Item]) -> Finding:
    found = tuple(item.id for item in items if rule.filters[0].matches(item))
    least, most = rule.least, rule.most
    if most is None or not least:
        expected = f"at least {least}" if most is None else f"at most {most}"
    else:
        expected = f"{least}" if least == most else f"{least} to {most}"
    too_many = most is not None and len(found) > most
    message = f"Found {len(found)} {rule.filters[0]}, and expected {expected}."
    return Finding(least <= len(found) and not too_many, message, found if too_many else ())


_CHECKS: dict[Primitive, Callable[[BuildRule, Sequence[Item]], Finding]] = {
    "item_count": _counted,
    "spatial": near,
    "coverage": near,
    "spacing": spaced,
    "connectivity": connected,
    "sequence": in_sequence,
}
