"""Packs as the schema's own reference has them, with none of our extensions."""

import math

import pytest
from trimesh.transformations import quaternion_from_euler

from drillbay.formats.pack import Action, Goal, Question
from drillbay.formats.scene import MotionSpec, Text
from tests.support.packs import errors, load, thing

PANEL = {
    "id": "desk",
    "buttons": [{"id": "go", "kind": "button"}, {"id": "run", "kind": "toggle", "state": True}],
}
QUESTION = {"question": "Which?", "options": ["This", "That"], "answer": 1}


def by_id(loaded):
    return {spec.id: spec for spec in loaded.pack.scene.objects}


def test_a_pack_with_every_standard_field_loads_without_a_warning():
    both = {"en": "Words", "ar": "كلمات"}
    look = {"color": "#9aa4b4", "metal": 0.8, "rough": 0.3, "emissive": "#000"}
    motion = {"axis": "z", "speed": 6, "dir": [2, 0, 0], "amp": 0.03, "clip": "Open"}
    loaded = load(
        title=both,
        summary=both,
        type="AR",
        aircraft="generic",
        version="2",
        durationMin=10,
        tags=["fuel"],
        assets=[],
        objects=[
            {"id": "lamp", "tool": True, "grabbable": True, "home": "tray", "label": both}
            | {
                "primitive": {"type": "capsule", "size": [0.02, 0.1], "emissiveIntensity": 1} | look
            },
            thing("shaft", animation={"type": "spin", "trigger": "step"} | motion),
            thing("piston", inspectable=True, animation={"type": "oscillate"} | motion),
        ],
        zones=[
            {"id": "tray", "kind": "snap", "position": [0.3, 0, 0], "accepts": ["lamp"]},
            {"id": "hot", "kind": "safety", "position": [0, 0.1, 0], "radius": 0.1, "label": both},
        ],
        panels=[PANEL],
        steps=[
            {"id": "a", "goal": {"type": "poke", "target": "go"}, "timeTargetSec": 20, "points": 4}
            | {"highlight": ["desk", "go", "tray", "lamp"], "hint": both, "instruction": both},
            {"id": "b", "goal": {"type": "grab", "target": "lamp"}, "tool": "lamp"},
            {"id": "c", "goal": {"type": "inspect", "target": "piston", "seconds": 3}},
            {"id": "d", "goal": {"type": "place", "target": "lamp", "zone": "tray"}},
            {"id": "e", "goal": {"type": "toggle", "target": "run", "state": False}}
            | {"onComplete": [{"action": "animate", "target": "shaft", "state": "on"}]},
            {"id": "f", "goal": {"type": "quiz"}},
        ],
        quiz=[{"id": "a", "points": 5} | QUESTION],
    )
    pack, objects = loaded.pack, by_id(loaded)
    assert loaded.warnings == ()
    assert [step.goal for step in pack.steps] == [
        Goal("poke", "go"),
        Goal("grab", "lamp"),
        Goal("inspect", "piston", seconds=3),
        Goal("place", "lamp", "tray"),
        Goal("toggle", "run", state=False),
        Goal("quiz"),
    ]
    first = pack.steps[0]
    assert (first.time_target, first.points, first.hint) == (20, 4, Text("Words", "كلمات"))
    assert first.highlight == ("desk", "go", "tray", "lamp")
    assert (pack.steps[1].tool, pack.steps[4].on_complete) == (
        "lamp",
        (Action("animate", "shaft", "on"),),
    )
    assert pack.quiz == (Question("a", Text("Which?"), (Text("This"), Text("That")), 1, 5),)
    assert objects["shaft"].motion == MotionSpec("spin", (0, 0, 1), 6, 0.03, running=False)
    assert objects["piston"].motion == MotionSpec("oscillate", (1, 0, 0), 6, 0.03, running=True)
    assert [button.on for button in pack.scene.panels[0].buttons] == [False, True]
    assert [zone.show_label for zone in pack.scene.zones] == [False, True]


def test_a_step_with_only_a_goal_still_tells_the_trainee_what_to_do():
    cap = thing("cap", grabbable=True, label={"en": "the cap", "ar": "الغطاء"})
    goal = {"type": "place", "target": "cap", "zone": "tray"}
    [step] = load(objects=[cap], zones=[{"id": "tray"}], goal=goal).pack.steps
    assert (step.id, step.title.en) == ("step-1", "Step 1")
    assert step.instruction == Text("Put the cap in tray.", "ضع الغطاء في tray.")


def test_rotation_is_intrinsic_xyz_euler_angles():
    w, x, y, z = quaternion_from_euler(0.3, -1.1, 2.0, "rxyz")
    spec = by_id(load(objects=[thing("a", rotation=[0.3, -1.1, 2.0])]))["a"]
    assert spec.orientation == pytest.approx((x, y, z, w))


