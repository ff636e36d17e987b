"""A mission's `world.fx`."""

from drillbay.formats.fields import Span
from drillbay.formats.json_schema import terms as t
from drillbay.formats.json_schema.terms import Keys, Schema
from drillbay.formats.schema1.assets import SPEED
from drillbay.formats.schema1.limits import POSITION, SHARE, SIZE
from drillbay.formats.schema2.goals import TURNS

_SLIDE, _ANY = Span(-1, 1, "m"), Span(-1e6, 1e6)


def _task(about: str) -> Schema:
    return t.string(f"{about}, as PHASE:id")


_LEAK: Keys = {
    "at!": t.name("The fitting that leaks"),
    "dir": t.direction("The way that it sprays, in the world's frame", "z"),
    "pressureFlag": t.name("It sprays until this flag is set", "energyIsolated"),
    "stopTask": _task("The task after which it stops dripping"),
    "repairedTask": _task("The task after which it is sound and dry"),
}
_CATCHER: Keys = {
    "object!": t.name("The tray, which catches wherever it is carried"),
    "zone": t.name("Where it belongs. The jet is aimed there."),
    "radius": t.number("Half the width of its hollow", SIZE),
    "height": t.number("The depth of its hollow", SIZE),
    "floorY": t.number("Its inside bottom, in the object's frame", POSITION),
    "fill": t.group(
        "The liquid inside it",
        {
            "w": t.number("Its width along X", SIZE),
            "h": t.number("Its length along Z", SIZE),
            "area": t.number("The level is the volume over this", Span(1e-6, 100, "m^2")),
            "depth": t.number("To the rim", SIZE),
        },
    ),
}
_SLOPE = t.either(
    t.listed(t.ranged(_ANY), 3, 2),
    t.record({axis: t.number(f"Its fall along {axis.upper()}", _ANY, 0) for axis in "xz"}),
)
_WIRE: Keys = {"object!": t.name("The lockwire"), "cutTask": _task("The task that cuts it")}
_NUT: Keys = {
    "object!": t.name("The nut"),
    "axis": t.direction("What it turns about. ccw is right-handed about this.", "x"),
    "turns": t.number("From tight to open", TURNS, 3),
    "travel": t.number("How far it backs off along the axis", _SLIDE, 0),
    "openTask": _task("The task that opens it"),
    "torqueTask": _task("The task that tightens it"),
}
_PIN: Keys = {
    "object!": t.name("The pin"),
    "task": _task("The task that puts it in"),
    "removeTask": _task("The task that takes it out"),
    "depth": t.numbers("How it slides in, in the world's frame", _SLIDE, 3, (0, 0, -0.03)),
}
_DRIPS: Keys = {
    "object!": t.name("What drips"),
    "afterTask": _task("The task after which it starts"),
    "seconds": t.number("How long it drips", Span(0, 3600, "s"), 5),
    "offset": t.position("Where the drops form, in the object's frame", (0, 0, 0)),
}
_ENGINE: Keys = {
    "control!": t.name("The toggle that runs it"),
    "asset": t.name("The model whose clips play, if there are several"),
    "speed": t.number("How fast they play", SPEED, 1),
}
_XRAY: Keys = {
    "show": t.name("The hidden asset that CUTAWAY swaps in"),
    "hide": t.name("The asset that CUTAWAY swaps out, and X-RAY turns to glass"),
    "path": t.told("The points of the fuel's path (m)", t.listed(t.ref("position"))),
}

EFFECTS: Keys = {
    "leak": t.group("A fitting that sprays, then drips, until it is repaired", _LEAK),
    "catcher": t.group("A tray that catches the leak", _CATCHER),
    "floorSlope": t.told(
        "[x, z]: the way that the floor falls. Without it, toward +x and +z.", _SLOPE
    ),
    "pressure": t.number("What gauges show while the line is live", SHARE, 0.72),
    "pressurisedTask": _task("The task after which the line is live again"),
    "wire": t.group("A lockwire that falls in two when it is cut", _WIRE),
    "nut": t.group("A nut that turn goals work", _NUT),
    "pin": t.group("A pin that slides in and out", _PIN),
    "drips": t.group("A part that drips for a while", _DRIPS),
    "engine": t.group("An engine that runs while a control is on", _ENGINE),
    "xray": t.group("The X-RAY and CUTAWAY views", _XRAY),
}
