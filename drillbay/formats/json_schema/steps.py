"""Schema 1: steps, the quiz, leaks and a robot's sequence."""

from drillbay.formats.fields import Span
from drillbay.formats.json_schema import terms as t
from drillbay.formats.json_schema.equipment import EQUIPMENT, HEADING
from drillbay.formats.json_schema.objects import OBJECT
from drillbay.formats.json_schema.terms import Keys, Schema
from drillbay.formats.pack import SCORE_PARTS, Scoring
from drillbay.formats.schema1 import limits
from drillbay.formats.schema1.limits import POINTS, POSITION, SHARE
from drillbay.formats.schema1.zones import CUES

_ACTIONS: dict[str, Keys] = {
    "animate": {
        "target!": t.name("The animated object"),
        "state": t.switch("Whether it starts or stops", True),
    },
    "setState": {
        "target!": t.name("An object or a button"),
        "state!": t.name("The state that results give for it"),
    },
    "emit": {"event!": t.name("The name of the event to log")},
    "say": {"text!": t.text("The message to show")},
    "sound": {
        "target": t.name("What it comes from"),
        "cue": t.choice("The sound", CUES, "confirm"),
    },
}
_ACTION = t.kinds("action", {"action!": t.choice("What happens", _ACTIONS)}, _ACTIONS)
_STEP: Keys = {
    "id": t.name("Unique among the steps. Without it, step-N."),
    "goal!": t.told("What completes it", t.ref("goal")),
    "title": t.text("Its heading"),
    "instruction": t.text("What to do. Without it, a sentence made from the goal."),
    "hint": t.text("Shown on request, at a cost to the score"),
    "highlight": t.names("Objects, zones, panels or buttons to mark, beside the goal's own"),
    "tool": t.name("The tool to use. Grabbing another is an error."),
    "timeTargetSec": t.number("Taking longer costs score", Span(0, 86_400, "s")),
    "points": t.number("Its weight among the steps", POINTS, 10),
    "onComplete": t.told("What happens when it passes", t.listed(_ACTION)),
    "prepare": t.group(
        "What should be so first. The step prompts for it, and never waits for it.",
        {
            "goal!": t.told("A state that lasts, such as toggle or place", t.ref("goal")),
            "instruction": t.text("The prompt"),
            "violation": t.text("With it, passing unprepared is a safety violation"),
        },
    ),
}
_QUESTION: Keys = {
    "id": t.name("Unique among the questions. Without it, question-N."),
    "question!": t.text("What is asked"),
    "options!": t.told("The answers offered", t.listed(t.ref("text"), limits.MOST_OPTIONS, 1)),
    "answer!": t.integer("The right option, counted from 0", Span(0, limits.MOST_OPTIONS - 1)),
    "points": t.number("Its weight among the questions", POINTS, 1),
}
_LEAK: Keys = {
    "id!": t.name("Unique among objects, zones, panels, buttons, lines and leaks"),
    "at!": t.name("The fitting that leaks"),
    "dir": t.direction("The way that it points, in the pack's frame", "z"),
    "outlet": t.position("In the fitting's frame, if not on its side"),
    "flow": t.number("While it sprays", Span(0.01, 1000, "ml/s"), 5),
    "zone": t.name("The zone that the jet lands on"),
    "line": t.name("It sprays until this line is isolated"),
    "isolatedBy": t.name("It sprays until this step has passed"),
    "stoppedBy": t.name("The step after which it stops dripping"),
    "repairedBy": t.name("The step after which it is dry"),
    "engine": t.name("A toggle. While it is on, drops come twice as often."),
    "hazards": t.names("Safety zones that count only while it sprays", 8),
}
_FILM: Keys = {
    "centre": t.numbers("[x, z] of the map, if not round the leaks", POSITION, 2),
    "size": t.number("The side of the map", Span(0.1, 200, "m")),
    "cells": t.integer("Along each side", Span(8, 2048), 256),
    "slope": t.numbers("[x, z]: the floor's fall in a metre", Span(-0.5, 0.5), 2, (0.01, 0.01)),
    "evaporation": t.number("From the wet area", Span(0, 1000, "um/s"), 0.1),
}
_MOVE = Span(0.025, 60, "s")
_WAYPOINT: Keys = {
    "position": t.position("Of the vessel. Without it, the last waypoint's"),
    "rotation": t.rotation("Of the vessel. Without it, the last waypoint's"),
    "seconds": t.number("How long the move takes", _MOVE, 1),
}
_LEGS = {
    "approach": "take the vessel to the soil",
    "collect": "scoop",
    "seal": "press the vessel into its lid",
    "withdraw": "go to the start of the throw",
    "store": "put the vessel in the rack",
    "retreat": "move the open gripper away",
}
_THROW: Keys = {
    "apex": t.number("Above the release", Span(0.001, 10, "m"), 0.15),
    "range": t.number("Across, by the return to that height", Span(0, 10, "m"), 0.04),
    "direction": t.direction("Of the range", "x"),
    "tolerance": t.number("By which the apex and the range may differ", Span(1e-6, 1, "m"), 0.002),
    "stroke": t.number("From rest to the release", _MOVE, 0.25),
    "brake": t.number("In which the gripper stops", _MOVE, 0.125),
}
_CATCH: Keys = {
    "drop": t.number("Below the release, where the fingers close", Span(0.001, 10, "m"), 0.03),
    "match": t.number("The share of the vessel's velocity that they have", SHARE, 0.85),
    "brake": t.number("In which the gripper then stops", _MOVE, 0.25),
    "window": t.number("After which the catch is given up", Span(0.01, 10, "s"), 0.1),
    "maxSpeed": t.number("The most between finger and vessel", Span(0, 100, "m/s"), 0.4),
    "maxImpulse": t.number("The most that the vessel may take", Span(0, 100, "N s"), 0.05),
    "delay": t.number("A fault: how late the fingers close", Span(-10, 10, "s"), 0),
    "friction": t.number("A fault: the fingers' friction from the release on", Span(0, 10)),
}
_SEQUENCE: Keys = {
    "gripper!": t.name("The finger that has the motor"),
    "vessel!": t.name("The vessel, which starts between the fingers"),
    "patch!": t.name("The bed of regolith"),
    "sampleMass!": t.number("The least to collect", Span(1e-6, 100, "kg")),
    "rack!": t.name("The object that takes the vessel"),
    "retainers!": t.names("What presses on the vessel in the rack"),
    **{f"{leg}!": t.told(f"The moves that {job}", t.ref("leg")) for leg, job in _LEGS.items()},
    "clearance": t.number("What a path keeps from all else", Span(0, 1, "m"), 0.003),
    "throw": t.group("The throw", _THROW),
    "catch": t.group("The catch", _CATCH),
}
_WEIGHTS = {
    part: t.number(f"The weight of {part} in the score", POINTS, weight)
    for part, weight in zip(SCORE_PARTS, Scoring().weights, strict=True)
}

