"""Layouts, produce scenarios and `drillbay grade`."""

import json
import math
import random
from pathlib import Path

import pytest

from drillbay.formats.facility.loading import load_layout
from tests.support.command_line import drillbay

FILES = Path(__file__).parent / "files"
SCENARIO, LAYOUT = FILES / "workshop.produce.json", FILES / "workshop.layout.json"
A, B, C = ({"equipmentType": name} for name in "abc")
HALL = {"id": "hall", "min": [-50, -50], "max": [50, 50]}


def at(id, x, z=0, y=0, **fields):
    """Its type is the first letter of its id."""
    return {"id": id, "type": id[0], "position": [x, y, z], **fields}


def cable(id, *xs, style="cable"):
    return {"id": id, "type": "connector", "style": style, "points": [[x, 0, 0] for x in xs]}


@pytest.fixture
def grade(tmp_path):
    def run(rules, equipment=(), decorations=(), step=(), **layout):
        built = {"schema": "facility-layout", "version": 1, "spaces": [HALL], **layout}
        built |= {"equipment": list(equipment), "decorations": list(decorations)}
        steps = [{"buildRules": rules, **dict(step)}]
        asked = {
            "schema": "facility",
            "scenarioType": "produce",
            "layout": "l.json",
            "steps": steps,
        }
        for name, content in (("l.json", built), ("s.json", asked)):
            (tmp_path / name).write_text(json.dumps(content, indent=1))
        return drillbay("grade", tmp_path / "s.json", tmp_path / "l.json", "--json")

    return run


@pytest.fixture
def judge(grade):
    def run(rule, equipment=(), decorations=()):
        [found] = grade([rule], equipment, decorations).json["steps"][0]["rules"]
        return found["passed"], found["failing"]

    return run


def test_the_first_released_files_open_whole_and_grade_as_worked_out():
    checked = drillbay("check", SCENARIO, LAYOUT, "--json")
    assert [(each["ok"], each["problems"]) for each in checked.json["files"]] == [(True, [])] * 2
    layout = load_layout(str(LAYOUT)).content
    assert [space.zone for space in layout.spaces] == ["zone-floor", "zone-store"]
    assert (layout.items[1].space, layout.doors[0].width, layout.spawn) == ("shop", 1.5, (5, 0, 5))

    ran = drillbay("grade", SCENARIO, LAYOUT, "--json")
    steps = ran.json["steps"]
    assert (ran.code, ran.json["passed"], ran.json["score"]) == (1, False, 66.7)
    assert [step["passed"] for step in steps] == [True, True, False]
    failed = {r["id"]: r["failing"] for step in steps for r in step["rules"] if not r["passed"]}
    assert failed == {"all-fed": ["far"], "watched": ["far"]}
    assert "far (4.472 m)" in steps[2]["rules"][2]["message"]  # 4 m by 2 m from the detector


@pytest.mark.parametrize(
    ("counts", "result"),
    [({"min": 2}, (True, [])), ({"min": 3}, (False, [])), ({"max": 1}, (False, ["a1", "a2"]))],
)
def test_a_count_names_the_items_only_where_there_are_too_many(judge, counts, result):
    rule = {"primitive": "item_count", "filter": A, **counts}
    assert judge(rule, [at("a1", 0), at("a2", 1), at("b", 2)]) == result


def test_a_filter_needs_every_one_of_its_parts(grade):
    spaces = [
        {"id": "w", "min": [-9, -9], "max": [0, 9]},
        {"id": "e", "min": [0, -9], "max": [9, 9]},
    ]
    equipment = [
        at("a1", -1, tags=["x"]),
        at("a2", 1, tags=["x"]),
        at("a3", 1),
        at("b", 1, tags=["x"]),
    ]
    signs = [at(id, 1, type="sign", signType=id) for id in ("exit", "fire")] + [at("a4", 1)]
    filters = [A | {"tag": "x", "space": "e"}, {"signType": "exit"}, {"decorationType": "a"}]
    rules = [{"primitive": "item_count", "filter": each, "max": 0} for each in filters]
    found = grade(rules, equipment, signs, spaces=spaces).json["steps"][0]["rules"]
    assert [each["failing"] for each in found] == [["a2"], ["exit"], ["a4"]]


@pytest.mark.parametrize("seed", range(6))
def test_distances_agree_with_measuring_every_pair(grade, seed):
    chance, limit = random.Random(seed), 2.5
    steps = [
        0.5 * number for number in range(-16, 17)
    ]  # so that some are on the limit, or together
    items = [at(f"{chance.choice('ab')}{n}", *chance.choices(steps, k=3)) for n in range(60)]
    items.append({**items[0], "id": f"{items[0]['id']}-twin"})

    def nearest(item, kinds):
        others = (o for o in items if o is not item and o["type"] in kinds)
        return min(math.dist(item["position"][::2], o["position"][::2]) for o in others)

    near = {"primitive": "spatial", "subject": A, "distance": limit}
    cases = [
        (near | {"target": B}, lambda item: nearest(item, "b") > limit),
        (near | {"target": {}, "mode": "none_within"}, lambda item: nearest(item, "ab") <= limit),
        (
            {"primitive": "coverage", "subject": A, "target": A, "radius": limit},
            lambda item: nearest(item, "a") > limit,
        ),
        (
            {"primitive": "spacing", "filter": A, "minDistance": limit},
            lambda item: nearest(item, "a") < limit,
        ),
    ]
    found = grade([rule for rule, _ in cases], items).json["steps"][0]["rules"]
    for each, (_, fails) in zip(found, cases, strict=True):
        assert each["failing"] == [i["id"] for i in items if i["type"] == "a" and fails(i)]


