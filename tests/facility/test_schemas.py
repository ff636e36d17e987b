"""The JSON Schemas of facility files, against the files and the readers, and the starter."""

import json
from functools import cache
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

from drillbay.formats import jsonc
from drillbay.formats.loading import load_pack
from drillbay.formats.problems import Report
from tests.support.command_line import drillbay
from tests.support.schema_places import Survey

CHECKOUT = Path(__file__).parents[2]
NAMES = ["facility", "facility-layout"]
ONLY_IN_A_VARIANT = {"base", "set"}
BOUND_BY_THE_FILE = (": target", "at_least: threshold")
ONLY_ONE = ": version"
ROOM = {"id": "a", "min": [0, 0], "max": [4, 4]}


def parsed(path):
    return jsonc.plain(jsonc.parse(path.read_text(encoding="utf-8"), Report(path.name)))


FILES = [
    path.relative_to(CHECKOUT).as_posix()
    for folder in ("packs", "assets/layouts", "drillbay/app/templates", "examples", "tests")
    for path in sorted((CHECKOUT / folder).rglob("*.json"))
    if b'"facility' in path.read_bytes() and parsed(path).get("schema") in NAMES
]


@cache
def published(name):
    return json.loads((CHECKOUT / "schemas" / f"{name}.schema.json").read_bytes())


def faults(document):
    validator = Draft7Validator(published(document["schema"]))
    return {error.json_path for error in validator.iter_errors(document)}


@pytest.mark.parametrize("name", NAMES)
def test_the_published_file_is_current_and_is_sound_draft_7(name):
    mend = f"run `drillbay schema {name} -o schemas/{name}.schema.json`"
    assert json.loads(drillbay("schema", name).out) == published(name), mend
    Draft7Validator.check_schema(published(name))


@pytest.mark.parametrize("name", FILES)
def test_every_scenario_and_layout_validates(name):
    assert faults(parsed(CHECKOUT / name)) == set()


def layout(**keys):
    return {"schema": "facility-layout", "spaces": [ROOM]} | keys


def decorated(type, **keys):
    return layout(decorations=[{"id": "d", "type": type} | keys])


def stepped(type="location_visit", config=None, **keys):
    step = {"validationType": type, "validationConfig": config or {"zoneId": "zone-power"}}
    return {"schema": "facility", "layout": "datacenter", "steps": [step | keys]}


def reacting(id, property, value):
    when = {"whenObjectId": "player", "whenProperty": "currentZone", "whenValue": "zone-power"}
    then = {"thenObjectId": id, "thenProperty": property, "thenValue": value}
    return stepped() | {"stateReactions": [when | then]}


def ruled(rule=None, **keys):
    step = {"buildRules": [rule or {"primitive": "item_count", "filter": {}, "min": 1}]}
    return stepped() | {"scenarioType": "produce", "steps": [step | keys]}


CONFIG, RULE = "$.steps[0].validationConfig", "$.steps[0].buildRules[0]"


@pytest.mark.parametrize(
    ("document", "where"),
    [
        ({"schema": "facility", "layout": "datacenter"}, "$"),
        (stepped() | {"toolbx": []}, "$"),
        (stepped() | {"version": 2}, "$.version"),
        (stepped() | {"toolbox": [{"equipmentType": "gloves", "count": 25}]}, "$.toolbox[0].count"),
        (stepped() | {"ticket": {"subject": "A", "priority": "Urgent"}}, "$.ticket.priority"),
        (stepped() | {"sounds": [{"key": "siren", "src": "a.wav"}]}, "$.sounds[0].key"),
        (
            stepped() | {"scenarioEquipment": [{"id": "a", "position": [0, 0, 0]}]},
            "$.scenarioEquipment[0]",
        ),
        (stepped("visit"), "$.steps[0].validationType"),
        (stepped("button_press"), CONFIG),
        (stepped("cable_action", {"targetId": "a", "action": "grab"}), f"{CONFIG}.action"),
        (stepped("audio_response", {"audio": {"soundKey": "doorbell"}}), f"{CONFIG}.audio"),
        (stepped(requiredState="on"), "$.steps[0]"),
        (
            stepped(branchRules=[{"condition": "always", "target": 0}]),
            "$.steps[0].branchRules[0].target",
        ),
        (
            stepped(branchRules=[{"condition": "time_exceeded", "target": 1}]),
            "$.steps[0].branchRules[0]",
        ),
        (reacting("audio", "doorbell", True), "$.stateReactions[0].thenValue"),
        (reacting("narrator", "text", "Hello"), "$.stateReactions[0].thenProperty"),
        (reacting("pdu-1", "load", {"text": "Hello"}), "$.stateReactions[0].thenValue"),
        (ruled() | {"toolbox": []}, "$"),
        (ruled(passMode="weighted", threshold=60), "$.steps[0].threshold"),
        (ruled({"primitive": "spacing", "filter": {}, "distance": 1}), RULE),
        (ruled({"primitive": "item_count", "filter": {"type": "pdu"}}), f"{RULE}.filter"),
        ({"schema": "facility", "base": "drive-swap", "set": {}, "layout": "a.json"}, "$"),
        (layout(spaces=[]), "$.spaces"),
        (layout(spaces=[ROOM | {"max": [4, 3, 4]}]), "$.spaces[0].max"),
        (layout(spaces=[ROOM | {"floor": "wood"}]), "$.spaces[0].floor"),
        (layout(doors=[{"between": ["a", "a"], "position": [0, 1]}]), "$.doors[0].between"),
        (
            layout(equipment=[{"id": "e", "type": "pdu", "position": [1, 1]}]),
            "$.equipment[0].position",
        ),
        (decorated("table"), "$.decorations[0]"),
        (decorated("table", position=[1, 0, 1], signType="first_aid"), "$.decorations[0]"),
        (decorated("connector", points=[[1, 0, 1]]), "$.decorations[0].points"),
    ],
    ids=lambda given: given if isinstance(given, str) else "",
)
def test_a_typical_mistake_is_marked_at_its_place_alone(document, where):
    assert faults(document) == {where}


