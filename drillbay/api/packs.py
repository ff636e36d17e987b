"""`drillbay.load_pack`."""

import json
import os
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from drillbay.api.plugin import Plugin
from drillbay.errors import UnusableError
from drillbay.formats import loading
from drillbay.formats.pack import Pack, PackSource
from drillbay.formats.plugin_loading import load_plugins

_OPEN_ENDED = [{"instruction": "Explore.", "goal": {"type": "wait", "seconds": 86_400}}]


def load_pack(
    source: str | os.PathLike[str] | Mapping[str, Any],
    *,
    overrides: Mapping[str, Any] | None = None,
    plugins: Iterable[Plugin | str | os.PathLike[str]] = (),
) -> Pack:
    """Loads a built-in pack or a file, or builds a scene from a pack's keys.

    Those keys may leave out "schema", and "steps" too. `overrides` are as for `--set`. Each of
    `plugins` is a `Plugin`, a file or the name of an installed one. Problems raise `DrillbayError`.
    """
    if isinstance(plugins, Plugin | str | os.PathLike):
        plugins = [plugins]
    offered = [
        each._parts if isinstance(each, Plugin) else load_plugins([os.fspath(each)])[0]
        for each in plugins
    ]
    sets = tuple(f"{key}={as_json(value)}" for key, value in (overrides or {}).items())
    if isinstance(source, Mapping):
        usual = {"schema": 1, "steps": _OPEN_ENDED} if source.get("schema", 1) == 1 else {}
        text = as_json({**usual, "id": "scene", **source}, indent=1)
        loaded = loading.load_source(PackSource("scene", text, sets), offered, Path())
    else:
        loaded = loading.load_pack(os.fspath(source), sets, offered)
    for warning in loaded.warnings:
        warnings.warn(str(warning), stacklevel=2)
    return loaded.pack


def as_json(value: object, indent: int | None = None) -> str:
    def plain(odd: object) -> object:
        if isinstance(odd, np.ndarray | np.generic):
            return odd.tolist()
        raise UnusableError(f"a pack cannot hold a {type(odd).__name__}. Give what JSON can hold.")

    return json.dumps(value, default=plain, indent=indent, ensure_ascii=False)
