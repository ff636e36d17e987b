"""A facility's layout."""

from drillbay.formats.equipment.catalogue import builtin_types
from drillbay.formats.facility.decor.connectors import STYLES
from drillbay.formats.facility.decor.looks import (
    LETTERS,
    MARKING,
    builtin_decorations,
    builtin_signs,
)
from drillbay.formats.facility.layout import CONNECTOR, SIGN
from drillbay.formats.facility.layouts import CEILING, MOST_DOORS, MOST_ITEMS, MOST_POINTS
from drillbay.formats.facility.rooms import DOOR_WIDTH, MOST_SPACES, PLACE
from drillbay.formats.facility.structure.finishes import FINISHES
from drillbay.formats.json_schema import terms as t
from drillbay.formats.json_schema.equipment import HEADING
from drillbay.formats.json_schema.site import ENVELOPE, FITTINGS, STANDING, UNIT, place
from drillbay.formats.json_schema.terms import Keys, Schema

_CORNERS: Keys = {
    "min!": t.numbers("[x, z] of its corner with the lower numbers", PLACE, 2),
    "max!": t.numbers("[x, z] of the opposite corner", PLACE, 2),
}
_SPACE: Keys = {
    "id!": t.name("Unique among the spaces"),
    **_CORNERS,
    "label": t.text("Its name, which is shown over each door into it"),
    "zoneId": t.name("What steps know it by. Without it, zone- and its id."),
    "outdoor": t.boolean("It has a fence and the sky, in place of walls and a ceiling", False),
    "height": t.number("Of its ceiling or its fence", CEILING, 3),
    "floor": t.choice("Its finish. Outdoors, the default is paving.", FINISHES, "vinyl"),
    "accentColor": t.color("Of a band along its walls"),
}
_DOOR: Keys = {
    "between!": t.told("The two spaces", {**t.listed(t.ref("name"), 2, 2), "uniqueItems": True}),
    "position!": t.numbers("[x, z] of its middle, on the wall that they share", PLACE, 2),
    "width": t.number("Of its opening", DOOR_WIDTH, 1),
}
_ZONE: Keys = {
    "id!": t.name("What steps know it by"),
    **_CORNERS,
    "label": t.text("What the trainee knows it as"),
}
_SPAWN: Keys = {
    "space": t.name("The space to start in. Without it, the first."),
    "position": place("Where to stand, if not near the space's middle"),
}
_TAGS: Keys = {
    "tags": {**HEADING["tags"], "description": "Words for a build's rules to find it by"}
}
_PLACED: Keys = {"position!": STANDING["position!"]}
_DRAWN: dict[str, Keys] = {
    SIGN: {**_PLACED, "signType": t.suggested("Its pictogram", builtin_signs())},
    "label": {**_PLACED, "height": t.number("Of its letters", LETTERS, 0.1)},
    "floor_marking": {
        **_PLACED,
        "size": t.numbers("[x, z] of its outline", MARKING, 2, (1, 1)),
        "color": t.color("Of its paint, if not yellow"),
    },
    CONNECTOR: {
        "points!": t.told("Along its path (world m)", t.listed(t.ref("place"), MOST_POINTS, 2)),
        "style": t.suggested("What it is. An unknown style is drawn as a cable.", STYLES),
        "color": t.color("Its colour, if not its style's"),
    },
}
DECORATION_TYPES = (*_DRAWN, *builtin_decorations(), *builtin_types())
_DECORATION: Keys = {
    **{key: schema for key, schema in STANDING.items() if key not in _PLACED},
    "type!": t.suggested("A decoration's type, or equipment's, drawn at rest", DECORATION_TYPES),
    "label": t.text("Printed on a sign or a label"),
    **_TAGS,
}
_TOP: Keys = {
    **ENVELOPE,
    "spaces": t.told("Its rooms and yards", t.listed(t.record(_SPACE), MOST_SPACES, 1)),
    "doors": t.records("Openings between spaces", _DOOR, MOST_DOORS),
    "zones": t.records("Places for a step to name, beyond the spaces' own", _ZONE, MOST_SPACES),
    "spawn": t.group("Where the trainee starts, facing -Z", _SPAWN),
    "equipment": t.records("What has controls and readings", {**UNIT, **_TAGS}, MOST_ITEMS),
    "decorations": t.told(
        "What has no state",
        t.listed(t.open_kinds("type", _DECORATION, _DRAWN, _PLACED), MOST_ITEMS),
    ),
    **FITTINGS,
    "settings": t.group(
        "How it is shown",
        {"showLabels": t.boolean("Equipment has its name floating over it", True)},
    ),
}


def layout(first: Keys) -> Schema:
    return t.record({**first, **_TOP})
