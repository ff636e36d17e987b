import codecs
from dataclasses import replace
from pathlib import Path

import pytest

from drillbay.errors import UnusableError
from drillbay.formats.loading import LARGEST_PACK, builtin_packs, load_pack, load_source
from drillbay.formats.pack import PackSource
from drillbay.formats.problems import FileProblems
from tests.support.packs import errors, load, thing

SAMPLE = Path(__file__).parent / "files" / "schema-1.json"
TEXT = SAMPLE.read_text(encoding="utf-8")


def meaning(path):
    return replace(load_pack(str(path)).pack, source=PackSource())


def refusal(name):
    with pytest.raises(FileProblems) as caught:
        load_pack(str(name))
    return str(caught.value)


@pytest.mark.parametrize("name", builtin_packs())
def test_a_built_in_pack_loads_by_its_id_with_no_warning(name):
    loaded = load_pack(name)
    assert (loaded.pack.id, loaded.warnings) == (name, ())


def test_a_folder_stands_for_its_pack_file():
    file = builtin_packs()["loto"]
    assert meaning(file.parent) == meaning(file) == meaning("loto")


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
    ],
)
def test_a_pack_saved_another_way_is_the_same_pack(tmp_path, mark, encoding, newline):
    file = tmp_path / "حزمة جديدة.json"
    file.write_bytes(mark + TEXT.replace("\n", newline).encode(encoding))
    assert meaning(file) == meaning(SAMPLE)


def test_a_legacy_code_page_is_refused_at_its_line_and_not_guessed(tmp_path):
    file = tmp_path / "old.json"
    file.write_bytes(TEXT.encode("cp1256"))
    assert refusal(file) == f"{file}:6: this is not UTF-8 or UTF-16 text. Save as UTF-8."


def test_an_accent_is_the_same_as_one_character_or_as_two():
    goal = {"type": "inspect", "target": "cle\u0301"}
    pack = load("objects.cle\u0301.mass=2", objects=[thing("clé")], goal=goal).pack
    assert (pack.steps[0].goal.target, pack.scene.objects[0].mass) == ("clé", 2)


def test_the_source_loads_again_without_its_file(tmp_path):
    file = tmp_path / "copy.json"
    file.write_text(TEXT, encoding="utf-8")
    pack = load_pack(str(file), ["scoring.pass=55"]).pack
    file.unlink()
    assert load_source(pack.source).pack == pack


def test_a_misspelt_built_in_name_gets_a_suggestion():
    assert refusal("lotto").endswith('Did you mean "loto"?')


@pytest.mark.parametrize("name", ["", "no/such.json", "nul\0l", "x" * 5000])
def test_a_name_that_leads_nowhere_is_refused(name):
    assert "no such file" in refusal(name)


def test_a_folder_without_a_pack_names_the_file_that_it_lacks(tmp_path):
    assert refusal(tmp_path).startswith(f"{tmp_path / 'pack.json'}: there is no such file")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.json", b'{"schema": 3, "phases": []}', "schema 3 is not supported yet"),
        ("a.json", b'{"schema": "facility"}', "layout: missing"),
        ("a.json", b'{"schema": "1"}', "without quotes"),
        ("a.json", b'{"schema": true}', "this schema is not supported"),
        ("a.json", b'{"rooms": []}', 'starts with "schema": 1'),
        ("a.json", b"[]", "not a pack"),
        ("a.json", b"", "empty"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0", "not UTF-8"),
        ("a.glb", b"glTF\2\0\0\0", "it is cut short"),
    ],
)
def test_another_kind_of_file_gets_one_clear_error(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    [line] = refusal(tmp_path / name).splitlines()
    assert cause in line


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    (tmp_path / "a.json").write_bytes(b" " * (LARGEST_PACK + 1))
    assert "limit of 8 MiB" in refusal(tmp_path / "a.json")


def test_every_problem_is_reported_at_once_in_the_order_of_the_file():
    text = """{ "schema": 1,
      "objects": [{ "id": "cap", "grabbable": true, "primitive": { "colour": "red" } },
                  { "id": "cap", "mass": -1, "primitive": {} }],
      "steps": [{ "goal": { "type": "place", "target": "cap", "zone": "trey-1" } }],
      "zones": [{ "id": "tray-1", "radius": NaN }] }"""
    with pytest.raises(UnusableError) as caught:
        load_source(PackSource("pump.json", text))
    assert caught.value.exit_code == 2
    assert str(caught.value).splitlines() == [
        "pump.json:2: objects[0].primitive.colour: warning: "
        'unknown key "colour" is ignored. Did you mean "color"?',
        'pump.json:3: objects[1].id: duplicate id "cap": the object on line 2 has it. Rename one.',
        "pump.json:3: objects[1].mass: no body has a mass of -1 kg. "
        "Give a number from 0.001 to 1000 kg, or remove it.",
        'pump.json:4: steps[0].goal.zone: no zone "trey-1". Did you mean "tray-1"?',
        'pump.json:5: zones[0].radius: "NaN" is not a finite number. Give an ordinary one.',
    ]


def test_a_message_stays_on_one_line_whatever_the_file_holds():
    [warning] = load(**{"a\nb\x1b[2J\ud800": 1}).warnings
    assert str(warning).isprintable()


def test_a_suggestion_is_found_among_thousands_of_ids():
    objects = [thing(f"bolt-{number}") for number in range(500)] + [thing("wrench")]
    [error] = errors(objects=objects, goal={"type": "inspect", "target": "wrnech"})
    assert error.message.endswith('Did you mean "wrench"?')


@pytest.mark.parametrize(
    ("name", "id"), [("C:\\drills\\pump\\pack.json", "pump"), ("a/My drill.json", "My-drill")]
)
def test_a_pack_without_an_id_is_named_after_its_file(name, id):
    text = TEXT.replace('"id": "air-receiver",', "")
    assert load_source(PackSource(name, text)).pack.id == id
