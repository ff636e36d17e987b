"""Which of an attempt's events are worth a statement, and what each one says."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from drillbay.components.input import TICK_RATE
from drillbay.records.attempt import Attempt, away_at_the_end
from drillbay.records.xapi.activities import Json, Place, place_of
from drillbay.records.xapi.iris import escaped
from drillbay.scenario.events import Event

_MISTAKE = {"success": False}
_SAID: dict[str, tuple[str, Json]] = {
    "phaseStarted": ("", {}),
    "phaseCompleted": ("completed", {"completion": True}),
    "stepPassed": ("completed", {"completion": True, "success": True}),
    "stepFailed": ("failed", _MISTAKE),
    "stepSkipped": ("skipped", {"completion": False}),
    "taskUndone": ("undid", {"completion": False}),
    "answered": ("answered", {}),
    "quizAnswered": ("answered", {}),
    "hintUsed": ("requested-hint", {}),
    "demoShown": ("requested-hint", {}),
    "assistUsed": ("used-assist", {}),
    "sequenceError": ("made-error", _MISTAKE),
    "proceduralError": ("made-error", _MISTAKE),
    "toolError": ("made-error", _MISTAKE),
    "safetyViolation": ("broke-safety-rule", _MISTAKE),
    "criticalWarning": ("broke-safety-rule", _MISTAKE),
    "criticalFailure": ("broke-safety-rule", _MISTAKE),
    "gateChecked": ("failed-check", _MISTAKE),
    "noteAdded": ("commented", {}),
    "instructorMark": ("marked", {}),
    "instructorSkip": ("moved-forward", {}),
    "roleRefused": ("was-refused", {}),
    "playerLeft": ("exited", {}),
    "playerRejoined": ("resumed", {}),
}
"""For each type of event, its verb unless it has `lms`, and what its result always says."""
_FOR_THE_EAR = ("cue", "position")


@dataclass(frozen=True)
class Deed:
    key: str
    """Unique in the attempt. The statement's id follows from it, so it may never change."""
    t: float
    slug: str
    seat: Any = None
    place: Place = ()
    result: Json = field(default_factory=dict)
    details: Json = field(default_factory=dict)
    """The result's extensions, by their short names."""
    virtual: bool = False
    """The runtime's inspector did it."""


def deeds_of(attempt: Attempt, trainees: Sequence[int]) -> Iterator[Deed]:
    for seat in trainees:
        yield Deed(f"attempted/{seat}", 0.0, "attempted", seat)
    right: dict[Place, bool] = {}
    for number, (_, event) in enumerate(attempt.events):
        if event.type == "phaseCompleted":
            yield from _skipped(f"event/{number}", event)
        if event.type in _SAID and (deed := _deed(f"event/{number}", event, right)):
            yield deed
    (t, endings), away = _endings(attempt), away_at_the_end(event for _, event in attempt.events)
    absent: list[tuple[str, Json, Json]] = [("terminated", {"completion": False}, {})]
    for seat in trainees:
        for slug, result, details in absent if seat in away else endings:
            yield Deed(f"{slug}/{seat}", t, slug, seat, (), result, details)


def _skipped(key: str, end: Event) -> Iterator[Deed]:
    """The required tasks that a phase has ended without."""
    slug, result = _SAID["stepSkipped"]
    for id in end.fields.get("skipped", ()):
        place = place_of({**end.fields, "step": id})
        yield Deed(f"{key}/{id}", end.t, slug, end.fields.get("player"), place, dict(result))


def _deed(key: str, event: Event, right: dict[Place, bool]) -> Deed | None:
    """`right` follows whether the last pick in each task was right."""
    fields, place = event.fields, place_of(event.fields)
    slug, result = _SAID[event.type]
    slug, result = str(fields.get("lms") or "").strip() or slug, dict(result)
    match event.type:
        case "gateChecked" if fields.get("passed"):
            return None
        case "instructorSkip" if fields.get("direction") == "back":
            slug = "moved-back"
        case "answered" | "quizAnswered" if "option" in fields:
            right[place] = bool(fields.get("correct"))
            result = {"success": right[place], "response": escaped(fields["option"])}
        case "stepPassed":
            result["success"] = right.get(place, True)  # A wrong pick can end a task too.
        case "noteAdded" | "instructorMark" if words := fields.get("text") or fields.get("note"):
            result["response"] = str(words)
    if not slug:
        return None
    told = {name: value for name, value in event.as_dict().items() if name not in _FOR_THE_EAR}
    seat, virtual = fields.get("player"), bool(fields.get("virtual"))
    return Deed(key, event.t, slug, seat, place, result, {"event": told}, virtual)


def _endings(attempt: Attempt) -> tuple[float, list[tuple[str, Json, Json]]]:
    """When it ended, and the verb, the result and the details of each statement that says how."""
    events = [event for _, event in attempt.events]
    end = next((event for event in reversed(events) if event.type == "scenarioComplete"), None)
    # A file that was cut short in the debrief has its result only as that event.
    summary = attempt.result or (
        {**end.fields, "score_parts": end.fields.get("parts")} if end else {}
    )
    t = end.t if end else events[-1].t if events else 0.0
    duration = {"duration": f"PT{end.t if end else attempt.ticks / TICK_RATE:.2f}S"}
    details = {
        key.replace("_", "-"): summary[key]
        for key in ("score_parts", "measures", "state_hash")
        if summary.get(key)
    }
    if (outcome := summary.get("outcome")) not in ("passed", "failed"):
        slug = "terminated" if attempt.result else "abandoned"
        return t, [(slug, {"completion": False, **duration}, details)]
    completion: Json = {"completion": True, **duration}
    verdict = {"success": outcome == "passed", **completion}
    if (score := summary.get("score")) is not None:
        raw = round(min(max(float(score), 0.0), 100.0), 4)
        verdict["score"] = {"scaled": round(raw / 100, 6), "raw": raw, "min": 0, "max": 100}
    return t, [("completed", completion, {}), (outcome, verdict, details)]
