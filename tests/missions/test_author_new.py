"""`drillbay new` and `drillbay schema`."""

import json
import shlex
import sys
from pathlib import Path

import pytest

from drillbay.formats.fields import Value
from drillbay.formats.loading import load_pack
from tests.support.command_line import drillbay


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("words", "number"), [((), 2), (("--schema", 1), 1)])
def test_a_new_pack_is_playable_in_both_languages_with_its_schema_beside_it(
    words, number, monkeypatch
):
    made = drillbay("new", "drills/Oil Change", *words, "--json").json
    folder = Path("drills", "Oil Change")
    pack, schema = folder / "pack.json", folder / f"pack-{number}.schema.json"
    assert made == {
        "id": "oil-change",
        "schema": number,
        "path": str(pack),
        "json_schema": str(schema),
    }
    assert f'"$schema": "./{schema.name}"' in pack.read_text(encoding="utf-8")
    assert json.loads(schema.read_bytes()) == drillbay("schema", number, "--json").json

    [checked] = drillbay("check", folder, "--play", "--json").json["files"]
    assert (checked["ok"], checked["problems"]) == (True, [])
    assert (checked["play"]["pack"], checked["play"]["score"]) == ("oil-change", 100)

    texts, read = [], Value.text
    monkeypatch.setattr(Value, "text", lambda value: texts.append(read(value)) or texts[-1])
    assert bool(load_pack(str(folder)).pack.mission) == (number == 2)
    assert {bool(text.en and text.ar) for text in texts if text} == {True}


@pytest.mark.skipif(sys.platform == "win32", reason="it splits the command as a POSIX shell does")
@pytest.mark.parametrize("name", ["loto", "two words", "تدريب"])
def test_the_command_that_it_suggests_names_the_new_pack(name):
    said = drillbay("new", name).out
    suggested = next(line for line in said.splitlines() if "drillbay check" in line)
    loaded = load_pack(shlex.split(suggested)[2]).pack
    assert (loaded.id, loaded.title.en) == (name.replace(" ", "-"), "Filter change")


def test_it_fills_an_empty_folder_and_overwrites_nothing():
    Path("mine").mkdir()
    assert drillbay("new", "mine").code == 0
    Path("mine/pack.json").write_text("my work")
    Path("file").write_text("my notes")
    for name in ("mine", "file"):
        ran = drillbay("new", name, "--json")
        assert (ran.code, f"{name}: this already exists" in ran.json["error"]) == (2, True)
    assert Path("mine/pack.json").read_text() == "my work"
    assert Path("file").read_text() == "my notes"


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["drill.json"], "Leave out the .json"),
        (["x" * 300], "it cannot be made"),
        ([""], "is not a file name"),
        (["drill", "--schema", 3], "choose from"),
    ],
)
def test_an_unusable_request_is_explained_and_leaves_nothing(words, said):
    ran = drillbay("new", *words)
    assert (ran.code, said in ran.err) == (2, True)
    assert list(Path().iterdir()) == []


def test_schema_replaces_an_older_schema_but_never_a_pack():
    drillbay("new", "mine")
    schema, pack = Path("mine/pack-2.schema.json"), Path("mine/pack.json")
    current, work = schema.read_bytes(), pack.read_bytes()
    schema.write_bytes(current.replace(b"techRefVersion", b"older"))
    assert drillbay("schema", 2, "-o", schema).code == 0
    assert drillbay("schema", 2, "-o", pack).code == 2
    assert (schema.read_bytes(), pack.read_bytes()) == (current, work)
