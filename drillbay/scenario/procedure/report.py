"""What a facility's run adds to its result."""

from typing import Any

from drillbay.scenario.grading.report import grade_report
from drillbay.scenario.procedure.branching import path_history, unmet
from drillbay.scenario.procedure.progress import ProcedureProgress


def procedure_report(progress: ProcedureProgress) -> dict[str, Any]:
    report: dict[str, Any] = {"pathHistory": path_history(progress), "unmet": unmet(progress)}
    if ticket := progress.procedure.ticket:
        report["ticket"] = {
            "subject": ticket.subject.get("en"),
            "category": ticket.category,
            "priority": ticket.priority,
            "notes": [
                {k: v for k, v in note._asdict().items() if v is not None}
                for note in progress.notes
            ],
        }
    if progress.grade:
        report["grade"] = grade_report(progress.grade)
        report["marked"] = [item.id for item in progress.failing]
    return report