def test_rules_about_every_subject_pass_with_none_but_fail_with_no_target(judge):
    rule = {"primitive": "coverage", "subject": A, "target": B, "radius": 1}
    assert judge(rule, [at("b", 0)]) == (True, [])
    assert judge(rule, [at("a", 0)]) == (False, ["a"])
    assert judge({"primitive": "spacing", "filter": A, "minDistance": 9}, [at("a", 0)]) == (
        True,
        [],
    )


@pytest.mark.parametrize(
    ("connectors", "passed"),
    [
        ([cable("k", 0, 5, 10)], True),
        ([cable("k", 10, 5, 0)], True),
        ([cable("k", 0, 5), cable("l", 10, 5)], True),
        ([cable("k", 0.5, 5, 10)], True),
        ([cable("k", 0.51, 5, 10)], False),
        ([cable("k", 0, 10, 5)], False),
        ([cable("k", 0, 10)], False),
        ([cable("k", 0, 5), cable("l", 5, 10, style="pipe")], False),
        ([], False),
    ],
)
def test_a_sequence_needs_a_path_of_its_style_through_the_items_in_order(judge, connectors, passed):
    rule = {"primitive": "sequence", "items": [A, B, C], "style": "cable"}
    result = judge(rule, [at("a", 0), at("b", 5), at("c", 10)], connectors)
    assert result == (passed, [] if passed else ["c"])


def test_each_needs_a_path_to_every_end_and_a_second_feeder_carries_nothing_unless_fed(judge):
    rule = {"primitive": "sequence", "items": [A, B, C], "mode": "each"}
    equipment = [at("a", 0), at("b1", 5), at("c1", 10), at("b2", 20), at("c2", 25)]
    assert judge(rule, equipment, [cable("k", 0, 5, 10), cable("l", 20, 25)]) == (False, ["c2"])


def test_a_link_is_measured_in_three_dimensions_and_never_to_the_item_itself(judge):
    rule = {"primitive": "connectivity", "from": A, "to": B}
    assert judge(rule, [at("a1", 0), at("a2", 2, y=1), at("b", 5)], [cable("k", 0, 2, 5)]) == (
        False,
        ["a2"],
    )
    assert judge(rule | {"to": A}, [at("a1", 0)], [cable("k", 0, 0.1)]) == (False, ["a1"])
    assert judge(rule | {"to": A}, [at("a1", 0), at("a2", 5)], [cable("k", 0, 5)]) == (True, [])
    assert judge(rule, [at("b", 5)], [cable("k", 0, 5)]) == (False, [])


@pytest.mark.parametrize(
    ("step", "mandatory", "code"),
    [
        ({}, False, 1),
        ({"passMode": "at_least", "threshold": 2}, False, 0),
        ({"passMode": "at_least", "threshold": 3}, False, 1),
        ({"passMode": "at_least", "threshold": 2}, True, 1),
        ({"passMode": "weighted", "threshold": 0.3}, False, 0),
        ({"passMode": "weighted", "threshold": 0.31}, False, 1),
    ],
)
def test_each_pass_mode_has_its_threshold_and_a_mandatory_rule_overrides_it(
    grade, step, mandatory, code
):
    count = {"primitive": "item_count", "filter": A}
    rules = [count | {"min": 1, "weight": weight} for weight in (0.1, 0.2)]
    rules.append(count | {"min": 2, "weight": 0.7, "mandatory": mandatory})
    assert grade(rules, [at("a", 0)], step=step).code == code


COUNT = {"primitive": "item_count", "filter": A, "min": 1}


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"rules": [COUNT | {"filter": {"equipmenttype": "a"}}]}, 'Did you mean "equipmentType"?'),
        ({"rules": [COUNT | {"primitive": "count"}]}, "buildRules[0].primitive"),
        ({"rules": [COUNT | {"max": 0}]}, "no count could pass"),
        ({"rules": [{"primitive": "spacing", "filter": A}]}, "minDistance: missing"),
        ({"rules": []}, "at least one rule"),
        ({"step": {"passMode": "weighted", "threshold": 70}}, "from 0 to 1"),
        ({"equipment": [at("a", 0), at("a", 1)]}, 'duplicate id "a"'),
        ({"equipment": [at("a", 0, space="hal")]}, 'Did you mean "hall"?'),
        ({"decorations": [cable("k", 0)]}, "two or more points"),
        ({"doors": [{"between": ["hall", "hall"], "position": [0, 0]}]}, "two different spaces"),
        ({"spaces": [HALL | {"max": [-60, 50]}]}, "must be greater"),
        ({"version": 2}, 'reads "version": 1'),
        ({"schema": "facility"}, "this is a facility scenario. Give a layout"),
    ],
)
def test_an_unusable_file_is_refused_with_its_place_and_cause(grade, fields, said):
    ran = grade(**{"rules": [COUNT], **fields})
    assert ran.code == 2
    assert said in ran.json["error"]


