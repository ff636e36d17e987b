"""What schema 1 gains here: parts, hinges, lines, gauges and further goals and actions."""

import math
import re
from pathlib import Path

import numpy as np
import pytest

from drillbay.formats.loading import load_pack
from drillbay.formats.pack import Action, Goal, Preparation, Scoring
from drillbay.formats.problems import FileProblems
from drillbay.formats.scene import (
    GaugeBand,
    GaugeSpec,
    GrabSpec,
    HingeSpec,
    LineSpec,
    Marking,
    Text,
    ZoneSpec,
)
from drillbay.formats.schema1.names import RUNTIME_EVENTS
from drillbay.kernels.rotation import UPRIGHT, rotate
from tests.support.packs import errors, load, thing

SAMPLE = Path(__file__).parent / "files" / "schema-1.json"
SQUARE = [[0, 0], [1, 0], [1, 1], [0, 1]]


def made_of(*parts, **fields):
    return {"objects": [{"id": "a", "parts": list(parts)}], **fields}


def shapes(*parts, **fields):
    return load(**made_of(*parts, **fields)).pack.scene.objects[0].shapes


def positions(shapes):
    return np.array([shape.position for shape in shapes])


def test_the_frozen_sample_keeps_the_meaning_of_its_scene():
    loaded = load_pack(str(SAMPLE))
    scene = loaded.pack.scene
    objects = {spec.id: spec for spec in scene.objects if not spec.supplied}
    lever, pin = objects["lever"], objects["pin"]
    assert (loaded.warnings, scene.lighting) == ((), 0.8)
    assert [len(spec.shapes) for spec in objects.values()] == [10, 1, 1, 1, 3, 3, 3]
    assert scene.lines == (LineSpec("air", "lever", 8, 0.25, "vent", 0.2, 2),)
    assert lever.hinge == HingeSpec((0, -1, 0), (0, 1.5), (2, 1, 3), 1.5, 0.04)
    assert (lever.grab, lever.mass) == (GrabSpec(0.3, 0.02, 30), 0.4)
    assert objects["vent"].hinge == HingeSpec((0, 0, 1), (0, 1.2), (0.4,))
    assert objects["vent"].grab == GrabSpec(0.4, 0.03, 25)
    bands = GaugeBand(0, 0.2, (0, 128 / 255, 0)), GaugeBand(0.2, 10, (1, 0, 0))
    assert objects["dial"].gauge == GaugeSpec("air", 0.05, (0, 10), bands)
    assert objects["receiver"].markings == (
        Marking(Text("AIR", "هواء"), (0, 0.09, 0.041), UPRIGHT, 0.015, 0.06, (1, 1, 1)),
    )
    assert (pin.position, pin.snaps_to) == ((0.1, 0.02, 0.25), ("holder", "keeper"))
    assert [(shape.kind, shape.solid, shape.when, len(shape.holes)) for shape in pin.shapes] == [
        ("prism", True, "always", 1),
        ("tube", False, "snapped", 0),
        ("sphere", False, "snapped", 0),
    ]
    holder, keeper, exhaust = scene.zones
    assert (holder.show_label, holder.label_height, holder.orientation) == (True, 0.08, None)
    assert keeper == ZoneSpec(
        *("keeper", "snap", (-0.1, 0.12, 0.05), 0.03),
        orientation=UPRIGHT,
        tolerance=0.2,
        axis=(0, 1, 0),
        bands=(0.12, 0.06),
        hold=True,
        locks=True,
        cue="spring",
    )
    assert not exhaust.visible


def test_the_frozen_sample_keeps_the_meaning_of_its_steps():
    pack = load_pack(str(SAMPLE)).pack
    assert (pack.strict, pack.completion_event) == (True, "RECEIVER_SAFE")
    assert pack.scoring == Scoring(80, (30, 5, 10, 15, 30, 10))
    assert [step.goal for step in pack.steps[1:5]] == [
        Goal("rotate", "lever", angle=1.5, tolerance=0.04),
        Goal("place", "pin", "keeper"),
        Goal("bleed", "vent", line="air", below=1),
        Goal("verify", "proven", line="air", below=0.2),
    ]
    assert pack.steps[4].prepare == Preparation(
        Goal("bleed", "vent", line="air", below=0.2),
        Text("Let it empty."),
        Text("It was not empty."),
    )
    assert [action for step in pack.steps for action in step.on_complete] == [
        Action("animate", "fan", "off"),
        Action("setState", "pin", "FITTED"),
        Action("emit", event="pinned"),
        Action("say", text=Text("It is empty.")),
        Action("sound", "vent", cue="hiss"),
    ]


