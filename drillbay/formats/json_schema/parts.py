"""Primitives, and the groups and assemblies that they make."""

from drillbay.formats.fields import Span
from drillbay.formats.json_schema import terms as t
from drillbay.formats.json_schema.terms import Keys, Schema
from drillbay.formats.schema1 import limits
from drillbay.formats.schema1.limits import POSITION, SHARE, SIZE


def _size(names: str, *default: float) -> Schema:
    if len(default) > 1:
        return t.numbers(f"[{names}]", SIZE, len(default), default)
    return t.told(f"[{names}] (m)", t.either(t.row(SIZE, 1), t.ranged(SIZE)), list(default))


def _points(about: str, size: int, fewest: int, most: int = limits.MOST_POINTS) -> Schema:
    return t.told(f"{about} (m)", t.listed(t.row(POSITION, size), most, fewest))


_SIDES = t.integer("Its flats: 6 draws a nut, and 0 is round", Span(0, 64), 0)
_SHAPES: dict[str, Keys] = {
    "box": {"size": _size("x, y, z", 0.05, 0.05, 0.05)},
    "cylinder": {"size": _size("radius, height along Y", 0.025, 0.05), "sides": _SIDES},
    "sphere": {"size": _size("radius", 0.025)},
    "torus": {"size": _size("radius in the XY plane, tube", 0.025, 0.005)},
    "capsule": {"size": _size("radius, straight height along Y", 0.015, 0.05)},
    "lathe": {"points!": _points("[radius, y] from bottom to top", 2, 2), "sides": _SIDES},
    "prism": {
        "size": _size("depth along Z", 0.005),
        "points!": _points("[x, y] round its outline", 2, 3),
        "holes": t.told(
            "Outlines that are cut out of it",
            t.listed(t.listed(t.row(POSITION, 2), limits.MOST_POINTS, 3), limits.MOST_HOLES),
        ),
    },
    "tube": {
        "size": _size("radius, bend radius", 0.005, 0.01),
        "points!": _points("[x, y, z] along its path", 3, 2),
    },
    "hull": {"points!": _points("[x, y, z] that the convex solid encloses", 3, 4)},
    "mesh": {
        "points!": _points("[x, y, z] of each corner", 3, 3, limits.MOST_MESH_POINTS),
        "triangles!": t.told(
            "Three indices into the points for each, anticlockwise from outside",
            t.listed(t.listed({"type": "integer", "minimum": 0}, 3, 3), limits.MOST_TRIANGLES, 1),
        ),
    },
    "hose": {
        "size": _size("radius, length along X", 0.012, 0.3),
        "chafed": t.boolean("A band of its braid is worn through", False),
    },
    "pin": {"size": _size("radius, length along Z", 0.004, 0.1)},
    "cutters": {"size": _size("length along X", 0.16)},
}
_ANY_PART: Keys = {
    "type": t.choice("Its shape", _SHAPES, "box"),
    "parts": t.told("In place of a shape: a group of parts", t.ref("parts")),
    "use": t.string("In place of a shape: the name of one of the assemblies"),
    "position": t.position("Its centre, in the frame that holds it", (0, 0, 0)),
    "rotation": t.rotation(),
    "solid": t.boolean("False for detail that is only drawn", True),
    "when": t.choice("When it shows", ("always", "loose", "snapped"), "always"),
    "repeat": t.group(
        "Copies of it, in a ring or in a row",
        {
            "count!": t.integer("How many in all", Span(1, 1000)),
            "axis": t.direction("For a ring: what the copies are turned about"),
            "centre": t.position("For a ring: a point on that axis", (0, 0, 0)),
            "step": t.position("For a row: from each copy to the next"),
        },
    ),
    "color": t.color("Its colour: #rgb, #rrggbb or a CSS name"),
    "metal": t.number("How metallic it is: 0 for a plain shape", SHARE),
    "rough": t.number("How rough it is: 0.6 for a plain shape", SHARE),
    "emissive": t.color("The colour that it glows"),
    "emissiveIntensity": t.number("How strongly it glows", Span(0, 100), 1),
    "grain": t.number("Mottling, as of cast iron or concrete", SHARE, 0),
}


def part(more: Keys) -> Schema:
    return t.kinds("type", {**_ANY_PART, **more}, _SHAPES, "box")


DEFINITIONS = {
    "part": part({}),
    "parts": t.listed(t.ref("part"), limits.MOST_PARTS),
}
