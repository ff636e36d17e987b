"""Opens a layout and its rules, to grade the build or to walk it."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from drillbay.formats.facility.build_rules import read_build
from drillbay.formats.facility.builds import Build
from drillbay.formats.facility.envelope import (
    LAYOUT_SCHEMA,
    SCENARIO_SCHEMA,
    builtin_layouts,
    check_envelope,
)
from drillbay.formats.facility.layout import Layout
from drillbay.formats.facility.paperwork import read_references
from drillbay.formats.facility.site import open_site, read_site
from drillbay.formats.fields import Fields, Reader
from drillbay.formats.loading import Loaded, load_pack, open_document
from drillbay.formats.model_files import ModelFiles
from drillbay.formats.plugin import PluginParts
from drillbay.formats.problems import Problem

_Content = TypeVar("_Content")


class Read(NamedTuple, Generic[_Content]):
    content: _Content
    warnings: tuple[Problem, ...]


def load_layout(name: str) -> Read[Layout]:
    """Raises `FileProblems`."""
    reader, top = _open(name, LAYOUT_SCHEMA)
    return _finished(reader, read_site(top, name, ModelFiles({}, Path(name).parent)).layout)


def load_build(name: str, built: Layout | None = None) -> Read[Build]:
    """Its filters are checked against `built`, or else the layout that it starts from."""
    reader, top = _open_rules(name)
    top["layout"].required("the layout that the trainee starts from").string("")
    built = built or open_site(top["layout"], name, ModelFiles({}, Path(name).parent)).layout
    read_references(top)
    return _finished(reader, read_build(top, name, built))


def load_with_rules(
    layout: str,
    rules: str,
    overrides: Sequence[str] = (),
    plugins: Sequence[PluginParts] = (),
    note: Callable[[Path], object] = lambda path: None,
) -> Loaded:
    """The produce scenario `rules`, set in `layout` in place of its own. Raises `FileProblems`."""
    for name in (layout, rules):
        note(Path(name))
    _open(layout, LAYOUT_SCHEMA)
    _open_rules(rules)
    named = layout if layout in builtin_layouts() else Path(layout).absolute().as_posix()
    return load_pack(rules, (f"layout={json.dumps(named)}", *overrides), plugins, False, note)


def _open_rules(name: str) -> tuple[Reader, Fields]:
    reader, top = _open(name, SCENARIO_SCHEMA)
    if top["scenarioType"].choice(("perform", "produce"), "perform") != "produce":
        top["scenarioType"].stop('only a scenario of the type "produce" has rules to grade by.')
    return reader, top


def _open(name: str, schema: str) -> tuple[Reader, Fields]:
    reader = open_document(name)
    top = reader.root.fields()
    check_envelope(top, schema)
    return reader, top


def _finished(reader: Reader, content: _Content) -> Read[_Content]:
    reader.finish()
    reader.report.raise_errors()
    return Read(content, reader.report.problems)