def test_a_ring_turns_its_copies_evenly_about_the_centre():
    repeat = {"count": 6, "axis": [0, 0, 5], "centre": [1, 2, 0]}
    ring = shapes({"position": [1.5, 2, 0.25], "repeat": repeat})
    outward = np.array(
        [(math.cos(n * math.pi / 3), math.sin(n * math.pi / 3), 0) for n in range(6)]
    )
    assert positions(ring) == pytest.approx((1, 2, 0.25) + 0.5 * outward)
    assert np.array([rotate(each.orientation, (1, 0, 0)) for each in ring]) == pytest.approx(
        outward
    )


def test_a_row_steps_in_its_parents_frame_and_not_its_own():
    row = shapes({"rotation": [0, 1, 0], "repeat": {"count": 3, "step": [0.1, 0, 0]}})
    assert positions(row) == pytest.approx(np.array([(0, 0, 0), (0.1, 0, 0), (0.2, 0, 0)]))


def test_a_group_or_an_assembly_carries_its_parts_with_it():
    inner = [{"position": [0.1, 0, 0], "repeat": {"count": 2, "axis": "y"}}]
    place = {"position": [0, 1, 0], "rotation": [0, 0, math.pi / 2]}
    grouped = shapes(place | {"parts": inner})
    assert positions(grouped) == pytest.approx(np.array([(0, 1.1, 0), (0, 0.9, 0)]))
    assemblies = {"outer": [{"use": "pair"}], "pair": inner}
    assert shapes(place | {"use": "outer"}, assemblies=assemblies) == grouped


def doubling(levels):
    return {f"n{level}": [{"use": f"n{level + 1}"}] * 10 for level in range(levels)}


ROW = {"count": 1000, "step": [0.001, 0, 0]}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (made_of({"use": "bolts"}, assemblies={"bolt": [{}]}), 'Did you mean "bolt"?'),
        (made_of({}, assemblies={"a": [{"use": "b"}], "b": [{"use": "a"}]}), '"a" uses "b" uses'),
        (
            made_of({"use": "n0"}, assemblies=doubling(12) | {"n12": [{}]}),
            "1,000,000,000,000 parts",
        ),
        (made_of({}, assemblies=doubling(500)), "nest deeper"),
        (made_of({"repeat": ROW, "parts": [{"repeat": ROW}]}), "1,000,000 parts"),
        ({"objects": [thing(f"o{n}", parts=[{"repeat": ROW}]) for n in range(50)]}, "50,000 parts"),
        (made_of({"repeat": {"count": 3, "step": [60, 0, 0]}}), "ends up 120 m from it"),
        (made_of({"repeat": {"count": 3}}), 'either "axis"'),
        (made_of({"type": "box", "parts": [{}]}), "only one of"),
        (made_of({"type": "cylinder", "sides": 2}), "at least 3 sides"),
        (made_of({"type": "cylinder", "size": [1, 1, 1]}), "expected [radius, height]"),
        (made_of({"type": "lathe"}), "missing"),
        (made_of({"type": "lathe", "points": [[-1, 0], [1, 1]]}), "radius cannot be -1"),
        (made_of({"type": "lathe", "points": [[0, 0], [0, 1]]}), "turns into nothing"),
        (made_of({"type": "prism", "points": [[0, 0], [1, 1], [2, 2]]}), "enclose nothing"),
        (made_of({"type": "tube", "points": [[0, 0, 0], [0, 0, 0]]}), "too few points"),
    ],
)
def test_parts_that_cannot_be_built_are_one_error(fields, cause):
    [error] = errors(**fields)
    assert cause in error.message


@pytest.mark.parametrize(
    ("prism", "cause"),
    [
        ({"points": [[0, 0], [1, 1], [1, 0], [0, 1]]}, "crosses itself"),
        ({"points": SQUARE, "holes": [[[2, 0], [3, 0], [3, 1]]]}, "not inside"),
        ({"points": SQUARE, "holes": [[[0.5, 0.4], [3, 0.4], [3, 0.6]]]}, "not inside"),
    ],
)
def test_an_outline_that_would_be_drawn_wrongly_is_a_warning(prism, cause):
    [warning] = load(**made_of({"type": "prism"} | prism)).warnings
    assert cause in warning.message


