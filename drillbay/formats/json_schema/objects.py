"""An object, with its mechanisms."""

from drillbay.formats.fields import Span
from drillbay.formats.json_schema import terms as t
from drillbay.formats.json_schema.terms import Keys
from drillbay.formats.schema1 import limits
from drillbay.formats.schema1.assets import SPEED
from drillbay.formats.schema1.limits import ANGLE, POSITION, SHARE, TOLERANCE

COMPONENTS = t.told("Values for a plugin's components, by name", t.table({"type": "object"}))
_READING, _TORQUE = Span(0, limits.PRESSURE.high, "bar"), Span(0, 10_000, "N m")
_PLACE, _MOMENT = Span(-2, 2, "m"), Span(-1e7, 1e7)

_MOTION: Keys = {"speed": t.number("Of the turn or the phase", Span(-1000, 1000, "rad/s"), 1)}
_ANIMATION = t.kinds(
    "type",
    {
        "type!": t.choice("How it moves", ("spin", "oscillate", "clip")),
        "axis": t.direction("What a spin turns about, in the object's frame", "y"),
        "dir": t.direction("The line of an oscillation, in the pack's frame"),
        "amp": t.number("An oscillation's amplitude", Span(-10, 10, "m"), 0.02),
        "clip": t.string("The name of a model's clip. Without it, all play."),
        "trigger": t.choice("With step, it waits for an action", ("always", "step"), "always"),
    },
    {
        "spin": _MOTION,
        "oscillate": _MOTION,
        "clip": {
            "speed": t.number("How fast it plays", SPEED, 1),
            "loop": t.boolean("False stays at the clip's end", True),
        },
    },
)
_HINGE: Keys = {
    "axis": t.direction("What it turns about, in the object's frame", "y"),
    "limits": t.numbers("[lowest, highest], which include 0", ANGLE, 2),
    "torque": t.told(
        "Its resistance: one number, or a list spread over the travel (N m)",
        t.either(t.ranged(_TORQUE), t.listed(t.ranged(_TORQUE))),
        0.5,
    ),
    "latch": t.group(
        "It seats here, and never turns again",
        {
            "angle": t.number("Where, if not at the end of the travel", ANGLE),
            "tolerance": t.number("How near it must come", TOLERANCE, 0.05),
        },
    ),
}


def _joint(travel: Span, force: str, inertia: str) -> Keys:
    motor = {
        "effort!": t.number("The most that it gives", Span(1e-6, 1e5, force)),
        "rate!": t.number("Its top speed", Span(1e-6, 100, f"{travel.unit}/s")),
        "target": t.number("Where it drives to", travel, 0),
        "inertia": t.number("Its rotor's, as the joint feels it", Span(0, 1000, inertia), 0),
    }
    return {
        "limits": t.numbers("[lowest, highest], which include 0", travel, 2),
        "friction": t.number("What resists any movement", Span(0, 1e5, force), 0),
        "motor": t.group("What drives it", motor),
    }


