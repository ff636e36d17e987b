"""A mission's score in six categories. `docs/missions.md` gives the formulas."""

from collections.abc import Iterable, Sequence
from typing import Literal

from drillbay.formats.mission import (
    CATEGORIES,
    PASS_CONDITIONS,
    PHASES,
    REASONING,
    SAFETY_GATES,
    Task,
)
from drillbay.scenario.events import Event
from drillbay.scenario.mission.progress import MissionProgress
from drillbay.scenario.progress import Result
from drillbay.scenario.score import percent, weighted_mean

_VIOLATION_COST, _REVISION_COST, _SEQUENCE_COST, _DEMO_COST = 0.2, 0.4, 0.1, 0.05
_BRIEFING, _BRIEFING_WEIGHT = ("review_history", "view_flightreport", "risk_level"), 20.0


def score(progress: MissionProgress, events: Sequence[Event], seconds: float) -> Result:
    marker = _Marker(progress, events)
    shares = marker.shares(seconds)
    weighted = zip((shares[name] for name in CATEGORIES), progress.mission.weights, strict=True)
    total = percent(weighted_mean((s, weight) for s, weight in weighted if s is not None))
    if total is None or all(shares[name] is None for name in CATEGORIES if name != "time"):
        total = percent(marker.completion()) or 0.0
    total = progress.crew.marked(total)
    sound = not (progress.failure or unmet_conditions(progress))
    passed = sound and total >= progress.pack.scoring.pass_mark
    outcome: Literal["passed", "failed"] = "passed" if passed else "failed"
    return Result(outcome, total, tuple((name, percent(shares[name])) for name in CATEGORIES))


def unmet_conditions(progress: MissionProgress) -> list[str]:
    return [flag for flag in attainable(progress, PASS_CONDITIONS) if flag not in progress.flags]


def attainable(progress: MissionProgress, flags: Iterable[str]) -> list[str]:
    """Those of `flags` that a task of a played phase can set."""
    tasks = [task for phase in progress.mission.played for task in phase.tasks]
    return [flag for flag in flags if any(flag in task.flags for task in tasks)]


def _less(share: float | None, cost: float) -> float | None:
    return None if share is None else max(0.0, share - cost)


def _average(marks: Iterable[bool]) -> float | None:
    return weighted_mean((float(mark), 1.0) for mark in marks)


class _Marker:
    def __init__(self, progress: MissionProgress, events: Sequence[Event]) -> None:
        self._progress = progress
        self._tasks = [task for phase in progress.mission.played for task in phase.tasks]
        self._kinds = [(event.type, event.fields.get("reason")) for event in events]
        ends = (event.fields for event in events if event.type == "phaseCompleted")
        self._skipped = {f"{end['phase']}:{id}" for end in ends for id in end["skipped"]}

    def completion(self) -> float:
        """The score of a mission that has none of the phases that the categories read."""
        share = _average(map(self._right, self._required(*PHASES)))
        return 1.0 if share is None else share

    def shares(self, seconds: float) -> dict[str, float | None]:
        slips = _REVISION_COST * self._kinds.count(("proceduralError", "wrongRevision"))
        early = self._kinds.count(("proceduralError", "sequence"))
        slips += _SEQUENCE_COST * (early + len(self._skipped))
        work = self._required("CORRECTIVE_ACTION", "POST_MAINTENANCE_TEST")
        done = _average(task in self._progress.done for task in work if task.kind == "goal")
        return {
            "safety": 0.0 if self._progress.failure else self._safety(),
            "diagnostic": self._diagnostic(),
            "reference": _less(_average(map(self._right, self._required("DOCUMENT_CHECK"))), slips),
            "execution": _less(done, _DEMO_COST * self._count("hintUsed")),
            "documentation": _average(
                map(self._right, self._required("DOCUMENTATION", "QC_REVIEW"))
            ),
            "time": self._time(seconds),
        }

    def _safety(self) -> float | None:
        progress, items = self._progress, self._required("SAFETY_SETUP")
        gates = attainable(progress, SAFETY_GATES) if items else []
        share = _average([*map(self._first_try, items), *(g in progress.flags for g in gates)])
        return _less(share, _VIOLATION_COST * self._count("safetyViolation", "criticalWarning"))

    def _diagnostic(self) -> float | None:
        read = [t for t in self._tasks if t.phase == "BRIEFING" and t.id in _BRIEFING]
        parts = [(_average(map(self._first_try, read)), _BRIEFING_WEIGHT)]
        for id, (_, weight) in REASONING.items():
            parts.append((_average(self._first_try(t) for t in self._tasks if t.id == id), weight))
        return weighted_mean((share, weight) for share, weight in parts if share is not None)

    def _time(self, seconds: float) -> float | None:
        mode = self._progress.mission.mode
        if mode.minutes is None:
            return None
        over = max(0.0, seconds / (60.0 * mode.minutes) - 1.0)
        return _less(1.0, (2.0 if mode.time_pressure else 1.0) * over)

    def _required(self, *phases: str) -> list[Task]:
        """A button that only ends its phase earns nothing, so it is an item only if skipped."""
        tasks = [task for task in self._tasks if task.phase in phases and not task.optional]
        ends = {t for t in tasks if t.completes_phase and t.kind == "confirm"}
        return [t for t in tasks if t not in ends or t.key in self._skipped] or tasks

    def _count(self, *types: str) -> int:
        return sum(kind in types for kind, _ in self._kinds)

    def _right(self, task: Task) -> bool:
        picks = self._progress.picks.get(task)
        return task in self._progress.done and (not picks or picks[-1].right)

    def _first_try(self, task: Task) -> bool:
        picks = self._progress.picks.get(task)
        return task in self._progress.done and (not picks or picks[0].right)