@pytest.mark.parametrize("color", ["#f80", "#FF8800", " #ff8800 "])
def test_a_hex_colour_has_a_short_and_a_long_form(color):
    spec = by_id(load(objects=[thing("a", primitive={"color": color})]))["a"]
    assert spec.shapes[0].material.color == (1, 136 / 255, 0)


def test_a_colour_may_be_a_css_name():
    spec = by_id(load(objects=[thing("a", primitive={"color": "SteelBlue"})]))["a"]
    assert spec.shapes[0].material.color == (70 / 255, 130 / 255, 180 / 255)


def test_an_object_with_no_position_starts_in_its_home():
    home = {"id": "slot", "position": [0.1, 0.2, 0.3], "rotation": [math.pi, 0, 0]}
    placed = thing("b", tool=True, home="slot", position=[0, 0, 0], rotation=[0, 0, 0])
    objects = by_id(load(objects=[thing("a", tool=True, home="slot"), placed], zones=[home]))
    assert objects["a"].position == (0.1, 0.2, 0.3)
    assert objects["a"].orientation == pytest.approx((1, 0, 0, 0))
    assert (objects["b"].position, objects["b"].orientation) == ((0, 0, 0), (0, 0, 0, 1))


def test_a_tool_can_be_grabbed_unless_it_says_not():
    objects = by_id(load(objects=[thing("a", tool=True), thing("b", tool=True, grabbable=False)]))
    assert (objects["a"].grab.max_force, objects["b"].grab) == (25, None)


def test_a_part_snaps_to_its_list_its_home_the_zones_that_list_it_and_the_open_ones():
    zones = [
        {"id": "open"},
        {"id": "closed", "accepts": []},
        {"id": "home", "accepts": []},
        {"id": "listing", "accepts": ["picky", "easy"]},
        {"id": "hot", "kind": "safety"},
    ]
    objects = [
        thing("picky", grabbable=True, snapTo=["closed"], home="home"),
        thing("easy", grabbable=True),
        thing("fixed"),
    ]
    loaded = by_id(load(objects=objects, zones=zones))
    assert loaded["picky"].snaps_to == ("closed", "home", "listing")
    assert loaded["easy"].snaps_to == ("open", "listing")
    assert loaded["fixed"].snaps_to == ()


def test_a_goal_makes_its_object_pokeable_and_any_toggle_goal_makes_it_a_toggle():
    goals = [("toggle", "b"), ("poke", "a"), ("poke", "b")]
    loaded = load(
        objects=[thing("a", state=True), thing("b", state="on"), thing("c", pokeable=True)],
        steps=[{"goal": {"type": kind, "target": target}} for kind, target in goals],
    )
    assert [(spec.button, spec.on) for spec in loaded.pack.scene.objects[:3]] == [
        ("button", False),
        ("toggle", True),
        ("button", False),
    ]


@pytest.mark.parametrize("count", [1, 2, 3, 5, 12, 48])
@pytest.mark.parametrize(("width", "height"), [(0.3, 0.19), (0.6, 0.08), (0.1, 0.6), (0.02, 0.02)])
def test_buttons_lie_apart_below_the_title_and_in_reading_order(count, width, height):
    buttons = [{"id": f"b{number}"} for number in range(count)]
    panel = {"id": "p", "width": width, "height": height, "buttons": buttons}
    laid = load(panels=[panel]).pack.scene.panels[0].buttons
    under_title = height / 2 - min(0.22 * height, 0.05)
    for index, button in enumerate(laid):
        (x, y), (wide, tall) = button.centre, button.size
        assert min(wide, tall) > 0
        assert abs(x) + wide / 2 < width / 2
        assert -height / 2 < y - tall / 2 < y + tall / 2 < under_title
        for later in laid[index + 1 :]:
            assert y - later.centre[1] > tall or (
                later.centre[1] == y and later.centre[0] - x > wide
            )


BENCH = {
    "objects": [thing("cap", grabbable=True), thing("pump")],
    "zones": [{"id": "slot", "accepts": []}, {"id": "hot", "kind": "safety"}],
    "panels": [PANEL],
}


