"""A type of equipment, its placement, and the pre-conditions and reactions of any format."""

from drillbay.formats.equipment.catalogue import MOST_TYPES
from drillbay.formats.equipment.hotspots import EFFECTS, MOST_HOTSPOTS, READING, SECONDS
from drillbay.formats.equipment.settings import MOST_SETTINGS
from drillbay.formats.equipment.type_reader import MOUNTS, VERSION
from drillbay.formats.equipment.types import KINDS
from drillbay.formats.fields import Span
from drillbay.formats.json_schema import terms as t
from drillbay.formats.json_schema.objects import MARKINGS
from drillbay.formats.json_schema.parts import part
from drillbay.formats.json_schema.terms import Keys, Schema
from drillbay.formats.schema1.limits import MASS, MOST_PARTS, SIZE

_VALUE = t.ref("hotspotValue")
_MANY = Span(1, MOST_HOTSPOTS)


def value(about: str) -> Schema:
    return t.told(about, _VALUE)


def _binding(key: str, about: str) -> Schema:
    pose: Keys = {
        "position": t.position("Its offset, in its own axes", (0, 0, 0)),
        "rotation": t.rotation("Its turn about the pivot, as XYZ Euler angles"),
        "visible": t.boolean("False hides it", True),
    }
    keys: Keys = {
        key: t.name(about),
        "transforms!": t.told("Its pose for each value", t.table(t.record(pose))),
        "pivot": t.position("What it turns about, if not its own position"),
        "seconds": t.number("How long a move takes", SECONDS, 0.3),
    }
    return t.group("How a value moves it", keys)


def _source(about: str) -> Schema:
    keys: Keys = {
        "key!": t.name("The other hotspot's key"),
        "values": t.told("What each of its values gives, if not itself", t.table(_VALUE)),
    }
    return t.told(about, t.either(t.record(keys), t.ref("name")))