def test_any_wrong_value_gives_a_grade_or_an_error_and_never_a_fault(tmp_path):
    def places(node):
        for key, value in node.items() if isinstance(node, dict) else enumerate(node):
            yield node, key
            yield from places(value) if isinstance(value, dict | list) else ()

    chance, codes = random.Random(7), set()
    odd = [None, True, -1, 0, 1e300, "", "shop", [], [[]], [1, 2], ["shop"], {}]
    for _ in range(200):
        files = [json.loads(p.read_text("utf-8").partition("\n")[2]) for p in (SCENARIO, LAYOUT)]
        node, key = chance.choice(list(places(chance.choice(files))))
        node[key] = chance.choice(odd)
        for name, content in zip(("s.json", "l.json"), files, strict=True):
            (tmp_path / name).write_text(json.dumps(content))
        codes.add(drillbay("grade", tmp_path / "s.json", tmp_path / "l.json").code)
    assert {1, 2} <= codes <= {0, 1, 2}


def test_a_build_is_walked_with_the_items_that_fail_its_rules_marked(tmp_path):
    pdus = [{"id": f"p{x}", "type": "pdu", "position": [x, 0, 0]} for x in (0, 1, 5)]
    built = tmp_path / "built.json"
    built.write_text(json.dumps({"schema": "facility-layout", "spaces": [HALL], "equipment": pdus}))
    apart = {"primitive": "spacing", "filter": {"equipmentType": "pdu"}, "minDistance": 2}
    asked = {"schema": "facility", "scenarioType": "produce", "layout": "datacenter"}
    rules, attempt = tmp_path / "rules.json", tmp_path / "a.attempt"
    rules.write_text(json.dumps(asked | {"steps": [{"buildRules": [apart]}]}))
    flags = ("--headless", "--seconds", 0.1, "--record", attempt, "--json")
    walked = drillbay("run", built, "--rules", rules, *flags).json
    assert walked["marked"] == ["p0", "p1"]
    assert walked["grade"]["steps"] == drillbay("grade", rules, built, "--json").json["steps"]
    built.unlink()
    assert drillbay("replay", attempt, "--verify", "--json").json["marked"] == ["p0", "p1"]


def test_walking_with_rules_needs_a_layout_and_a_produce_scenario():
    assert "Give a layout" in drillbay("run", "loto", "--rules", SCENARIO).err
    assert "Give a facility scenario" in drillbay("run", LAYOUT, "--rules", LAYOUT).err


@pytest.mark.parametrize(
    ("key", "name", "meant"),
    [
        ("equipmentType", "server_rak", "server_rack"),
        ("decorationType", "smoke-detector", "smoke_detector"),
        ("signType", "emergancy_exit", "emergency_exit"),
        ("equipmentType", "rack", "server_rack"),
        ("equipmentType", "rack_pdu", None),
        ("equipmentType", "server_rack", None),
    ],
)
def test_a_filter_that_looks_misspelt_is_warned_of(grade, key, name, meant):
    said = grade([{"primitive": "spacing", "filter": {key: name}, "minDistance": 1}]).err
    assert f'Did you mean "{meant}"?' in said if meant else "warning" not in said


@pytest.mark.parametrize(
    ("tag", "style", "meant"),
    [("Row-A", "cable", "row-a"), ("row-a", "cabel", "cable"), ("row-b", "fibre", None)],
)
def test_a_tag_or_a_style_that_looks_misspelt_is_warned_of(grade, tag, style, meant):
    rule = {"primitive": "connectivity", "from": {"tag": tag}, "to": {}, "style": style}
    said = grade([rule], [at("a", 0, type="pdu", tags=["row-a"])]).err
    assert f'Did you mean "{meant}"?' in said if meant else "warning" not in said


@pytest.mark.parametrize("order", [1, -1])
def test_an_item_in_a_room_within_a_room_is_in_the_inner_one(grade, order):
    spaces = [HALL, {"id": "kitchen", "min": [0, 0], "max": [4, 4]}][::order]
    rules = [
        {"primitive": "item_count", "filter": {"space": id}, "min": 1, "max": 1}
        for id in ("hall", "kitchen")
    ]
    assert grade(rules, [at("a", 2, 2), at("b", -2, 2)], spaces=spaces).json["passed"]


def test_a_type_under_the_other_kinds_key_is_warned_of(grade):
    rule = {"primitive": "item_count", "filter": {"equipmentType": "smoke_detector"}, "min": 1}
    assert 'Did you mean "decorationType" for the key?' in grade([rule]).err
