"""The published JSON Schemas, against the packs and against the readers."""

import json
from functools import cache
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

from drillbay.formats import jsonc
from drillbay.formats.problems import Report
from tests.support.command_line import drillbay
from tests.support.gltf import Gltf
from tests.support.missions import choice, goal, mission_text, phase, task
from tests.support.packs import thing
from tests.support.schema_places import Survey
from tests.support.small_pack import SMALL

CHECKOUT = Path(__file__).parents[2]
ONLY_REFUSED = {"world: sequence", "world: setting"}
ONLY_IN_A_VARIANT = {": base", ": set"}
BOUND_BY_THE_PACK = {": mode", "quiz[]: answer"}


def parsed(path):
    return jsonc.plain(jsonc.parse(path.read_text(encoding="utf-8"), Report(path.name)))


FILES = {
    path.relative_to(CHECKOUT).as_posix(): document
    for folder in ("packs", "drillbay/app/templates", "examples", "tests")
    for path in sorted((CHECKOUT / folder).rglob("*.json"))
    # A facility's files have a name as their schema, and are no packs.
    if "schema" in (document := parsed(path)) and not isinstance(document["schema"], str)
}


@cache
def published(number):
    return json.loads((CHECKOUT / "schemas" / f"pack-{number}.schema.json").read_bytes())


def faults(document):
    validator = Draft7Validator(published(2 if document.get("schema") == 2 else 1))
    return [error.json_path for error in validator.iter_errors(document)]


@pytest.mark.parametrize("number", [1, 2])
def test_the_published_file_is_current_and_is_sound_draft_7(number):
    mend = f"run `drillbay schema {number} -o schemas/pack-{number}.schema.json`"
    assert json.loads(drillbay("schema", number).out) == published(number), mend
    Draft7Validator.check_schema(published(number))


@pytest.mark.parametrize("name", FILES)
def test_every_pack_variant_and_template_validates(name):
    assert faults(FILES[name]) == []


def steps(**changes):
    return SMALL | changes


def shaped(**primitive):
    return steps(objects=[thing("a", primitive=primitive)])


def mission(*tasks, **fields):
    return json.loads(mission_text(phase("BRIEFING", *tasks), **fields))


@pytest.mark.parametrize(
    ("document", "where"),
    [
        ({"schema": 1}, "$"),
        (steps(schema="1"), "$.schema"),
        (steps(objcts=[]), "$"),
        (steps(id="two words"), "$.id"),
        (steps(title={"english": "A"}), "$.title"),
        (steps(scoring={"pass": 101}), "$.scoring.pass"),
        (steps(objects=[thing("a", position=[0, 0])]), "$.objects[0].position"),
        (steps(objects=[thing("a", grabbable="true")]), "$.objects[0].grabbable"),
        (steps(objects=[thing("a", control={})]), "$.objects[0]"),
        (shaped(type="cylinder", size=[1, 1, 1]), "$.objects[0].primitive.size"),
        (shaped(chafed=True), "$.objects[0].primitive"),
        (shaped(color="#12"), "$.objects[0].primitive.color"),
        (steps(steps=[{"goal": {"type": "press", "target": "a"}}]), "$.steps[0].goal.type"),
        (steps(steps=[{"goal": {"type": "place", "target": "a"}}]), "$.steps[0].goal"),
        ({"schema": 1, "base": "loto", "set": {}, "gravity": 3}, "$"),
        (mission(phases=[{"id": "Briefing"}]), "$.phases[0].id"),
        (mission(task("a", "view")), "$.phases[0].tasks[0]"),
        (mission(task("a", "check", options=[])), "$.phases[0].tasks[0]"),
        (mission(choice("a", requiresRole=["leader"])), "$.phases[0].tasks[0].requiresRole"),
        (mission(goal("a", "turn", "nut")), "$.phases[0].tasks[0].goal"),
        (mission(goal("a", "quiz", "nut")), "$.phases[0].tasks[0].goal.type"),
        (
            mission(critical=[{"id": "a", "when": "advanceWithoutFlag", "flag": "f"}]),
            "$.critical[0]",
        ),
        (mission(world={"fx": {"pressure": 72}}), "$.world.fx.pressure"),
        (mission(world={"station": {"dials": [{"id": "rpm"}]}}), "$.world.station.dials[0].id"),
    ],
    ids=lambda given: given if isinstance(given, str) else "",
)
def test_a_typical_mistake_is_marked_at_its_place_alone(document, where):
    assert set(faults(document)) == {where}


@pytest.fixture(scope="module", params=[1, 2])
def survey(request, tmp_path_factory):
    """What the readers ask of every object of a schema, when they are given each in turn."""
    folder, model = tmp_path_factory.mktemp("survey"), Gltf()
    model.clip(model.node(mesh=model.mesh()), "translation", [0, 1], [(0, 0, 0), (0, 1, 0)])
    model.write(folder / "m.glb")
    modelled = {
        "assets": [{"id": "m", "src": "m.glb"}],
        "objects": [{"id": "a", "asset": "m", "animation": {"type": "clip"}}],
    }
    number = request.param
    with pytest.MonkeyPatch.context() as monkeypatch:
        made = Survey(published(number), monkeypatch)
        for document in made.probes(made.schema):
            made.read(document)
        made.read({"schema": number} | (modelled if number == 1 else {"world": modelled}), folder)
    return made


def test_every_key_that_a_reader_asks_for_is_in_the_schema_at_that_place(survey):
    places = survey.places.values()
    missing = {f"{p.name}: {key}" for p in places for key in p.asked if key not in p.declared}
    assert missing - ONLY_REFUSED == set()


def test_every_key_of_the_schema_is_asked_for_at_that_place(survey):
    places = survey.places.values()
    unread = {f"{p.name}: {key}" for p in places for key in p.declared if key not in p.asked}
    assert unread == ONLY_IN_A_VARIANT


def test_the_schema_requires_only_what_the_readers_do(survey):
    assert survey.needless == set()


def test_ranges_choices_and_defaults_are_the_readers(survey):
    differing = survey.differing()
    assert {name: pair for name, pair in differing.items() if name not in BOUND_BY_THE_PACK} == {}


def test_every_key_has_a_description_of_one_line(survey):
    for place in survey.places.values():
        for key, declared in place.declared.items():
            [line] = declared["description"].splitlines()
            assert len(line) <= 100, (place.name, key)
