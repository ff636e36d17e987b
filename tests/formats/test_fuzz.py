"""Damaged files either load into something sane or raise `FileProblems`, and nothing else."""

import copy
import itertools
import json
import random
import re
from pathlib import Path

import numpy as np
import pytest

from drillbay.formats.input_file import InputFile
from drillbay.formats.loading import load_pack, load_source
from drillbay.formats.pack import PackSource
from drillbay.formats.problems import FileProblems
from drillbay.formats.scene import Scene

FILES = Path(__file__).parent / "files"
PACK = (FILES / "schema-1.json").read_text(encoding="utf-8").partition("\n")[2]
MOVES = (FILES / "input.jsonl").read_text(encoding="utf-8")
ODD = [None, True, False, 0, -1, 0.5, 3, 1e308, 1e-320, "", "x", "\ud800", "{0}", [], {}, [[]]]
ODD += [[None], [0, 0], [0, 0, 0], [0, 0, 0, 0], ["pin"], [{}], {"en": 1}, float("nan")]


def places(value):
    """Every container in a document, with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def mutated(document, chance):
    document = copy.deepcopy(document)
    spots = list(places(document))
    for holder, key in chance.sample(spots, chance.choice([1, 1, 2, 4])):
        donor, name = chance.choice(spots)
        value = copy.deepcopy(chance.choice([chance.choice(ODD), donor[name]]))
        grafted = isinstance(holder, dict) and isinstance(name, str) and chance.random() < 0.3
        holder[name if grafted else key] = value
    return document


def damaged(data, chance):
    at = chance.randrange(len(data))
    return (
        data[:at] + chance.randbytes(chance.randrange(3)) + data[at + chance.choice([0, 1, 40]) :]
    )


def outcome(read):
    """What was read, or None after a well-formed refusal."""
    try:
        return read()
    except FileProblems as refusal:
        problems, lines = refusal.problems, str(refusal).splitlines()
    assert any(problem.severity == "error" for problem in problems)
    assert len(lines) == len(problems)
    assert all(line.isprintable() for line in lines)
    return None


def assert_sane(pack):
    scene = pack.scene
    buttons = [button for panel in scene.panels for button in panel.buttons]
    things = [*scene.objects, *scene.zones, *scene.panels, *scene.lines, *buttons]
    ids = {each.id for each in things}
    assert len(ids) == len(things)
    assert pack.steps
    for step in pack.steps:
        assert step.goal.kind == "quiz" or step.goal.target in ids
        assert {step.goal.zone, step.goal.line, *step.highlight} <= ids | {""}
    assert not re.search(r"[=( -](nan|inf)\b", repr(scene))


@pytest.mark.parametrize("seed", range(4))
def test_a_pack_with_values_swapped_about_loads_or_is_refused(seed):
    chance, document, loaded = random.Random(seed), json.loads(PACK), 0
    for _ in range(250):
        source = PackSource("a.json", json.dumps(mutated(document, chance)))
        if result := outcome(lambda source=source: load_source(source)):
            assert_sane(result.pack)
            loaded += 1
    assert 0 < loaded < 250


def test_a_pack_with_damaged_bytes_or_odd_overrides_loads_or_is_refused(tmp_path):
    chance, file = random.Random(1), tmp_path / "a.json"
    words = [*re.findall(r'"([\w-]+)"', PACK), "0", "1", "", "[0]", "٣"]
    for _ in range(200):
        file.write_bytes(damaged(PACK.encode(chance.choice(["utf-8", "utf-16"])), chance))
        key = ".".join(["objects.pin", *chance.sample(words, chance.randrange(3))])
        source = PackSource("a.json", PACK, (f"{key}={json.dumps(chance.choice(ODD))}",))
        for read in (lambda: load_pack(str(file)), lambda source=source: load_source(source)):
            if result := outcome(read):
                assert_sane(result.pack)


def test_a_damaged_input_file_plays_finite_numbers_or_is_refused(tmp_path):
    chance, file, played = random.Random(2), tmp_path / "a.jsonl", 0
    lines = [json.loads(line) for line in MOVES.splitlines()]
    for line in lines:
        line["t"] /= 20
    for _ in range(500):
        data = "\n".join(map(json.dumps, mutated(lines, chance))).encode()
        file.write_bytes(damaged(data, chance) if chance.random() < 0.3 else data)
        if moves := outcome(lambda: InputFile(file, Scene(()))):
            ticks = itertools.islice(iter(moves.next, None), 40)
            assert all(np.isfinite(given.values).all() for given in ticks)
            played += 1
    assert 0 < played < 500
