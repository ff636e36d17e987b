"""What passes a performed scenario's step: its own keys, for each `validationType`."""

from drillbay.formats.facility.pseudo_objects import SECONDS
from drillbay.formats.facility.validations import (
    ACTIONS,
    AFTER_SECONDS,
    CABLE_ACTIONS,
    DWELL,
    ON_SOUND_END,
    SEVERITIES,
    SNAP_RADIUS,
)
from drillbay.formats.json_schema import terms as t
from drillbay.formats.json_schema.equipment_types import value
from drillbay.formats.json_schema.site import equipment_type, place, sound_key
from drillbay.formats.json_schema.terms import Keys

_TARGET: Keys = {"targetId!": t.name("A unit, or one of its parts")}
_CURRENT: Keys = {"currentState": value("How the target starts")}
_STATES: Keys = {**_CURRENT, "requiredState": value("What the control must come to")}
_WORKED: Keys = {
    **_TARGET,
    "hotspotKey": t.name("The control, if not the target's first"),
    **_STATES,
    "blocked": t.boolean("It must be tried while a rule holds it back", False),
}
_ZONE: Keys = {"zoneId!": t.name("The zone to be in. A space's is zone- and its id.")}
_REACHED: Keys = {
    **_TARGET,
    "hotspotKey!": t.name("The key of one of its hotspots"),
    "expectedState": value("What that must come to, if not true"),
}
_SOUNDED: Keys = {
    "soundKey!": sound_key("A built-in sound, or one of your own"),
    "continueSound": t.boolean("It plays on after the step", False),
}
_ENDING: Keys = {
    "kind": t.choice("Without it, the first if there are seconds", (AFTER_SECONDS, ON_SOUND_END)),
    "seconds": t.number("How long the step lasts", SECONDS),
}
_RESPONSES: dict[str, Keys] = {"hotspot": _REACHED, "zone": _ZONE}
_RESPONSE = t.kinds("kind", {"kind!": t.choice("What it is", _RESPONSES)}, _RESPONSES)
_ALARM: Keys = {
    **_SOUNDED,
    "response!": t.told("What the trainee must do", _RESPONSE),
    "timeoutSeconds": t.number("The step fails after this. With 0, it never does", SECONDS),
    "visualMessage": t.text("Shown while it sounds"),
    "visualSeverity": t.choice("How that is shown", SEVERITIES, SEVERITIES[0]),
}


def _configured(keys: Keys, beside: Keys | None = None) -> Keys:
    """Those `beside` may stand in the step itself as well."""
    return {"validationConfig!": t.group("What passes the step", keys), **(beside or {})}


VALIDATIONS: dict[str, Keys] = {
    "object_interaction": _configured(
        {**_WORKED, "action": t.choice("What is done to it", ACTIONS, "toggle")}, _STATES
    ),
    "button_press": _configured(_WORKED, _STATES),
    "location_visit": _configured(_ZONE),
    "cable_action": _configured(
        {**_WORKED, "action": t.choice("What is done at the port", CABLE_ACTIONS)}, _STATES
    ),
    "observation": _configured(
        {
            **_TARGET,
            "hotspotKey": t.name("The hotspot to look at, if not the whole target"),
            "minDurationSeconds": t.number("How long the gaze or a ray must stay on it", DWELL, 3),
            **_CURRENT,
        },
        _CURRENT,
    ),
    "equipment_move": _configured(
        {
            "targetId": t.name("What is moved. Without it, anything that can be carried."),
            "dropTargetId": t.name("The unit that it is put down near"),
            "targetPosition": place("In place of that unit: where it is put down"),
            "snapRadius": t.number("How near, on the floor plan", SNAP_RADIUS, 1.5),
        }
    ),
    "equipment_grab": _configured(
        {
            "targetId": t.name("What must be carried"),
            "equipmentType": equipment_type("In place of that: any item of this type"),
        }
    ),
    "tool_use": _configured({"toolCategory!": t.name("Of the tool to use"), **_REACHED}),
    "audio_cue": _configured(
        {
            "audio!": t.group(
                "What is heard",
                {**_SOUNDED, "cueCompletion": t.group("When the step ends", _ENDING)},
            )
        }
    ),
    "audio_response": _configured(
        {"audio!": t.group("What is heard, and what answers it", _ALARM)}
    ),
}
