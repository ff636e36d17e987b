"""A facility scenario, which is performed or asks for a layout to be produced."""

from typing import get_args

from drillbay.formats.facility.additions import MOST_ON_A_BELT
from drillbay.formats.facility.compiler import DIFFICULTIES, DURATION, RETRIES
from drillbay.formats.facility.envelope import builtin_layouts
from drillbay.formats.facility.layouts import MOST_ITEMS
from drillbay.formats.facility.paperwork import CATEGORIES, PRIORITIES
from drillbay.formats.facility.procedure import Condition, Procedure
from drillbay.formats.facility.pseudo_objects import SECONDS
from drillbay.formats.fields import Span
from drillbay.formats.json_schema import build_rules
from drillbay.formats.json_schema import terms as t
from drillbay.formats.json_schema.equipment import HEADING
from drillbay.formats.json_schema.equipment_types import value
from drillbay.formats.json_schema.site import ENVELOPE, FITTINGS, UNIT, equipment_type
from drillbay.formats.json_schema.terms import Keys, Schema
from drillbay.formats.json_schema.validations import VALIDATIONS
from drillbay.formats.schema1.limits import MOST_STEPS

_REFERENCES: Keys = {
    "video": t.told("A video, which is named to the trainee", t.ref("reference")),
    "guide": t.told("A guide, which is named to the trainee", t.ref("reference")),
    "resources": t.told(
        "Anything else that is named to the trainee",
        t.either(t.listed(t.ref("reference")), t.ref("string")),
    ),
}
_REFERENCE: Keys = {
    "title": t.text("Its name. Without it, its src."),
    "src": t.string("Where it is. It is never opened."),
    "url": t.string("Another name for src"),
}
_CONDITIONS: dict[str, Keys] = {
    **{condition: {} for condition in get_args(Condition)},
    "equipment_state": {
        "objectId!": t.name("A unit, one of its parts, or player"),
        "property!": t.name("The name of one of its values"),
        "value!": value("What that must be"),
    },
    "time_exceeded": {"seconds!": t.number("The step fails after this", SECONDS)},
}
_BRANCH: Keys = {
    "condition!": t.choice("When it matches", _CONDITIONS),
    "target!": t.told(
        "The next step's number, from 1, or end",
        t.either(t.ranged(Span(1, MOST_STEPS), "integer"), {"const": "end"}),
    ),
}
_STEP: Keys = {
    "id": t.name("Unique among the steps. Without it, step-N."),
    "validationType!": t.choice("The kind of thing that passes it", VALIDATIONS),
    "title": t.text("Its heading"),
    "description": t.text("What to do"),
    "hint": t.text("Shown on request, in a guided run"),
    "optional": t.boolean("The trainee can skip it", False),
    "branchRules": t.told(
        "When it ends, the first that matches gives the next step",
        t.listed(t.kinds("condition", _BRANCH, _CONDITIONS)),
    ),
    "branchGroup": t.text("A label for the steps of one branch"),
    **_REFERENCES,
}
_TICKET: Keys = {
    "subject!": t.text("A short title"),
    "description": t.text("What has been reported or asked for"),
    "category": t.loose_choice("The kind of job", CATEGORIES, CATEGORIES[0], "[_ ]"),
    "priority": t.loose_choice("How urgent it is", PRIORITIES, PRIORITIES[1], "[_ ]"),
    "dueDate": t.told(
        "Such as 2026-03-25", {"type": "string", "pattern": "^[0-9]{4}-[0-9]{2}-[0-9]{2}$"}
    ),
}
_SETTINGS: Keys = {
    "maxStepRetries": t.integer("How often a step can be come back to", RETRIES, Procedure.retries),
    "hintsEnabled": t.boolean("Guided runs have hints, and a highlight on the target", True),
    "cooperative": t.boolean("A team may have a control room operator", False),
}
_TOOL: Keys = {
    "equipmentType!": equipment_type("A tool, PPE or a lockout accessory"),
    "count": t.integer("How many", Span(0, MOST_ON_A_BELT), 1),
}
_ADDED = {
    **t.record(
        {
            **{"type" if key == "type!" else key: schema for key, schema in UNIT.items()},
            "equipmentType": equipment_type("Another name for type"),
        }
    ),
    "oneOf": [{"required": ["type"]}, {"required": ["equipmentType"]}],
}
_TYPES: dict[str, Keys] = {
    "perform": {
        "difficulty": t.choice("A label, which changes nothing in play", DIFFICULTIES),
        "tags": HEADING["tags"],
        "durationMin": t.number("How long it should take", DURATION),
        "spawnRoomId": t.name("The space to start in, if not the layout's spawn"),
        "coopSpawnRoomId": t.name("The space where a team's operator starts"),
        "settings": t.group("How it is played", _SETTINGS),
        "ticket": t.group("The job, as the trainee is given it", _TICKET),
        "scenarioEquipment": t.told("Units beyond the layout's", t.listed(_ADDED, MOST_ITEMS)),
        "toolbox": t.records("What is on the trainee's belt", _TOOL, MOST_ON_A_BELT),
        **FITTINGS,
        "steps": t.told(
            "What the trainee does, in order unless a branch says otherwise",
            t.listed(t.kinds("validationType", _STEP, VALIDATIONS), MOST_STEPS, 1),
        ),
    },
    "produce": {
        "difficulty": t.suggested("A label, which changes no grade", DIFFICULTIES, "string"),
        "steps": t.told("What the build must meet", t.listed(build_rules.STEP, fewest=1)),
    },
}
_TOP: Keys = {
    **ENVELOPE,
    "scenarioType": t.choice("Steps are performed, or a layout is built", _TYPES, "perform"),
    "layout": t.suggested("A built-in name, or a path from this file", builtin_layouts(), "string"),
    "description": t.text("What it trains, in a sentence"),
    **_REFERENCES,
}
DEFINITIONS: dict[str, Schema] = {
    "reference": t.either(t.record(_REFERENCE), t.ref("text"), {"type": "number"}),
    **build_rules.DEFINITIONS,
}


def scenario(first: Keys) -> Schema:
    return t.kinds("scenarioType", {**first, **_TOP}, _TYPES, "perform")
