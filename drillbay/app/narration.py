"""Events and results as lines for the terminal."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from drillbay.app.console import log
from drillbay.components.input import TICK_RATE
from drillbay.formats.scene import Language
from drillbay.records.format import ASSISTED, AUTOPILOT, INPUT_FILE, SOLO_PRACTICE
from drillbay.scenario.events import Event
from drillbay.scenario.goals import AT_LEAST

_MARK_WORDS = {
    AUTOPILOT: "on autopilot",
    INPUT_FILE: "from an input file",
    SOLO_PRACTICE: "as solo practice",
    ASSISTED: "with assists",
}


def _number(value: object) -> str:
    return f"{value:.4g}" if isinstance(value, int | float) else str(value)


def _wrong_one(fields: Mapping[str, Any]) -> str:
    what = "item" if fields["reason"] == "wrongItem" else "control"
    return f"{fields['object']} is the wrong {what}"


def _failure(fields: Mapping[str, Any]) -> str:
    match fields.get("reason"):
        case "wrongControl" | "wrongItem":
            return f"FAILED {fields['step']}: {_wrong_one(fields)}"
        case "wrongReading":
            line = "FAILED {step}: {object} read {measured!r}, required {required!r}"
            return line.format_map(fields)
        case "timeExceeded":
            return f"FAILED {fields['step']}: it took more than {_number(fields['required'])} s"
    limit = _number(fields["required"])
    if "tolerance" in fields:
        limit = f"{limit} +/- {_number(fields['tolerance'])}"
    else:
        limit = f"{'>=' if fields['quantity'] in AT_LEAST else '<'} {limit}"
    unit = f" {fields['unit']}".rstrip()
    return (
        f"FAILED {fields['step']}: {fields['quantity']} of {fields['object']} measured "
        f"{_number(fields['measured'])}{unit}, required {limit}{unit}"
    )


def _out_of_order(fields: Mapping[str, Any]) -> str:
    if fields["reason"] == "liveLine":
        cause = "bleeds a line that is not isolated"
    else:
        cause = f"belongs to the later step {fields['attempted']}"
    return f"sequence error in {fields['step']}: {fields['object']} {cause}"


def _procedural(fields: Mapping[str, Any]) -> str:
    if fields["reason"] in ("wrongControl", "wrongItem"):
        return f"procedural error in {fields['step']}: {_wrong_one(fields)}"
    if fields["reason"] == "wrongRevision":
        return f"procedural error in {fields['step']}: {fields['document']} does not apply"
    return f"procedural error in {fields['step']}: {fields['first']} comes first"


def _unsafe(fields: Mapping[str, Any]) -> str:
    if fields["reason"] == "zone":
        place = fields.get("step") or fields["phase"]
        intruder = f"the {fields['hand']} hand" if "hand" in fields else fields["object"]
        return f"safety violation in {place}: {intruder} is in {fields['zone']}"
    return f"safety violation in {fields['step']}: it was done without its preparation"


def _skipped(fields: Mapping[str, Any]) -> str:
    why = "past the retry limit" if fields["reason"] == "retryLimit" else "optional"
    return f"skipped {fields['step']} ({why})"


def _looped(fields: Mapping[str, Any]) -> str:
    return f"warning: stopped a loop of reactions through {', '.join(fields['through'])}"


_LINES: dict[str, Callable[[Mapping[str, Any]], str]] = {
    "stepPassed": "passed {step}".format_map,
    "stepFailed": _failure,
    "stepSkipped": _skipped,
    "blocked": "blocked: {key} of {object}, by {because}".format_map,
    "reactionLoop": _looped,
    "sequenceError": _out_of_order,
    "toolError": "tool error in {step}: took {object}, required {required}".format_map,
    "safetyViolation": _unsafe,
    "phaseStarted": "phase {phase}".format_map,
    "proceduralError": _procedural,
    "criticalWarning": "warning: this breaks the critical rule {rule}".format_map,
    "criticalFailure": "CRITICAL FAILURE: {rule}".format_map,
    "boundaryReached": "{phase} is a stub, so the result is partial".format_map,
    "scenarioComplete": lambda f: f"complete: {f['outcome']}, score {_number(f['score'])}",
}


def narrate(event: Event) -> None:
    if line := _LINES.get(event.type):
        # Another release's attempt may have other fields.
        log(f"{event.t:7.2f} s  {line(defaultdict(lambda: '?', event.fields))}")


def _spill(volume: float, language: Language) -> str:
    # Text layout is slow to import, and a headless run seldom needs it.
    from drillbay.app.hud import words
    from drillbay.ui.direction import plain

    say = words.Voice(language)
    line = f"{say(words.REACHED_FLOOR).lower()}: {words.millilitres(say, volume)}"
    return plain(line).replace("\u00a0", " ")


def _facility(result: Mapping[str, Any]) -> dict[str, str]:
    """The path is worth a line only if it is not every step passed in turn."""
    path = result.get("pathHistory", ())
    plain = all(
        (visit["number"], visit["outcome"]) == (number, "completed")
        for number, visit in enumerate(path, 1)
    )
    visits = (
        visit["step"] + ("" if visit["outcome"] == "completed" else f" ({visit['outcome']})")
        for visit in path
    )
    graded = result.get("grade", {}).get("steps", ())
    return {
        "path": "" if plain else " > ".join(visits),
        "not met": ", ".join(result.get("unmet", ())),
        "ticket notes": str(len(result.get("ticket", {}).get("notes", ())) or ""),
        "build": ", ".join(f"{s['id']} {'passes' if s['passed'] else 'fails'}" for s in graded),
    }


def _instructors(result: Mapping[str, Any]) -> dict[str, str]:
    """What an instructor did that shows in the score."""
    events = result["events"]
    passed = {event["step"] for event in events if event["type"] == "stepPassed"}
    skips = (event for event in events if event["type"] == "instructorSkip")
    left = dict.fromkeys(skip["step"] for skip in skips if skip["direction"] == "forward")
    given = [mark["delta"] for mark in result.get("instructor_marks", ())]
    return {
        "skipped by the instructor": ", ".join(step for step in left if step not in passed),
        "instructor's marks": f"{sum(given):+d}" if any(given) else "",
    }


def describe(result: Mapping[str, Any], language: Language = "en") -> str:
    """The object that `--json` prints for a run, in a few lines."""
    names = [member["name"] for member in result.get("team", ())] or [result["trainee"]]
    who = f" ({', '.join(filter(None, names))})" if any(names) else ""
    score = "" if result["score"] is None else f", score {_number(result['score'])}"
    marks = "".join(f", {how}" for mark, how in _MARK_WORDS.items() if result.get(mark))
    passed = sum(event["type"] == "stepPassed" for event in result["events"])
    lines = [
        f"{result['pack']}{who}: {result['outcome']}{score}{marks}",
        f"steps passed: {passed} in {result['ticks'] / TICK_RATE:.2f} s ({result['ticks']} ticks)",
    ]
    if (spilled := result.get("reached_floor_ml")) is not None:
        # The rest is in English, and a console may not be able to show Arabic.
        languages: list[Language] = ["en"] if language == "en" else ["en", language]
        lines += [_spill(spilled, each) for each in languages]
    details = {
        **_instructors(result),
        **_facility(result),
        "mode": result.get("mission", {}).get("mode"),
        "participant": result.get("participant"),
        "condition": result.get("condition"),
        "overrides": " ".join(result["overrides"]),
        "plugins": " ".join(stamp["name"] for stamp in result.get("plugins", ())),
        **{name: _number(value) for name, value in result.get("measures", {}).items()},
        "state hash": result["state_hash"],
        "attempt": result["attempt"],
    }
    return "\n".join(lines + [f"{name}: {value}" for name, value in details.items() if value])
