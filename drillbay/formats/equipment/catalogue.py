"""The types that a pack can place: the built-in ones, and its own."""

from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

from drillbay.errors import UnusableError
from drillbay.formats import jsonc
from drillbay.formats.equipment.modelled import DEFAULT, file_of, with_model
from drillbay.formats.equipment.type_reader import read_type
from drillbay.formats.equipment.types import EquipmentType
from drillbay.formats.fields import Reader, Value
from drillbay.formats.ids import Ids
from drillbay.formats.model_files import ModelFiles, shipped
from drillbay.formats.problems import Problem, Report, quoted, suggestion
from drillbay.formats.scene import Material, Shape, Text
from drillbay.formats.schema1.assets import read_source

MOST_TYPES = 1000
_CRATE = Shape("box", (0.5, 0.5, 0.5), Material((0.55, 0.5, 0.6)), (0.0, 0.25, 0.0))


@cache
def builtin_types() -> Mapping[str, Path]:
    return {file.stem: file for file in sorted(shipped("assets").glob("equipment/*.json"))}


class Catalogue:
    """A built-in type that is used is kept with the pack's files, so an attempt outlives it."""

    def __init__(self, files: ModelFiles | None = None) -> None:
        self.files = files or ModelFiles({})
        self._known: dict[str, EquipmentType] = {}
        self._modelled: dict[tuple[EquipmentType, ModelFiles, str, bool], EquipmentType] = {}

    def add(self, value: Value) -> None:
        """Those of a `customEquipmentTypes`. One with a built-in type's id takes its place."""
        ids = Ids()
        for fields in value.records(MOST_TYPES):
            kind = read_type(fields, ids.claim(fields["id"], "type"))
            if kind.id:
                self._known[kind.id] = kind

    def get(self, name: str) -> EquipmentType | None:
        if name not in self._known:
            text = self.files.builtin(f"@equipment/{name}", builtin_types().get(name))
            if text is None:
                return None
            self._known[name] = _builtin(name, text)
        return self._known[name]

    def modelled(self, kind: EquipmentType, value: Value, carried: bool) -> EquipmentType:
        """With the variant or the file that a placement's `model` names."""
        if (name := value.string(None)) is None:
            return kind
        if (src := file_of(kind, name)) is None:
            mend = suggestion(name, [DEFAULT, *dict(kind.variants)])
            value.warn(f"{quoted(name)} is no variant or glTF file, so it has the default.{mend}")
        if not src or (model := read_source(src, value, self.files)) is None:
            return kind
        if (key := (kind, self.files, src, carried)) not in self._modelled:
            try:
                self._modelled[key] = with_model(kind, model, src, carried)
            except UnusableError as error:
                value.error(f"{quoted(src)} cannot stand in for a {quoted(kind.id)}: {error}")
        return self._modelled.get(key, kind)

    def unknown(self, name: str, otherwise: str = ' Define it in "customEquipmentTypes".') -> str:
        """What to say of a name that `get` does not know."""
        mend = suggestion(name, {*builtin_types(), *self._known})
        return f"there is no equipment type {quoted(name)}.{mend or otherwise}"


@lru_cache(maxsize=256)
def stand_in(name: str) -> EquipmentType:
    """For a type that is not known, so that a build can still be graded and walked."""
    return EquipmentType(name, Text(name), (_CRATE,))


@lru_cache(maxsize=256)
def _builtin(name: str, text: str) -> EquipmentType:
    return parse_type(text, f"assets/equipment/{name}.json", name)[0]


def parse_type(text: str, file: str, id: str = "") -> tuple[EquipmentType, tuple[Problem, ...]]:
    """A file that is one type, and its warnings. Raises `FileProblems`."""
    report = Report(file)
    reader = Reader(jsonc.parse(text, report), report)
    top = reader.root.fields()
    written = top["id"].string("custom")
    kind = read_type(top, id or written)
    reader.finish()
    report.raise_errors()
    return kind, report.problems