DEFINITIONS: dict[str, Schema] = {
    "object": t.record(OBJECT),
    "leg": t.listed(t.record(_WAYPOINT), fewest=1),
    "sources": t.table(t.either(t.ref("string"), t.ref("sources"))),
}
TOP: Keys = {
    **HEADING,
    "durationMin": t.number("How long it takes", Span(0, 10_000, "minutes")),
    "scoring": t.group(
        "How it is scored",
        {
            "pass": t.number("The least score that passes", Span(0, 100), 70),
            "weights": t.group("Of the six parts of the score", _WEIGHTS),
        },
    ),
    **EQUIPMENT,
    "setting": t.choice("Where it takes place", ("workshop", "moon"), "workshop"),
    "steps": t.told("Done in order", t.listed(t.record(_STEP), limits.MOST_STEPS, 1)),
    "quiz": t.records("Asked by a step whose goal is quiz", _QUESTION, limits.MOST_QUESTIONS),
    "strict": t.boolean("A later step's hinge or zone waits for that step", False),
    "completionEvent": t.name("An event that is logged when the last step passes"),
    "leaks": t.records("Fittings that leak", _LEAK),
    "film": t.group("The map of liquid on the floor", _FILM),
    "sequence": t.group("A robot that collects, seals, throws, catches and stores", _SEQUENCE),
    "sources": t.told("Where each physical parameter comes from, by its path", t.ref("sources")),
}
