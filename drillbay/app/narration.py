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


def _failure(fields: Mapping[str, Any]) -> str:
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
    if fields["reason"] == "wrongRevision":
        return f"procedural error in {fields['step']}: {fields['document']} does not apply"
    return f"procedural error in {fields['step']}: {fields['first']} comes first"


def _unsafe(fields: Mapping[str, Any]) -> str:
    if fields["reason"] == "zone":
        place = fields.get("step") or fields["phase"]
        intruder = f"the {fields['hand']} hand" if "hand" in fields else fields["object"]
        return f"safety violation in {place}: {intruder} is in {fields['zone']}"
    return f"safety violation in {fields['step']}: it was done without its preparation"


_LINES: dict[str, Callable[[Mapping[str, Any]], str]] = {
    "stepPassed": "passed {step}".format_map,
    "stepFailed": _failure,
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


def describe(result: Mapping[str, Any], language: Language = "en") -> str:
    """The object that `--json` prints for a run, in a few lines."""
    who = f" ({result['trainee']})" if result["trainee"] else ""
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