_REQUIREMENT: Keys = {
    "key!": t.name("The key of the hotspot that it depends on"),
    "value!": value("What that must be"),
    "to": value("With it, only a change to this value is held back"),
    "event": t.name("The event that it raises when it holds a change back"),
    "message": t.text("What the trainee is then told"),
}
_TOOL: Keys = {
    "category!": t.name("Of the tool"),
    "effect": t.choice("The value is kept, or lasts while it hangs or touches", EFFECTS, "set"),
    "value": value("What the tool sets, if not true"),
    "reads": _source("In place of a value: the hotspot that gives it"),
}
_REPEAT: Keys = {
    "count!": t.integer("How many in all", _MANY),
    "step!": t.position("From each copy to the next"),
    "columns": t.integer("How many to a row", _MANY),
    "rowStep": t.position("From each row to the next", (0, 0, 0)),
}
_HOTSPOT: Keys = {
    "key!": t.name("The name of its value. Hotspots with one key share it."),
    "kind!": t.choice("A control that is worked, or a reading", KINDS),
    "label": t.text("What the trainee knows it as"),
    "part": t.name("With it, its object's id is the unit's, a hyphen and this"),
    "property": t.name("A second name for its value, within its part"),
    "position": t.position("Its centre, in the unit's frame", (0, 0, 0)),
    "rotation": t.rotation("It faces its +Z"),
    "size": t.numbers("[x, y, z]", SIZE, 3),
    "primitive": t.told("Its one shape, in place of the usual look", t.ref("part")),
    "parts": t.told("Its shapes, in place of the usual look", t.ref("parts")),
    "repeat": t.group("Copies of it, in which {n} stands for each one's number", _REPEAT),
    "stateBinding": _binding("hotspotKey", "The value that moves it, if not its own"),
    "ridesOn": t.name("The key of the moving piece that carries it"),
    "default": value("How it starts. {id} stands for the unit's id in capitals."),
    "states": t.told("Its values, which a control goes through in turn", t.listed(_VALUE)),
    "sets": value("With it, working the control always gives this value"),
    "momentary": t.boolean("It springs back", False),
    "behind": t.name("The key of the door or cover that must be open"),
    "requires": t.records("What must be so for it to change", _REQUIREMENT),
    "activeWhen": t.told("It takes input only at these values, seen or not", t.table(_VALUE)),
    "visibleWhen": t.told("It is drawn only at these values", t.table(_VALUE)),
    "follows": _source("The hotspot that its value follows from"),
    "tool": t.group("What a tool does to it", _TOOL),
    "events": t.told("For a value, the event that a change to it raises", t.table(t.ref("name"))),
    "pickEvent": t.name("The event that a click on it raises"),
    "whole": t.boolean("It stands for the unit. While it is active, no other part is.", False),
    "colors": t.told("Of an LED, by value", t.table(t.ref("color"))),
    "powerProperty": t.name("The key that must be on for a gauge to read"),
    "min": t.number("Of its scale", READING, 0),
    "max": t.number("Of its scale", READING, 100),
    "unit": t.string("Printed on a gauge"),
    "enabled": t.boolean("If false, only a placement that asks for it has it", True),
}
_OWN_REACTION: Keys = {
    "whenProperty!": t.name("The key that is watched"),
    "whenValue!": value("The value that sets it off"),
    "thenProperty!": t.name("The key that is set"),
    "thenValue!": value("What that is set to"),
}
_SNAPSHOT: Keys = {
    "version": t.integer("Written into each snapshot", VERSION, 1),
    "keys": t.told("What it holds, if not every value", t.listed(t.ref("name"), MOST_HOTSPOTS)),
}
_PART = part({"stateBinding": _binding("hotspotKey!", "The key of the hotspot that moves it")})
_TYPE: Keys = {
    "id!": t.name("What placements know it by. A built-in type's id replaces that type."),
    "label": t.text("What the trainee knows it as"),
    "description": t.text("What it is, in a sentence"),
    "parts!": t.told("Its body, and what values move", t.listed(_PART, MOST_PARTS, 1)),
    "assemblies": t.told("Lists of parts to use by name", t.table(t.ref("parts"))),
    "markings": MARKINGS,
    "hotspots": t.records("Its controls and readings", _HOTSPOT, MOST_HOTSPOTS),
    "stateReactions": t.records("Between its own values", _OWN_REACTION, MOST_HOTSPOTS),
    "commands": t.told("For a host: the values that each sets", t.table(t.table(_VALUE))),
    "snapshot": t.group("What a host saves of it", _SNAPSHOT),
    "variants": t.told("glTF models that can stand in, by name", t.table(t.ref("string"))),
    "equipmentType": t.name("Its group. One of the group tools goes on a belt."),
    "tags": t.told("Words to find it by. ppe goes on a belt.", t.one_or_more(t.ref("string"))),
    "mountSurface": t.choice("What bears it", MOUNTS, "floor"),
    "toolCategory": t.name("With it, it is a tool of this category"),
    "grabbable": t.boolean("It can be carried", False),
    "mass": t.number("Of one that is carried", MASS),
}
PRESET: Keys = {
    "objectId!": t.name("A unit, or one of its parts"),
    "property!": t.name("The name of one of its values"),
    "value!": value("How that starts"),
}
REACTION: Keys = {
    "whenObjectId!": t.name("The unit or the part that is watched"),
    "whenProperty!": t.name("The name of its value"),
    "whenValue!": value("A change to this sets it off"),
    "thenObjectId!": t.name("The unit or the part that is set"),
    "thenProperty!": t.name("The name of its value"),
    "thenValue!": value("What that is set to"),
}

PLACEMENT: Keys = {
    "type!": t.name("A built-in type, or one of the custom ones"),
    "label": t.text("What the trainee knows it as, if not its type's label"),
    "model": t.string("One of its type's variants, or a glTF file that stands in for its shapes"),
    "enabledHotspots": t.names("The keys of hotspots that its type leaves out as usual"),
    "monitoredEquipment": t.names("The units that its screen shows"),
    "toolCategory": t.name("With it, it is a tool of this category"),
}
"""All but its id and its place."""
INSTALLATION: Keys = {
    "customEquipmentTypes": t.told(
        "Types of its own", t.listed(t.ref("equipmentType"), MOST_TYPES)
    ),
    "preConditions": t.records("How the equipment's values start", PRESET, MOST_SETTINGS),
    "stateReactions": t.records("What one value does to another", REACTION, MOST_SETTINGS),
}
DEFINITIONS: dict[str, Schema] = {
    "hotspotValue": t.either(t.ref("string"), {"type": "number"}, {"type": "boolean"}),
    "equipmentType": t.record(_TYPE),
}