_JOINT = t.kinds(
    "type",
    {
        "type!": t.choice("Whether it turns or slides", ("hinge", "slider")),
        "parent": t.name("The object that it hangs on, if not the world"),
        "axis": t.direction("In the object's frame", "y"),
        "follows": t.name("A joint on the same parent, whose value it shares"),
    },
    {"hinge": _joint(ANGLE, "N m", "kg m^2"), "slider": _joint(POSITION, "N", "kg")},
)
_BODY: Keys = {
    "mass": t.number("Without it, one that a hand can lift", limits.MASS),
    "centreOfMass": t.position("In the object's frame, if not its shapes' own"),
    "inertia": t.told(
        "[xx, yy, zz] or [xx, yy, zz, xy, xz, yz], about the centre of mass (kg m^2)",
        t.either(t.row(_MOMENT, 3), t.row(_MOMENT, 6)),
    ),
    "friction": t.number("Its coefficient of friction", Span(0, 10), 0.6),
    "restitution": t.number("How much it bounces", SHARE, 0.15),
    "rollingResistance": t.number("How soon it stops rolling", SHARE, 0.06),
    "dynamic": t.boolean("It falls and collides from the start", False),
    "velocity": t.numbers("How a dynamic object starts", Span(-200, 200, "m/s"), 3, (0, 0, 0)),
    "spin": t.numbers("How a dynamic object starts", Span(-200, 200, "rad/s"), 3, (0, 0, 0)),
    "joint": t.told("Ties it to a parent, for gravity, contacts and a motor to move", _JOINT),
}
_GAUGE: Keys = {
    "line!": t.name("The pressure line that it reads"),
    "radius": t.number("Of the dial", Span(0.005, 2, "m"), 0.06),
    "range": t.numbers("[lowest, highest]", _READING, 2, (0, 12)),
    "bands": t.records(
        "Coloured arcs of the scale",
        {
            "from": t.number("Where it starts", _READING),
            "to": t.number("Where it ends", _READING),
            "color!": t.color("Its colour"),
        },
    ),
}
_MARKING: Keys = {
    "text!": t.text("The words. {trainee} stands for the trainee's name."),
    "position": t.position("Their centre, in the object's frame", (0, 0, 0)),
    "rotation": t.rotation("They face their +Z"),
    "height": t.number("The font's size", Span(0.001, 2, "m"), 0.02),
    "width": t.number("Longer text wraps", Span(0.002, 20, "m"), 0.3),
    "color": t.color("Of the ink"),
}
_VESSEL: Keys = {
    "radius!": t.number("Of the bore", Span(0.003, 0.25, "m")),
    "bottom!": t.number("The y at which the bore starts", _PLACE),
    "mouth!": t.number("The y at which the bore opens", _PLACE),
    "lid": t.name("The object that closes it"),
    "seat": t.numbers("Where the lid sits, in the vessel's frame", _PLACE, 3),
    "seal": t.group(
        "What it takes to seal",
        {
            "distance": t.number("How near its seat the lid comes", Span(0.0001, 0.5, "m"), 0.02),
            "angle": t.number("How near the axis the lid comes", TOLERANCE, 0.5),
            "force": t.number("How hard the two press together", Span(0, 10_000, "N"), 0),
        },
    ),
}
_HOLDERS: Keys = {
    "tray": t.group(
        "A hollow that catches liquid",
        {
            "size!": t.numbers("[width, depth, length]", Span(0.002, 10, "m"), 3),
            "floor": t.position("The middle of its bottom, in the object's frame"),
        },
    ),
    "regolith": t.group(
        "A bed of soil, whose surface is at the object's position",
        {
            "size!": t.numbers("[width, depth, length]", Span(0.01, 2, "m"), 3),
            "density": t.number("Of the soil", Span(10, 20_000, "kg/m^3"), 1500),
            "pickup": t.number("The share of a cut that enters the vessel", SHARE, 0.8),
        },
    ),
    "vessel": t.group("A bore along its Y that scoops soil", _VESSEL),
}
_GRAB: Keys = {
    "reach": t.number("How far a grab is cast", Span(0, 10, "m"), 0.4),
    "radius": t.number("Of the sphere that is cast", Span(0.001, 0.5, "m"), 0.03),
    "maxForce": t.number("Of each hand", Span(0.1, 2000, "N"), 25),
}

MARKINGS = t.records("Words on it", _MARKING)
OBJECT: Keys = {
    "id!": t.name("Unique among objects, zones, panels, buttons, lines and leaks"),
    "label": t.text("What the trainee knows it as"),
    "primitive": t.told("Its shape", t.ref("part")),
    "parts": t.told("Its shapes, groups and assemblies", t.ref("parts")),
    "asset": t.name("The model that it is, or is a part of"),
    "node": t.string("The name or objectId of its node in that model"),
    "solid": t.boolean("Whether its part of a model collides. Without it, as its asset says."),
    "position": t.position("Its centre. Without it, its home's or its node's"),
    "rotation": t.rotation(),
    "grabbable": t.boolean("It can be carried, as a tool can unless this is false"),
    "tool": t.boolean("Using it where another tool is needed is an error", False),
    "home": t.name("The snap zone where it belongs"),
    "snapTo": t.names("The snap zones that take it", limits.MOST_ZONES),
    "pokeable": t.boolean("It can be pressed, as a goal's target always can", False),
    "state": t.switch("A toggle's first state", False),
    "inspectable": t.boolean("It has no effect: any object can be inspected"),
    "animation": t.told("A spin, an oscillation or a model's clip", _ANIMATION),
    "grab": t.group("How it is taken hold of", _GRAB),
    "hinge": t.group("Hands turn it about its position", _HINGE),
    "gauge": t.group("A dial for a pressure line, which faces its +Z", _GAUGE),
    "markings": MARKINGS,
    **_BODY,
    **_HOLDERS,
    "components": COMPONENTS,
    "scenery": t.boolean("It sizes neither the bench nor the room"),
}
