"""A grade as `--json` gives it."""

from typing import Any

from drillbay.scenario.grading.grade import Grade, StepGrade


def grade_report(grade: Grade) -> dict[str, Any]:
    return {"passed": grade.passed, "score": grade.score, "steps": list(map(_entry, grade.steps))}


def _entry(graded: StepGrade) -> dict[str, Any]:
    rules = zip(graded.step.rules, graded.findings, strict=True)
    return {
        "id": graded.step.id,
        "passed": graded.passed,
        "message": graded.message,
        "rules": [{"id": rule.id, **finding._asdict()} for rule, finding in rules],
    }
