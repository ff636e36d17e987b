"""The type format, written well and badly."""

import pytest

import drillbay as db
from drillbay.formats.equipment.catalogue import builtin_types, parse_type

MOVES = {"transforms": {"true": {"position": [0, 1, 0]}}}
ROW = {"count": 3, "step": [0.1, 0, 0]}


def spot(key, kind="toggle", **fields):
    return {"key": key, "kind": kind, **fields}


def kind(*hotspots, **fields):
    return {"parts": [{}], "hotspots": list(hotspots), **fields}


def height(unit, part):
    return float(unit.meshes()[part][0].positions[:, 1].mean())


@pytest.mark.parametrize("name", builtin_types())
def test_a_built_in_type_has_no_warning(name):
    assert parse_type(builtin_types()[name].read_text("utf-8"), name)[1] == ()


def test_words_stand_for_the_two_states_everywhere(opened):
    door = spot(
        "door",
        default="closed",
        primitive={},
        stateBinding={"transforms": {"open": {"position": [0, 1, 0]}}},
        events={"open": "swung"},
        requires=[{"key": "power", "value": "off", "to": "open"}],
    )
    lamp = spot("lamp", "display", follows={"key": "door", "values": {"open": "AJAR"}})
    commands = {"safe": {"power": "off", "door": "open"}}
    unit, heard = (
        opened("a", kind(door, lamp, spot("power", "switch", default="on"), commands=commands)),
        [],
    )
    unit.subscribe(heard.append, "swung")
    unit.load_model()
    assert (unit.pick("door"), unit.command("safe")) == (False, True)
    assert unit.view_model() == {"door": True, "lamp": "AJAR", "power": False}
    assert (height(unit, "door"), len(heard)) == (pytest.approx(1.0), 1)


def test_a_rider_may_be_written_before_what_carries_it(opened):
    own = {"primitive": {}, "stateBinding": MOVES}
    chain = spot("c", ridesOn="b", **own), spot("b", ridesOn="a", **own), spot("a", **own)
    unit = opened("a", kind(*chain))
    unit.load_model()
    assert all(map(unit.pick, "abc"))
    assert height(unit, "c") == pytest.approx(3.0)


@pytest.mark.parametrize(
    ("written", "said"),
    [
        (kind(spot("a", follows="b"), spot("b", follows="a")), '"a" follows "b" follows "a"'),
        (kind(spot("a", follows="a")), "cannot follow itself"),
        (kind(spot("a", behind="b"), spot("b", behind="a")), r"\.behind: nobody could open"),
        (kind(spot("a", ridesOn="b"), spot("b", ridesOn="a")), "ride on itself"),
        (kind(*(spot(f"k{n}", ridesOn=f"k{n + 1}") for n in range(900)), spot("k900")), "than 8"),
        (kind(spot("a", states=["x", "y"], default="z")), r'\.default: "z" is no state'),
        (kind(spot("a", states=["x", "y"], sets="z")), r'\.sets: "z" is no state'),
        (kind(spot("a"), commands={"go": {"a": "half"}}), '"half" is no state'),
        (kind(spot("a", states=[1, "1"])), "listed twice"),
        (kind(spot("a", property="on"), spot("b", property="on")), 'stands for the key "a"'),
        (kind(spot("a", property="b"), spot("b")), 'stands for the key "b"'),
        (kind(spot("version", "display")), "of its own"),
        (kind(spot("a{n}")), 'has a "repeat"'),
        (kind(spot("a{n}", repeat=ROW), commands={"go": {"a{n}": True}}), 'has a "repeat"'),
        (kind(spot("a{i}", repeat=ROW)), "stands for nothing"),
        (kind(spot("a{n}", repeat=ROW | {"count": 1e9})), "out of range"),
        (kind(*[spot("a{n}", repeat=ROW | {"count": 999})] * 999), "limit of 1,000 hotspots"),
        (kind(spot("a{n}", repeat={"count": 999, "step": [9, 0, 0]})), "ends up 8982 m away"),
        (kind(spot("a{n}", repeat=ROW | {"count": 999}, parts=[{}] * 99)), "20,000 parts"),
        (kind(spot("a", pickEvent="stepPassed")), "runtime's own events"),
        (kind(spot("a", events={"true": "criticalFailure"})), "runtime's own events"),
        (kind(spot("a", "state", whole=True, pickEvent="e")), "no other part could be used"),
        (kind(spot("door"), snapshot={"keys": ["dor"]}), 'Did you mean "door"'),
    ],
    ids=lambda given: given if isinstance(given, str) else "",
)
def test_an_unsound_type_is_refused(opened, written, said):
    with pytest.raises(db.DrillbayError, match=said):
        opened("a", written)


@pytest.mark.parametrize(
    ("written", "said"),
    [
        (kind(spot("a", states=["x", "y"], stateBinding=MOVES)), '"true" is no state of "a"'),
        (kind(spot("power"), spot("Power ", "led")), 'nearly the key "power"'),
        (kind(spot("a", repeat=ROW)), "share one value"),
        (kind(spot("a", ridesOn="b"), spot("b", "state")), "moves nothing"),
    ],
    ids=["transform", "twin", "repeat", "carrier"],
)
def test_what_can_have_no_effect_is_a_warning(opened, written, said):
    with pytest.warns(UserWarning, match=said):
        opened("a", written)


def test_a_door_that_has_a_handle_outside_may_have_another_behind_it(opened):
    unit = opened("a", kind(spot("door", part="in", behind="door"), spot("door", part="out")))
    assert [unit.pick(part) for part in ("in", "out", "in")] == [False, True, True]


def test_the_parts_of_two_units_cannot_share_an_id():
    types = [kind(spot("k", part=part), id=id) for id, part in (("x", "b-c"), ("y", "c"))]
    units = [{"id": "a", "type": "x"}, {"id": "a-b", "type": "y"}]
    with pytest.raises(db.DrillbayError, match='"a-b-c" is also the id of a part of "a"'):
        db.load_pack({"customEquipmentTypes": types, "equipment": units})
