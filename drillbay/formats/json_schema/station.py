"""A mission's controls and its `world.station`."""

from drillbay.formats.fields import Span
from drillbay.formats.json_schema import terms as t
from drillbay.formats.json_schema.terms import Keys
from drillbay.formats.schema1.limits import SHARE
from drillbay.formats.station import SWITCHES

_LARGE, _SMALL, _SHIFT = Span(0.05, 10, "m"), Span(0.02, 10, "m"), Span(-10, 10, "m")

CONTROL: Keys = {
    "type": t.choice(
        "All but a gauge are toggles", ("rotary", "breaker", "valve", "gauge"), "rotary"
    ),
    "state": t.switch("How it starts", False),
    "on": t.text("The word for on"),
    "off": t.text("The word for off"),
    "label": t.text("Its name, if not the object's"),
    "value": t.number("What a gauge shows, where no pressure drives it", SHARE, 0),
    "plate": t.boolean("It has a backing plate", True),
    "labels": t.boolean("Its words and its name are shown", True),
}
_PLACE: Keys = {
    "u": t.number("To the right, from the middle of the face", _SHIFT, 0),
    "v": t.number("Up the face, from its middle", _SHIFT, 0),
    "off": t.number("Out from the face", _SHIFT, 0),
}
_DIAL: Keys = {
    "id!": t.choice("It reads pressure, compressor speed or DC volts", ("psi", "ng", "bus")),
    "name": t.text("What is written on it"),
    "unit": t.text("Its unit"),
    "range": t.numbers("The ends of its scale", Span(-1e6, 1e6), 2),
    "band": t.numbers("The green arc, as two shares of the range", SHARE, 2),
}
_LEGEND: Keys = {
    "id": t.string("The control that it names"),
    "u": t.number("To the right, if not above that control", _SHIFT),
    "v": t.number("Up the slope, if not above that control", _SHIFT),
    "width": t.number("Of the plate", _SMALL, 0.16),
    "name": t.text("Its first line. Without it, the control's label."),
    "fn": t.text("Its second line: what the control does"),
}
_SCREEN: Keys = {
    "panel!": t.name("The panel that becomes the readout, with its buttons"),
    "mount": t.choice("The face that it is on", ("head", "fascia"), "head"),
    **_PLACE,
    "width": t.number("If not the panel's", _SMALL),
    "height": t.number("If not the panel's", _SMALL),
}
_BRAND: Keys = {
    "left": t.string("The path of a transparent PNG logo"),
    "right": t.string("The path of a transparent PNG logo"),
    "width": t.number("Of the plate", Span(0.01, 10, "m"), 0.24),
    "height": t.number("Of the plate", Span(0.01, 10, "m"), 0.06),
    "y": t.number("Its middle, above the cabinet's foot", Span(0, 10, "m")),
}
_BIND = {switch: t.name(f"The toggle that is the plant's {switch}") for switch in SWITCHES}

STATION: Keys = {
    "position": t.position("The floor under the middle of the cabinet", (0, 0, 0)),
    "rotation": t.rotation("Its front is its +Z"),
    "width": t.number("Of the cabinet", Span(0.2, 10, "m"), 1),
    "depth": t.number("Of the cabinet", _LARGE, 0.55),
    "bodyHeight": t.number("To the fascia's lower edge", _LARGE, 0.85),
    "fasciaHeight": t.number("Measured up the slope", _LARGE, 0.42),
    "headHeight": t.number("Of the instrument head", _LARGE, 0.3),
    "tilt": t.number("How far the fascia leans back", Span(-1.571, 1.571, "rad"), 0.6),
    "title": t.text("Engraved on the cabinet's front"),
    "dials": t.records("In the head, from the left", _DIAL, 6),
    "controls": t.records(
        "Objects that move onto the fascia", {"id!": t.name("The object to mount"), **_PLACE}
    ),
    "legends": t.records("Engraved plates on the fascia", _LEGEND),
    "screen": t.group("The live readout", _SCREEN),
    "brand": t.group("The maker's plate on the cabinet's front", _BRAND),
    "bind": t.group("The toggles that feed the plant model", _BIND),
}