def test_an_angle_rounded_past_a_limit_is_that_limit():
    hinge = {"limits": [0, math.pi / 2], "latch": {"angle": 1.5708}}
    pack = load(objects=[thing("a", hinge=hinge)], goal={"type": "rotate", "target": "a"}).pack
    assert pack.scene.objects[0].hinge.latch_angle == pack.steps[0].goal.angle == math.pi / 2


def test_a_rotate_goal_without_a_latch_is_the_end_of_the_travel():
    hinged = [thing("a", hinge={"limits": [-2, 0]})]
    [step] = load(objects=hinged, goal={"type": "rotate", "target": "a"}).pack.steps
    assert (step.goal.angle, step.goal.tolerance) == (-2, 0.05)


@pytest.mark.parametrize(
    ("override", "cause"),
    [
        ("objects.vent.hinge.limits=[0.2, 1]", "starts at angle 0"),
        ("objects.lever.hinge.limits.0=-1", "turns up from 0"),
        ("objects.lever.hinge.latch.angle=2", "cannot reach 2"),
        ("objects.lever.hinge.latch.angle=0.03", "latch where it starts"),
        ("objects.lever.hinge.torque=[1, -1]", "out of range"),
        ("objects.lever.grabbable=true", "stays in its place"),
        ("objects.lever.animation.type=spin", "only hands turn"),
        ('objects.lever={"id": "lever", "hinge": {}, "markings": []}', "nothing to take hold of"),
        ("objects.pin.snapTo=exhaust", "is a safety zone"),
        ("objects.dial.gauge.line=water", 'no line "water"'),
        ("objects.dial.gauge.range=[5, 5]", "must read upward"),
        ("objects.dial.gauge.bands.0.to=0", "band is empty"),
        ("zones.keeper.bands=[0.05, 0.1]", "outer band comes first"),
        ("lines.air.valve=dial", "cannot turn"),
        ("lines.air.bleed=lever", "both isolate and bleed"),
        ("lines.air.bleed=null", "has no bleed valve"),
        (f"lines.air.bleedTo={8 * math.exp(-0.25 * 1.5) + 1e-6}", "nothing to bleed down to"),
        ("steps.shut.goal.angle=3", "cannot reach 3"),
        ("steps.shut.tool=lever", "cannot be picked up"),
        ('steps.prove.prepare.goal={"type": "poke", "target": "proven"}', "a state that lasts"),
        ("steps.pin-it.onComplete.1.event=stepPassed", "the runtime's own events"),
        ("completionEvent=scenarioComplete", "the runtime's own events"),
        ("steps.prove.onComplete.1.cue=his", 'Did you mean "hiss"?'),
        ("steps.prove.onComplete.0.action=speak", "not known"),
    ],
)
def test_an_extension_that_cannot_work_is_an_error(override, cause):
    with pytest.raises(FileProblems, match=re.escape(cause)):
        load_pack(str(SAMPLE), [override])


@pytest.mark.parametrize("kind", ["poke", "inspect"])
def test_a_goal_on_words_with_no_shape_behind_them_is_an_error(kind):
    sign = {"id": "sign", "markings": [{"text": "Danger"}]}
    [error] = errors(objects=[sign], goal={"type": kind, "target": "sign"})
    assert "no shape to point at" in error.message


def test_a_rotate_goal_beyond_the_latch_is_an_error():
    hinged = [thing("a", hinge={"limits": [0, 3], "latch": {"angle": 1}})]
    [error] = errors(objects=hinged, goal={"type": "rotate", "target": "a", "angle": 2})
    assert "latches at 1 rad" in error.message


def test_a_pack_can_log_none_of_the_documented_events():
    page = (Path(__file__).parents[2] / "docs" / "results.md").read_text(encoding="utf-8")
    table = page.partition("| `type` |")[2].partition("\n\n")[0]
    cells = re.findall(r"^\| (`.*?`) \|", table, re.MULTILINE)
    documented = {name for cell in cells for name in re.findall(r"`(\w+)`", cell)}
    assert "stepPassed" in documented
    assert documented <= RUNTIME_EVENTS
