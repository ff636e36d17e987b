"""Says what an author must mend in a facility scenario that the autopilot played to its end."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

Record: TypeAlias = Mapping[str, Any]
"""An event, or a whole run, as `--json` prints it."""


def reaction_loop(events: Sequence[Record]) -> str:
    if loop := next((each for each in events if each["type"] == "reactionLoop"), None):
        ring = ", ".join(loop["through"])
        return f"Reactions set each other off for ever, through {ring}. Remove one of them."
    return ""


def unmet_step(run: Record) -> str:
    """The first that failed the attempt."""
    step, path = run["unmet"][0], run["pathHistory"]
    last = [visit for visit in path if visit["step"] == step][-1]
    failures = [e for e in run["events"] if e["type"] == "stepFailed" and e["step"] == step]
    if last.get("reason") != "retryLimit":
        return _failure(step, failures[-1])
    if failures:
        return f"{_failure(step, failures[-1])} It went on so until the retry limit."
    visits = sum(visit["step"] == step and visit["outcome"] != "skipped" for visit in path)
    source = path[path.index(last) - 1]["step"]
    return (
        f'Step "{step}" was done {visits} times, and the retry limit skipped it when "{source}" '
        'led back to it again. Give that loop a rule that leaves it, or raise "maxStepRetries".'
    )


def _failure(step: str, event: Record) -> str:
    match event["reason"]:
        case "timeExceeded":
            return (
                f'Step "{step}" allows {event["required"]:g} s. That is too short even for the '
                "autopilot, which knows the way and teleports. Allow more time, or have an earlier "
                "step bring the trainee nearer."
            )
        case "tooFar":
            return (
                f'At step "{step}", "{event["object"]}" came to rest {event["measured"]:.2f} m '
                f'away, and {event["required"]:g} m is allowed. Raise its "snapRadius".'
            )
        case "wrongReading":
            return (
                f'At step "{step}", the tool read "{event["measured"]}", and '
                f'"{event["required"]}" is expected. Have an earlier step make it so.'
            )
    return (
        f'Step "{step}" failed when the autopilot worked "{event["object"]}", and it found no way '
        "without that. Give that control a step of its own before this one."
    )
