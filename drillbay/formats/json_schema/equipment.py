"""What both schemas put in a scene, and say of a pack."""

from drillbay.formats.fields import Span
from drillbay.formats.json_schema import terms as t
from drillbay.formats.json_schema.equipment_types import INSTALLATION, PLACEMENT
from drillbay.formats.json_schema.objects import COMPONENTS
from drillbay.formats.json_schema.terms import Keys
from drillbay.formats.schema1 import limits
from drillbay.formats.schema1.assets import SPEED
from drillbay.formats.schema1.installed import MOST_UNITS
from drillbay.formats.schema1.limits import PRESSURE
from drillbay.formats.schema1.zones import CUES

_RADIUS, _SIDE, _SCALE = Span(0.001, 20, "m"), Span(0.02, 10, "m"), Span(-1e9, 1e9)
_ID = t.name("Unique among objects, zones, panels, buttons, lines and leaks")

_ASSET: Keys = {
    "id!": t.name("What objects know it by"),
    "src!": t.string("A .glb or .gltf file: from the pack's folder, in assets/, or at https://"),
    "position": t.position("The model's origin", (0, 0, 0)),
    "rotation": t.rotation(),
    "scale": t.told("One number, or [x, y, z]", t.either(t.ranged(_SCALE), t.row(_SCALE, 3)), 1),
    "play": t.told(
        "Its clips run in a loop: true, or a speed",
        t.either({"type": "boolean"}, t.ranged(SPEED), {"const": 0}),
        False,
    ),
    "hidden": t.boolean("It is loaded, but neither drawn nor solid", False),
    "solid": t.boolean("Whether its objects collide", True),
    "scenery": t.boolean("Its objects size neither the bench nor the room", False),
}
_ZONE = t.kinds(
    "kind",
    {
        "id!": _ID,
        "kind": t.choice("It takes a part, or must be kept clear of", ("snap", "safety"), "snap"),
        "label": t.text("What the trainee knows it as"),
        "position": t.position("Its centre", (0, 0, 0)),
        "labelHeight": t.number("How far above it the label is", Span(-20, 20, "m"), 0.06),
        "visible": t.boolean("False draws nothing of it", True),
        "components": COMPONENTS,
    },
    {
        "snap": {
            "radius": t.number("Within which a part snaps", _RADIUS, 0.07),
            "showLabel": t.boolean("Its label is shown above it", False),
            "accepts": t.names("The objects that it takes", limits.MOST_OBJECTS),
            "rotation": t.rotation("How a part sits in it"),
            "tolerance": t.number("How far a part may be turned and still snap", limits.TOLERANCE),
            "axis": t.direction("Only this direction of the part has to line up"),
            "hold": t.boolean("It takes the part out of the hand", False),
            "locks": t.boolean("What has snapped cannot be taken out", False),
            "bands": t.numbers("[outer, inner]: where its mark and its guide show", _RADIUS, 2),
            "cue": t.choice("Its sound", CUES, "snap"),
        },
        "safety": {
            "radius": t.number("Within which a hand or a part is a violation", _RADIUS, 0.1),
            "showLabel": t.boolean("Its label is shown above it", True),
        },
    },
    "snap",
)
_BUTTON: Keys = {
    "id!": _ID,
    "kind": t.choice("A button springs back, and a toggle stays", ("button", "toggle"), "button"),
    "label": t.text("What is written on it"),
    "state": t.switch("A toggle's first state", False),
}
_PANEL: Keys = {
    "id!": _ID,
    "title": t.text("What is written at its top"),
    "position": t.position("Its centre", (0, 0, 0)),
    "rotation": t.rotation("It faces its +Z"),
    "width": t.number("Of its face", _SIDE, 0.3),
    "height": t.number("Of its face", _SIDE, 0.2),
    "buttons": t.records("In order, under the title", _BUTTON, limits.MOST_BUTTONS),
}
_LINE: Keys = {
    "id!": _ID,
    "valve!": t.name("The hinged object that isolates it"),
    "bleed": t.name("The hinged object that bleeds it"),
    "supply": t.number("Its pressure with the valve at 0", PRESSURE, 10),
    "falloff": t.number("How fast that falls as the valve turns", Span(0, 100, "per rad"), 0.5),
    "bleedTo": t.number("What the open bleed brings it down to", PRESSURE, 0.1),
    "bleedSeconds": t.number("How long that takes", Span(0.01, 3600, "s"), 6),
}

_UNIT: Keys = {
    "id!": _ID,
    **PLACEMENT,
    "position": t.position("The middle of its foot, or of its back if it is on a wall", (0, 0, 0)),
    "rotation": t.rotation("Its front is its +Z"),
}

EQUIPMENT: Keys = {
    "equipment": t.records("Units of the catalogue's types, or of custom ones", _UNIT, MOST_UNITS),
    **INSTALLATION,
    "assets": t.records("glTF models", _ASSET),
    "objects": t.told("Parts, tools and fixtures", t.listed(t.ref("object"), limits.MOST_OBJECTS)),
    "zones": t.told("Places for parts, and hazards", t.listed(_ZONE, limits.MOST_ZONES)),
    "panels": t.records("Flat panels of buttons", _PANEL, limits.MOST_PANELS),
    "lines": t.records("Pressure lines", _LINE, limits.MOST_LINES),
    "assemblies": t.told("Lists of parts to use by name", t.table(t.ref("parts"))),
    "lighting": t.number("Scales every light", Span(0, 10), 1),
    "gravity": t.told(
        "Downward, or [x, y, z]: 9.81, or 1.62 on the Moon (m/s^2)",
        t.either(t.ranged(Span(0, 100)), t.row(Span(-100, 100), 3)),
    ),
}

_LABEL = t.either(t.ref("text"), {"type": "number"})
HEADING: Keys = {
    "$schema": t.string("Where an editor finds this JSON Schema"),
    "id": t.told("Letters, digits, - _ and . Without it, from the file's name", t.ref("packId")),
    "title": t.text("The pack's name"),
    "summary": t.text("What it trains, in a sentence"),
    "tags": t.told("Words to find it by", t.one_or_more(t.ref("string"))),
    "type": t.told("A label for your own use, such as MR", _LABEL),
    "aircraft": t.told("A label for your own use", _LABEL),
    "version": t.told("A label for your own use", _LABEL),
    "plugins": t.told("Each plugin that it needs, and its settings", t.table({"type": "object"})),
}
