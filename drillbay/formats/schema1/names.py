"""The names that an author makes up: ids, tags and events."""

import re

from drillbay.formats.fields import Value
from drillbay.formats.ids import LONGEST_ID
from drillbay.formats.problems import quoted
from drillbay.formats.schema1.limits import MOST_IN_LIST

RUNTIME_EVENTS = frozenset(
    {
        *("stepPassed", "stepFailed", "preparing", "prepared", "scenarioComplete"),
        *("sequenceError", "toolError", "safetyViolation", "hintUsed", "quizAnswered"),
        *("grabbed", "released", "snapped", "poked", "turnStarted", "latched", "vented"),
        *("recalled", "sealed", "stateChanged", "sound"),
        *("stateEntered", "gateChecked", "sequenceEnded", "flightMeasured"),
        *("contactBegan", "contactEnded", "graspMade", "graspRemoved", "graspOpened"),
        *("hotspotChanged", "worked", "blocked", "reactionLoop", "toolUsed", "zoneEntered"),
        *("stepStarted", "stepSkipped", "soundStarted", "soundStopped"),
        *("narrated", "narrationEnded", "noteAdded"),
        *("playerLeft", "playerRejoined", "roleRefused", "stepReset"),
        # The pack references give these three their own meaning too.
        *("proceduralError", "instructorSkip", "instructorMark"),
    }
)
"""A pack cannot log one of these, or it could forge what the score and the records count."""
MISSION_EVENTS = frozenset(
    {
        *("phaseStarted", "boundaryReached", "humanFactor", "answered", "refused", "taskUndone"),
        *("criticalWarning", "criticalFailure", "tabOpened", "viewChanged", "demoShown"),
        *("assistUsed", "phaseCompleted", "missionState"),
    }
)
"""The others that a mission's progress and score follow from."""

# A pack's id goes into the names of attempt files.
_ID = re.compile(rf"\w[\w.-]{{0,{LONGEST_ID - 1}}}")


def read_event(value: Value) -> str:
    name = read_name(value)
    if name in RUNTIME_EVENTS:
        value.error(f"{quoted(name)} is one of the runtime's own events. Choose another name.")
    return name


def read_name(value: Value) -> str:
    name = value.string(None)
    if name is not None and not (name.strip() and len(name) <= LONGEST_ID):
        value.error(f"give a name of 1 to {LONGEST_ID} characters.")
    return name or ""


def read_tags(value: Value) -> tuple[str, ...]:
    return tuple(filter(None, (tag.string("") for tag in value.one_or_more(MOST_IN_LIST))))


def read_id(value: Value, file_name: str) -> str:
    id = value.string(None)
    if id is None:
        # An attempt that was recorded on Windows must load the same on Linux.
        *folders, file = re.split(r"[\\/]", file_name)
        name = folders[-1] if folders and file == "pack.json" else file.partition(".")[0]
        return "-".join(re.findall(r"\w+", name))[:LONGEST_ID] or "pack"
    if not _ID.fullmatch(id):
        value.error(f'give up to {LONGEST_ID} letters, digits and hyphens, such as "fuel-pump".')
    return id
