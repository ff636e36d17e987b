"""Variant files, and the sources of a pack's parameters."""

import json

import pytest

from drillbay.formats.loading import builtin_packs, builtin_variants, load_pack, load_source
from drillbay.formats.parameters import parameters_of
from drillbay.formats.problems import FileProblems

BALL = {"id": "a.b", "dynamic": True, "mass": 1, "primitive": {"type": "sphere", "size": [0.1]}}
BASE = {
    "schema": 1,
    "objects": [BALL],
    "steps": [{"id": "s", "goal": {"type": "inspect", "target": "a.b"}}],
}


@pytest.fixture
def write(tmp_path):
    def file(name, content):
        (tmp_path / name).write_text(json.dumps(content, indent=1))
        return str(tmp_path / name)

    file("pack.json", BASE)
    return file


def test_the_built_in_variant_is_its_base_with_overrides_and_no_pack_of_its_own():
    name = "lunar/late-close"
    pack = load_pack(name).pack
    assert name not in builtin_packs()
    assert pack.source.text == load_pack("lunar").pack.source.text
    assert (pack.id, pack.sequence.catch.delay) == ("lunar-late-close", 0.2)
    assert load_source(pack.source).pack == pack
    assert load_pack(str(builtin_variants()[name])).pack.sequence == pack.sequence
    assert load_pack(name, ["sequence.catch.delay=0"]).pack.sequence.catch.delay == 0.0
    with pytest.raises(FileProblems, match='Did you mean "lunar/late-close"'):
        load_pack("lunar/late")


@pytest.mark.parametrize("base", ["pack.json", ".", ".\\pack.json", "controls"])
def test_a_base_is_built_in_or_found_from_the_variant(write, base):
    variant = write("v.json", {"schema": 1, "base": base, "set": {"gravity": 3, "title": "12"}})
    pack = load_pack(variant).pack
    assert (pack.scene.gravity, pack.title.en) == ((0, -3, 0), "12")


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"base": "none.json"}, r"v.json:3: base: there is no file"),
        ({"base": "v.json"}, "a variant too"),
        ({"base": None}, "base: missing"),
        ({"set": [1]}, "set: expected an object"),
        ({"gravity": 3}, 'Move this into "set"'),
        ({"set": {"a=b": 1}}, "this is no path"),
        ({"set": {"gravty": 3}}, r'v.json:5: .*Did you mean "gravity"'),
        ({"set": {"gravity": "3"}}, r"v.json:5: gravity: expected a number"),
        ({"set": {"title": "\ud800"}}, r"U\+D800"),
        ({"schema": 3}, "schema 3 is not supported"),
        ({"schema": 2}, 'v.json:2: schema: its base has "schema": 1'),
    ],
)
def test_a_bad_variant_is_refused_at_its_own_line(write, fields, said):
    with pytest.raises(FileProblems, match=said):
        load_pack(write("v.json", {"schema": 1, "base": "pack.json", "set": {}} | fields))


def test_every_parameter_path_is_one_that_set_takes():
    pack = load_pack("lunar").pack
    own = [each for each in parameters_of(pack) if each.value is not None and "@" not in each.path]
    given = [f"{path}={json.dumps(value)}" for path, value, unit in own if unit != "kg m^2"]
    again = load_pack("lunar", given).pack
    assert [each.path for each in parameters_of(again)] == [p.path for p in parameters_of(pack)]


@pytest.mark.parametrize(
    ("overrides", "left"),
    [
        ([], {"gravity": "G", "mass": "M", "friction": "all"}),
        (["gravity=3", "objects[0].mass=2"], {"friction": "all"}),
        (["objects.a.b.friction=1", "title=x"], {"gravity": "G", "mass": "M"}),
        (["gravity=3", "sources.gravity=H"], {"gravity": "H", "mass": "M", "friction": "all"}),
        (["sources.gravity=H", "gravity=3"], {"mass": "M", "friction": "all"}),
        ([f"objects={json.dumps([BALL])}"], {"gravity": "G"}),
    ],
)
def test_an_overridden_value_loses_its_source(write, overrides, left):
    table = {"gravity": "G", "objects[0].mass": "M", "objects.a.b": "all"}
    sources = load_pack(write("p.json", BASE | {"sources": table}), overrides).pack.sources
    found = {path.removeprefix("objects.a.b."): text for path, text in sources}
    assert {key: found[key] for key in ("gravity", "mass", "friction") if key in found} == left


def test_a_source_for_no_parameter_is_a_warning_with_a_suggestion(write):
    loaded = load_pack(write("p.json", BASE | {"sources": {"objects.a.b.mas": "M"}}))
    (warning,) = [each for each in loaded.warnings if "sources" in each.where]
    assert 'Did you mean "objects.a.b.mass"' in warning.message
    assert loaded.pack.sources == ()
