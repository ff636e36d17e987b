"""Opens facility files."""

from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from drillbay.formats.facility.build_rules import read_build
from drillbay.formats.facility.builds import Build
from drillbay.formats.facility.layout import Layout
from drillbay.formats.facility.layouts import read_layout
from drillbay.formats.fields import Fields, Reader
from drillbay.formats.loading import LAYOUT_SCHEMA, SCENARIO_SCHEMA, open_document
from drillbay.formats.problems import FileProblems, Problem

VERSION = 1
_NAMES = {LAYOUT_SCHEMA: "a layout", SCENARIO_SCHEMA: "a facility scenario"}
_Content = TypeVar("_Content")


class Read(NamedTuple, Generic[_Content]):
    content: _Content
    warnings: tuple[Problem, ...]


def load_layout(name: str) -> Read[Layout]:
    """Raises `FileProblems`."""
    reader, top = _open(name, LAYOUT_SCHEMA)
    return _finished(reader, read_layout(top, name))


def load_build(name: str, built: Layout | None = None) -> Read[Build]:
    """Its filters are checked against `built`, or else the layout that it starts from."""
    reader, top = _open(name, SCENARIO_SCHEMA)
    if top["scenarioType"].choice(("perform", "produce"), "perform") != "produce":
        top["scenarioType"].stop('this release reads only scenarios of the type "produce".')
    written = top["layout"].required("the path of the layout that the trainee starts from")
    if (path := written.string(None)) is not None and built is None:
        try:
            built = load_layout(str(Path(name).parent / path.replace("\\", "/"))).content
        except FileProblems as refused:
            first = next(each for each in refused.problems if each.severity == "error")
            written.stop(f"that layout cannot be used: {first}")
    spaces = [space.id for space in built.spaces] if built else []
    return _finished(reader, read_build(top, name, spaces))


def _open(name: str, schema: str) -> tuple[Reader, Fields]:
    reader = open_document(name)
    top = reader.root.fields()
    top["$schema"].string("")
    if (found := top["schema"].node.value) != schema:
        what = _NAMES.get(found, "something else") if isinstance(found, str) else "something else"
        top["schema"].stop(f'this is {what}. Give {_NAMES[schema]}, with "schema": "{schema}".')
    if top["version"].node.value not in (None, VERSION):
        top["version"].stop(
            f'this release reads "version": {VERSION}. A later one needs an update.'
        )
    return reader, top


def _finished(reader: Reader, content: _Content) -> Read[_Content]:
    reader.finish()
    reader.report.raise_errors()
    return Read(content, reader.report.problems)
