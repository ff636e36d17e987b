"""`drillbay grade`."""

from argparse import Namespace
from contextlib import ExitStack

from drillbay.app.console import log
from drillbay.app.reply import JUDGED_AGAINST, Reply
from drillbay.formats.facility.loading import load_build, load_layout
from drillbay.scenario.grading.grade import StepGrade, grade
from drillbay.scenario.grading.report import grade_report


def execute(arguments: Namespace, teardown: ExitStack) -> Reply:
    layout = load_layout(arguments.layout)
    build = load_build(arguments.scenario, layout.content)
    for warning in (*build.warnings, *layout.warnings):
        log(str(warning))
    result = grade(build.content, layout.content)
    lines = [line for step in result.steps for line in _lines(step)]
    last = f"{layout.content.id}: {'passed' if result.passed else 'failed'}, score {result.score:g}"
    reply = Reply(grade_report(result), "\n".join([*lines, last]))
    if failed := [step.step.id for step in result.steps if not step.passed]:
        return reply.failing(f"The build does not pass: {', '.join(failed)}.", JUDGED_AGAINST)
    return reply


def _lines(graded: StepGrade) -> list[str]:
    rules = zip(graded.step.rules, graded.findings, strict=True)
    return [
        f"{_mark(graded.passed)}  {graded.step.title.get('en')}: {graded.message}",
        *(f"  {_mark(found.passed)}  {rule.id}: {found.message}" for rule, found in rules),
    ]


def _mark(passed: bool) -> str:
    return "pass" if passed else "FAIL"
