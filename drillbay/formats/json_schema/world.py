"""A mission's `world`."""

from drillbay.formats.fields import Span
from drillbay.formats.json_schema import terms as t
from drillbay.formats.json_schema.effects import EFFECTS
from drillbay.formats.json_schema.equipment import EQUIPMENT
from drillbay.formats.json_schema.objects import OBJECT
from drillbay.formats.json_schema.station import CONTROL, STATION
from drillbay.formats.json_schema.terms import Keys, Schema

_SIDE = Span(0.01, 100, "m")
_REPLACED = t.told("It is ignored: the one window follows the trainee", t.ref("anchor"))

DEFINITIONS: dict[str, Schema] = {
    "object": t.record(
        {**OBJECT, "control": t.group("A switch or a gauge, as its shape", CONTROL)}
    ),
    "anchor": t.record(
        {
            "position": t.position("Its centre"),
            "rotation": t.rotation(),
            "width": t.number("Of its face", _SIDE),
            "height": t.number("Of its face", _SIDE),
        }
    ),
}
WORLD: Keys = {
    **EQUIPMENT,
    "fx": t.group("Effects, bound to objects, zones and tasks", EFFECTS),
    "station": t.group("A test console, built from these figures", STATION),
    "footprint": t.group(
        "The floor that must be clear",
        {
            "center": t.position("Its middle", (0, 0, 0)),
            "size!": t.numbers("[width, depth]", _SIDE, 2),
        },
    ),
    **dict.fromkeys(("tablet", "hud", "console"), _REPLACED),
}