@pytest.mark.parametrize(
    ("goal", "key", "cause"),
    [
        ({"type": "place", "target": "cap", "zone": "slot"}, "zone", 'does not take "cap"'),
        ({"type": "place", "target": "cap", "zone": "hot"}, "zone", "is a safety zone"),
        ({"type": "place", "target": "cap"}, "zone", "missing"),
        ({"type": "place", "target": "pump", "zone": "slot"}, "target", "cannot be picked up"),
        ({"type": "grab", "target": "pump"}, "target", "cannot be picked up"),
        ({"type": "grab", "target": "slot"}, "target", "that is the id of the zone"),
        ({"type": "poke", "target": "goo"}, "target", 'Did you mean "go"?'),
        ({"type": "toggle", "target": "go"}, "target", "springs back"),
        ({"type": "toggle", "target": "run", "state": 1}, "state", "expected true or false"),
        ({"type": "inspect", "target": "pump", "seconds": -1}, "seconds", "out of range"),
        ({"type": "grasp", "target": "cap"}, "type", 'Did you mean "grab"?'),
        ({"type": "rotate", "target": "pump"}, "target", "cannot turn"),
        ({"type": "verify", "target": "go"}, "line", "missing"),
    ],
)
def test_a_goal_that_cannot_be_met_is_one_error_at_its_field(goal, key, cause):
    [error] = errors(goal=goal, **BENCH)
    assert error.where.endswith(f": steps[0].goal.{key}")
    assert cause in error.message


@pytest.mark.parametrize(
    ("fields", "path", "cause"),
    [
        ({"steps": []}, "steps", "at least one step"),
        ({"steps": [{}]}, "steps[0].goal", "missing"),
        ({"steps": [None]}, "steps[0]", "missing"),
        ({"quiz": []}, "steps[0].goal", "nothing to ask"),
        ({"quiz": [QUESTION | {"answer": 2}]}, "quiz[0].answer", "from 0 to 1"),
        ({"quiz": [QUESTION | {"answer": 0.5}]}, "quiz[0].answer", "whole number"),
        ({"quiz": [QUESTION | {"options": []}]}, "quiz[0].options", "nothing to choose"),
        ({"quiz": [QUESTION | {"id": "q"}] * 2}, "quiz[1].id", "duplicate id"),
        ({"objects": [thing("go")], "panels": [PANEL]}, "panels[0].buttons[0].id", "duplicate"),
        ({"objects": [thing("@bench")]}, "objects[0].id", "the runtime's own"),
        ({"objects": [thing(None)]}, "objects[0].id", "missing"),
        ({"objects": {"a": 1}}, "objects", "expected a list"),
        ({"objects": [thing("a", home="nowhere")]}, "objects[0].home", 'no zone "nowhere"'),
        ({"objects": [thing("a", position=[0, 1])]}, "objects[0].position", "[x, y, z]"),
        ({"objects": [thing("a", position=[0, 1e9, 0])]}, "objects[0].position[1]", "range"),
        ({"objects": [thing("a", mass=True)]}, "objects[0].mass", "expected a number"),
        ({"objects": [thing("a", primitive={"size": [1, 0, 1]})]}, "size[1]", "out of range"),
        ({"objects": [thing("a", primitive={"color": "gren"})]}, "color", 'mean "green"?'),
        ({"objects": [thing("a", primitive={"type": "cone", "size": [1]})]}, "type", "not known"),
        ({"objects": [thing("a", animation={"type": "spin", "axis": [0] * 3})]}, "axis", "zero"),
        ({"zones": [{"id": "z", "accepts": ["ghost"]}]}, "zones[0].accepts[0]", "no object"),
        ({"title": "half \ud83d"}, "title", "U+D83D"),
        ({"id": "../up"}, "id", "letters, digits and hyphens"),
        ({"assets": [{"id": "m", "src": "m.glb"}]}, "assets[0].src", "not among the files"),
        ({"objects": [{"id": "a", "asset": "m", "node": "N"}]}, "asset", 'no asset "m"'),
        ({"objects": [thing("a", animation={"type": "clip"})]}, "animation", "only a model has"),
    ],
)
def test_a_bad_field_is_one_error_at_its_place(fields, path, cause):
    [error] = errors(**fields)
    assert error.where.endswith(path)
    assert cause in error.message


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"objects": [thing("a", grabable=True)]}, 'Did you mean "grabbable"?'),
        ({"title": {"en": "Pump", "fr": "Pompe"}}, 'unknown key "fr"'),
        ({"objects": [thing("a", rotation=[0, 90, 0])]}, "looks like degrees"),
        ({"objects": [{"id": "a"}]}, "5 cm cube"),
        ({"objects": [thing("a", snapTo=["z"])], "zones": [{"id": "z"}]}, "no effect"),
        ({"objects": [thing("a")], "zones": [{"id": "z", "accepts": ["a"]}]}, "can never snap"),
        (
            {"panels": [PANEL], "goal": {"type": "poke", "target": "go"}, "quiz": [QUESTION]},
            "asked",
        ),
    ],
)
def test_a_likely_slip_is_a_warning_and_the_pack_still_loads(fields, cause):
    [warning] = load(**fields).warnings
    assert warning.severity == "warning"
    assert cause in warning.message


def test_too_many_objects_are_refused_before_they_are_read():
    [error] = errors(objects=[{}] * 5001)
    assert "limit is 5,000" in error.message
