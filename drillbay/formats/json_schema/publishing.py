"""Makes each schema one file that needs no other."""

import json

from drillbay.formats.facility.envelope import LAYOUT_SCHEMA, SCENARIO_SCHEMA
from drillbay.formats.json_schema import (
    equipment_types,
    facility,
    goals,
    layout,
    mission,
    parts,
    site,
    steps,
)
from drillbay.formats.json_schema import terms as t
from drillbay.formats.json_schema.terms import Keys, Schema

DRAFT = "http://json-schema.org/draft-07/schema#"
_WIDTH = 160
_SHARED = {
    **t.BASICS,
    # It names the ASCII that is not allowed, since \w has no Arabic letters in every editor.
    "packId": {"type": "string", "pattern": r"^[^\x00-/:-@\[-^`{-~][^\x00-,/:-@\[-^`{-~]{0,99}$"},
    **parts.DEFINITIONS,
    **equipment_types.DEFINITIONS,
}
_VARIANT: Keys = {
    "base": t.string("Only in a variant: a built-in pack, or a path from this file's folder"),
    "set": t.told("Only in a variant: the values that differ, by their paths", {"type": "object"}),
}
_VARIES = {"required": ["base"]}
_AS_A_VARIANT = {
    "required": list(_VARIANT),
    "propertyNames": {"enum": ["$schema", "schema", *_VARIANT]},
}


def file_name(name: int | str) -> str:
    return f"pack-{name}.schema.json" if isinstance(name, int) else f"{name}.schema.json"


def json_schema(name: int | str) -> Schema:
    """For the files and the variants that say `"schema": name`."""
    return _of_a_pack(name) if isinstance(name, int) else _of_a_facility(name)


def _of_a_pack(number: int) -> Schema:
    what, top, own, types, lists = {
        1: ("step module", steps.TOP, steps.DEFINITIONS, goals.OF_A_STEP, ("steps",)),
        2: ("mission", mission.TOP, mission.DEFINITIONS, goals.OF_A_TASK, ("phases", "tasks")),
    }[number]
    version = t.told(f"The format: {number} is a {what}", {"const": number})
    whole = {"required": [lists[0]], "properties": {"set": False}}
    body = {
        **t.record({"schema!": version, **top, **_VARIANT}),
        "allOf": [
            {"if": _VARIES, "then": _AS_A_VARIANT, "else": whole},
            goals.only(types, *lists),
        ],
    }
    return _published(f"{what} (schema {number})", body, {**own, "goal": goals.goal(types)})


def _of_a_facility(name: str) -> Schema:
    what, describe, own, needed = {
        SCENARIO_SCHEMA: (
            "facility scenario",
            facility.scenario,
            facility.DEFINITIONS,
            ["layout", "steps"],
        ),
        LAYOUT_SCHEMA: ("facility layout", layout.layout, {}, ["spaces"]),
    }[name]
    body = describe({"schema!": t.told(f"The format: a {what}", {"const": name}), **_VARIANT})
    whole = {"required": needed, "properties": {"set": False}}
    rules = [*body.get("allOf", ()), {"if": _VARIES, "then": _AS_A_VARIANT, "else": whole}]
    return _published(what, {**body, "allOf": rules}, {**site.DEFINITIONS, **own})


def _published(title: str, body: Schema, own: Keys) -> Schema:
    return {
        "$schema": DRAFT,
        "title": f"drillbay {title}",
        "description": "Ids, references and models are checked only by `drillbay check`.",
        # Without these, VS Code marks each comment and trailing comma in a .json file.
        "allowComments": True,
        "allowTrailingCommas": True,
        **body,
        "definitions": {**_SHARED, **own},
    }


def schema_text(name: int | str) -> str:
    return _written(json_schema(name), "") + "\n"


def _written(value: object, indent: str) -> str:
    """What fits on a line stays on one."""
    flat, inner = json.dumps(value), indent + "  "
    if isinstance(value, dict) and len(flat) > _WIDTH:
        ends, lines = "{}", [f"{json.dumps(k)}: {_written(v, inner)}" for k, v in value.items()]
    elif isinstance(value, list) and len(flat) > _WIDTH and isinstance(value[0], dict):
        ends, lines = "[]", [_written(item, inner) for item in value]
    else:
        return flat
    return ends[0] + ",".join(f"\n{inner}{line}" for line in lines) + f"\n{indent}{ends[1]}"
