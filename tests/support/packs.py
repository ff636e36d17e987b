"""Small packs written as Python values, and what the loader says about them."""

import json
from typing import Any

import pytest

from drillbay.formats.loading import Loaded, builtin_packs, load_source
from drillbay.formats.pack import PackSource
from drillbay.formats.problems import FileProblems, Problem

CUBE = {"type": "box", "size": [0.04, 0.04, 0.04]}
DRILLS = [name for name, file in builtin_packs().items() if b'"schema": 1' in file.read_bytes()]
"""The built-in packs that are a list of steps. A mission has tests of its own."""
FACILITIES = [
    name for name, file in builtin_packs().items() if b'"schema": "facility"' in file.read_bytes()
]


def thing(id: str, **fields: Any) -> dict[str, Any]:
    return {"id": id, "primitive": CUBE, **fields}


def load(*overrides: str, goal: dict[str, Any] | None = None, **fields: Any) -> Loaded:
    """A pack with these top-level fields. Its one step has `goal`, or else asks a question."""
    pack: dict[str, Any] = {"schema": 1, "id": "trial", "steps": [{"goal": goal}]}
    if goal is None and "steps" not in fields:
        pack["steps"] = [{"goal": {"type": "quiz"}}]
        pack["quiz"] = [{"question": "Ready?", "options": ["Yes", "No"], "answer": 0}]
    return load_source(PackSource("trial.json", json.dumps(pack | fields, indent=1), overrides))


def errors(*overrides: str, **fields: Any) -> list[Problem]:
    with pytest.raises(FileProblems) as caught:
        load(*overrides, **fields)
    return [problem for problem in caught.value.problems if problem.severity == "error"]
