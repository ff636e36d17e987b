"""The runs that `--vary` and `--seeds` ask for."""

import json
import math
import re
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from drillbay.errors import UnusableError
from drillbay.formats.overrides import path_of
from drillbay.formats.problems import quoted

MOST_RUNS = 100_000
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|.', re.DOTALL)
_SEEDS = re.compile(r"\s*([0-9]{1,18})(?:-([0-9]{1,18}))?\s*")


class Point(NamedTuple):
    """One run."""

    overrides: tuple[str, ...]
    """A `KEY=VALUE` for each key that is varied."""
    seed: int

    def columns(self) -> dict[str, object]:
        pairs = (override.split("=", 1) for override in self.overrides)
        return {**{key: _parsed(value) for key, value in pairs}, "seed": self.seed}


def grid_of(varied: Sequence[str], seeds: str) -> list[Point]:
    """The seed changes fastest, then the last key."""
    axes, ranges = [_axis(text) for text in varied], _seed_ranges(seeds)
    keys = [tuple(path_of(axis[0].partition("=")[0])) for axis in axes]
    for text, key in zip(varied, keys, strict=True):
        if keys.count(key) > 1:
            raise UnusableError(f"--vary {quoted(text)}: that key is varied twice. Join the lists.")
    count = math.prod(map(len, axes)) * sum(map(len, ranges))
    if count > MOST_RUNS:
        raise UnusableError(f"That is {count:,} runs, and the limit is {MOST_RUNS:,}. Split it.")
    numbers = dict.fromkeys(seed for span in ranges for seed in span)
    return [Point(overrides, seed) for overrides in product(*axes) for seed in numbers]


def _axis(text: str) -> list[str]:
    """Commas inside brackets or quotes belong to one value."""
    key, _, listed = text.partition("=")
    values, depth = [""], 0
    for token in _TOKEN.findall(listed):
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        if token == "," and depth == 0:
            values.append("")
        else:
            values[-1] += token
    values = [value.strip() for value in values]
    if depth or not (key.strip() and all(values)):
        raise UnusableError(
            f"--vary {quoted(text)}: expected KEY=VALUE,VALUE, such as gravity=1.62,9.81."
        )
    return [f"{key.strip()}={value}" for value in dict.fromkeys(values)]


def _seed_ranges(text: str) -> list[range]:
    matches = [_SEEDS.fullmatch(part) for part in text.split(",")]
    ranges = [range(int(m[1]), int(m[2] or m[1]) + 1) if m else range(0) for m in matches]
    if not all(ranges):
        raise UnusableError(f"--seeds {quoted(text)}: expected seeds or ranges, such as 0-9,42.")
    return ranges


def _parsed(written: str) -> object:
    try:
        value = json.loads(written)
    except (ValueError, RecursionError):
        return written
    return value if not isinstance(value, float) or math.isfinite(value) else written
