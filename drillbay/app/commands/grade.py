"""`drillbay grade`."""

from argparse import Namespace
from contextlib import ExitStack
from typing import Any

from drillbay.app.console import log
from drillbay.app.reply import JUDGED_AGAINST, Reply
from drillbay.formats.facility.loading import load_build, load_layout
from drillbay.scenario.grading.grade import StepGrade, grade


def execute(arguments: Namespace, teardown: ExitStack) -> Reply:
    layout = load_layout(arguments.layout)
    build = load_build(arguments.scenario, layout.content)
    for warning in (*build.warnings, *layout.warnings):
        log(str(warning))
    result = grade(build.content, layout.content)
    data = {
        "passed": result.passed,
        "score": result.score,
        "steps": list(map(_entry, result.steps)),
    }
    lines = [line for step in result.steps for line in _lines(step)]
    last = f"{layout.content.id}: {'passed' if result.passed else 'failed'}, score {result.score:g}"
    reply = Reply(data, "\n".join([*lines, last]))
    if failed := [step.step.id for step in result.steps if not step.passed]:
        return reply.failing(f"The build does not pass: {', '.join(failed)}.", JUDGED_AGAINST)
    return reply


def _entry(graded: StepGrade) -> dict[str, Any]:
    rules = zip(graded.step.rules, graded.findings, strict=True)
    return {
        "id": graded.step.id,
        "passed": graded.passed,
        "message": graded.message,
        "rules": [{"id": rule.id, **finding._asdict()} for rule, finding in rules],
    }


def _lines(graded: StepGrade) -> list[str]:
    rules = zip(graded.step.rules, graded.findings, strict=True)
    return [
        f"{_mark(graded.passed)}  {graded.step.title.get('en')}: {graded.message}",
        *(f"  {_mark(found.passed)}  {rule.id}: {found.message}" for rule, found in rules),
    ]


def _mark(passed: bool) -> str:
    return "pass" if passed else "FAIL"