@pytest.mark.parametrize(
    "document",
    [
        stepped() | {"ticket": {"subject": "A", "category": "change_request", "priority": "HIGH"}},
        stepped(video=12, guide={"url": "a.pdf"}, resources="The manual"),
        stepped("button_press", {"targetId": "pdu-1-main"}, requiredState="off"),
        reacting("narrator", "__narrative", {"text": "A", "stopMode": "untilNextStep"}),
        ruled(),
        decorated("table", position={"x": 1, "z": 1}),
        {"schema": "facility", "base": "drive-swap", "set": {"durationMin": 9}},
    ],
)
def test_another_spelling_that_the_readers_take_is_not_marked(document, tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(document))
    assert (load_pack(str(tmp_path / "a.json")).warnings, faults(document)) == ((), set())


@pytest.fixture(scope="module", params=NAMES)
def survey(request, tmp_path_factory):
    """What the readers ask of every object of a schema, when they are given each in turn."""
    folder = tmp_path_factory.mktemp("survey")
    (folder / "room.json").write_text(json.dumps(layout()))
    sited = {"layout": "room.json"} if request.param == "facility" else {}
    with pytest.MonkeyPatch.context() as monkeypatch:
        made = Survey(published(request.param), monkeypatch)
        for document in made.probes(made.schema):
            made.read(document | sited, folder)
    return made


def test_the_readers_and_the_schema_have_the_same_keys_at_each_place(survey):
    differing = {
        (place.name, key)
        for place in survey.places.values()
        for key in place.asked.keys() ^ place.declared.keys()
    }
    tops = ("", "perform", "produce")
    assert differing - {(top, key) for top in tops for key in ONLY_IN_A_VARIANT} == set()


def test_the_schema_requires_only_what_the_readers_do(survey):
    assert survey.needless == set()


def test_ranges_choices_and_defaults_are_the_readers(survey):
    excused = (*BOUND_BY_THE_FILE, ONLY_ONE)
    assert {k: v for k, v in survey.differing().items() if not k.endswith(excused)} == {}


def test_every_key_has_a_description_of_one_line(survey):
    for place in survey.places.values():
        for key, declared in place.declared.items():
            [line] = declared["description"].splitlines()
            assert len(line) <= 100, (place.name, key)


def test_a_new_scenario_is_playable_in_both_languages_with_its_schema_beside_it(tmp_path):
    folder = tmp_path / "Night Round"
    made = drillbay("new", folder, "--schema", "facility", "--json").json
    pack, schema = folder / "pack.json", folder / "facility.schema.json"
    assert made == {
        "id": "night-round",
        "schema": "facility",
        "path": str(pack),
        "json_schema": str(schema),
    }
    assert parsed(pack)["$schema"] == f"./{schema.name}"
    assert json.loads(schema.read_bytes()) == published("facility")

    [checked] = drillbay("check", folder, "--play", "--json").json["files"]
    assert (checked["ok"], checked["problems"]) == (True, [])
    assert (checked["play"]["pack"], checked["play"]["score"]) == ("night-round", 100)
    text = pack.read_text(encoding="utf-8")
    assert text.count('"en":') == text.count('"ar":') > 0


def test_a_newer_schema_replaces_an_older_one(tmp_path):
    path = tmp_path / "layout.schema.json"
    for name in NAMES:
        written = drillbay("schema", name, "-o", path, "--json").json
        assert written == {"path": str(path), "schema": name}
        assert json.loads(path.read_bytes()) == published(name)
