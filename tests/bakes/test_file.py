"""A bake's integrity, and what may be written where."""

import io
import os
import pickle
from dataclasses import replace

import numpy as np
import pytest

from drillbay.app import outputs
from drillbay.app.commands import bake as command
from drillbay.errors import UnusableError
from drillbay.formats.loading import builtin_packs
from drillbay.formats.problems import FileProblems
from drillbay.records.bake import file
from drillbay.records.bake.file import decode, encode, read_bake
from tests.support.bakes import FROZEN, HALT, resealed
from tests.support.command_line import drillbay
from tests.support.small_pack import write_small


def refused(data: bytes) -> str:
    try:
        decode(data, "a.bake")
    except FileProblems as error:
        return str(error)
    return "accepted"


def test_a_halt_is_written_unapproved_and_names_its_gate(halted):
    path, ran = halted
    assert (ran.code, ran.json["status"], ran.json["approved"]) == (1, "halted", False)
    assert "clearance" in ran.json["error"]
    checked = drillbay("check", path, "--json")
    assert (checked.code, checked.json["files"][0]["approved"]) == (0, False)


def test_the_same_input_gives_the_same_bytes_wherever_it_lies(halted, tmp_path):
    (copy := tmp_path / "other.json").write_bytes(builtin_packs()["lunar"].read_bytes())
    drillbay("bake", copy, "-o", tmp_path / "again", *HALT)
    assert (tmp_path / "again").read_bytes() == halted[0].read_bytes()


def test_every_changed_added_or_removed_byte_is_detected(halted):
    bake = read_bake(halted[0])
    record = bake.record | {"parameters": [], "review_record": {}, "objects": {}}
    ends = bake.samples.take(np.array([0, -1]))
    data = encode(replace(bake, record=record, pack_text="{}", events=[], samples=ends))
    assert refused(data) == "accepted"
    for at, byte in enumerate(data):
        for middle in (bytes([byte ^ 1 << at % 8]), b"", bytes([byte, byte])):
            assert "damaged" in refused(data[:at] + middle + data[at + 1 :]), at
    assert "damaged" in refused(b"\0" + data)


@pytest.mark.parametrize("at", [0, 30, 42, 60, 5000, 100_000, -200, -90, -70, -1])
def test_each_command_knows_a_bake_that_is_damaged_anywhere(tmp_path, at):
    data = bytearray(FROZEN.read_bytes())
    data[at] ^= 0x20
    (path := tmp_path / "no-suffix").write_bytes(data)
    for words in (
        ["check"],
        ["replay", "--verify"],
        ["export", "--format", "gltf", "-o", path.parent / "x"],
    ):
        ran = drillbay(*words, path, "--json")
        assert (ran.code, "this bake is damaged" in ran.json["error"]) == (2, True)


def npy(array, **options) -> bytes:
    np.save(stream := io.BytesIO(), array, **options)
    return stream.getvalue()


@pytest.mark.parametrize(
    "members",
    [
        {"time_s.npy": None},
        {"time_s.npy": npy(np.zeros(3))},
        {"time_s.npy": npy(np.array([print], object), allow_pickle=True)},
        {"time_s.npy": pickle.dumps([0.0])},
        {"time_s.npy": npy(np.zeros(10)).replace(b"(10,), }        ", b"(9999999999,), }")},
        {"cuts.npy": npy(np.array([[0.0, 0, 1e6, 0, 1]]))},
        {"cuts.npy": npy(np.full((1, 5), np.nan))},
        {"bake.json": b"[]"},
        {"bake.json": b"[" * 100_000},
        {"events.json": b'[{"t": NaN, "type": "x"}]'},
        {"events.json": b"[{}]"},
        {"pack.json": b"\xff"},
    ],
    ids=lambda members: next(iter(members)),
)
def test_a_matching_checksum_does_not_excuse_bad_parts(halted, members):
    assert "drillbay did not write it" in refused(resealed(halted[0].read_bytes(), members))


def test_a_later_format_and_too_much_data_are_refused(halted, monkeypatch):
    data = halted[0].read_bytes()
    assert "has format 2" in refused(resealed(data, {"drillbay-bake": b"2\n"}))
    monkeypatch.setattr(file, "LARGEST", 1 << 20)
    assert "unpacks to more" in refused(resealed(data, {"cuts.npy": bytes(2 << 20)}))
    monkeypatch.setattr(file, "LARGEST", len(data) - 1)
    assert "larger than" in drillbay("check", halted[0]).err


def link(path, target):
    try:
        path.symlink_to(target)
    except OSError:
        pytest.skip("this account cannot make links")
    return path


@pytest.mark.parametrize("taken", ["pack", "bake", "empty", "folder", "link", "dangling"])
def test_bake_overwrites_nothing_and_says_so_before_it_starts(tmp_path, monkeypatch, taken):
    monkeypatch.delattr(command, "make_bake")
    files = {
        "pack": builtin_packs()["lunar"].read_bytes(),
        "bake": FROZEN.read_bytes(),
        "empty": b"",
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "folder").mkdir()
    if taken in ("link", "dangling"):
        link(tmp_path / taken, tmp_path / ("pack" if taken == "link" else "nowhere"))
    ran = drillbay("bake", tmp_path / "pack", "-o", tmp_path / taken)
    assert (ran.code, "never overwrites" in ran.err) == (2, True)
    assert {name: (tmp_path / name).read_bytes() for name in files} == files


@pytest.mark.parametrize("hard_links", [True, False])
def test_a_file_that_appears_during_the_work_is_kept(tmp_path, monkeypatch, hard_links):
    def unsupported(*_):
        raise PermissionError

    if not hard_links:
        monkeypatch.setattr(os, "link", unsupported)
    outputs.create(tmp_path / "a", b"first")
    with pytest.raises(UnusableError, match="never overwrites"):
        outputs.create(tmp_path / "a", b"second")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"first"]


def test_an_interrupted_bake_leaves_no_file(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupt)
    assert drillbay("bake", "lunar", "-o", tmp_path / "a.bake", *HALT).code == 130
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "kept", [FROZEN, builtin_packs()["lunar"].with_name("late-close.json")], ids=["bake", "pack"]
)
def test_no_other_command_overwrites_a_bake_or_a_pack(tmp_path, kept):
    (path := tmp_path / "kept.png").write_bytes(kept.read_bytes())
    run = ("run", write_small(tmp_path), "--headless")
    for words in (
        (*run, "--screenshot"),
        (*run, "--record"),
        ("replay", FROZEN, "--headless", "--screenshot"),
        ("export", FROZEN, "--format", "gltf", "-o"),
    ):
        assert drillbay(*words, path).code == 2
    assert path.read_bytes() == kept.read_bytes()


def test_the_wrong_kind_of_file_gets_a_clear_error(tmp_path):
    attempt, out = FROZEN.parents[2] / "records" / "files" / "format-1.attempt", tmp_path / "out"
    for words, said in (
        (("bake", write_small(tmp_path), "-o", out), 'no "sequence"'),
        (("bake", FROZEN, "-o", out), "this is a bake, not a pack"),
        (("export", FROZEN, "--format", "csv", "-o", out), "--format gltf"),
        (("export", attempt, "--format", "gltf", "-o", out), "made from a bake"),
        (("replay", attempt, "--at", 1), "are for a bake"),
    ):
        ran = drillbay(*words)
        assert (ran.code, said in ran.err, out.exists()) == (2, True, False)
