"""What facility files have in common: their schemas' names, their version and the built-in ones."""

import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from drillbay.formats.fields import Fields, Span
from drillbay.formats.model_files import shipped

LAYOUT_SCHEMA, SCENARIO_SCHEMA = "facility-layout", "facility"
VERSION = 1
_ANY = Span(-math.inf, math.inf)
_NAMES = {LAYOUT_SCHEMA: "a layout", SCENARIO_SCHEMA: "a facility scenario"}


@cache
def builtin_layouts() -> Mapping[str, Path]:
    return {file.stem: file for file in sorted(shipped("assets").glob("layouts/*.json"))}


def check_envelope(top: Fields, schema: str) -> None:
    top["$schema"].string("")
    if (found := top["schema"].node.value) != schema:
        what = _NAMES.get(found, "something else") if isinstance(found, str) else "something else"
        top["schema"].stop(f'this is {what}. Give {_NAMES[schema]}, with "schema": "{schema}".')
    if top["version"].number(_ANY, VERSION) != VERSION:
        top["version"].stop(
            f'this release reads "version": {VERSION}. A later one needs an update.'
        )
