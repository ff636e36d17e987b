"""Finds a pack, reads it, and hands it to the compiler for its schema."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from drillbay.formats import jsonc
from drillbay.formats.fields import Fields, Reader
from drillbay.formats.overrides import apply_override
from drillbay.formats.pack import Pack, PackSource
from drillbay.formats.problems import Problem, Report, quoted, refuse, suggestion
from drillbay.formats.schema1.compiler import compile_pack
from drillbay.formats.text_file import read_lines

LARGEST_PACK = 8 << 20
"""Bytes."""

_PACK_FILE = "pack.json"
_MODEL_SUFFIXES = (".glb", ".gltf")


@dataclass(frozen=True)
class Loaded:
    pack: Pack
    warnings: tuple[Problem, ...]


def builtin_packs() -> dict[str, Path]:
    """Each built-in pack's file, in the order of their names."""
    package = Path(__file__).resolve().parent.parent
    # A wheel has them inside the package, and a checkout beside it.
    folder = package / "packs" if (package / "packs").is_dir() else package.parent / "packs"
    return {file.parent.name: file for file in sorted(folder.glob(f"*/{_PACK_FILE}"))}


def load_pack(name_or_path: str, overrides: Sequence[str] = ()) -> Loaded:
    """Loads a built-in pack, a file, or a folder that holds `pack.json`. Raises `FileProblems`."""
    path, name = _locate(name_or_path)
    if path.suffix.lower() in _MODEL_SUFFIXES:
        refuse(name, "model files are not supported yet. Give a pack, which is a JSON file.")
    text = "".join(read_lines(path, name, LARGEST_PACK, LARGEST_PACK))
    # An attempt stores the name as UTF-8, which a file's name need not be.
    name = name.encode(errors="replace").decode()
    return load_source(PackSource(name, text, tuple(overrides)))


def load_source(source: PackSource) -> Loaded:
    """Loads a pack from its text, as an attempt stores it. Raises `FileProblems`."""
    report = Report(source.name or "pack")
    if len(source.text) > LARGEST_PACK:
        report.stop(0, "", f"it is larger than the limit of {LARGEST_PACK >> 20} MiB.")
    document = jsonc.parse(source.text, report)
    if not isinstance(document.value, dict):
        report.stop(document.line, "", 'this is not a pack. One starts with { "schema": 1.')
    for override in source.overrides:
        apply_override(document, override, report)
    reader = Reader(document, report)
    top = reader.root.fields()
    _require_schema_1(top)
    pack = compile_pack(top, source)
    reader.finish()
    report.raise_errors()
    return Loaded(pack, report.problems)


def _locate(name_or_path: str) -> tuple[Path, str]:
    """The file, and what messages call it. A built-in name wins, so it means one thing anywhere."""
    packs = builtin_packs()
    if name_or_path in packs:
        return packs[name_or_path], f"packs/{name_or_path}/{_PACK_FILE}"
    path = Path(name_or_path)
    # Unlike Path's, these tests never raise, however odd the name.
    if os.path.isdir(name_or_path):  # noqa: PTH112
        return path / _PACK_FILE, str(path / _PACK_FILE)
    if not os.path.exists(name_or_path):  # noqa: PTH110
        bare = len(path.parts) <= 1 and not path.suffix
        mend = suggestion(name_or_path, packs) if bare else " Check the path."
        refuse(name_or_path or '""', f"there is no such file or built-in pack.{mend}")
    return path, name_or_path


def _require_schema_1(top: Fields) -> None:
    schema = top["schema"]
    named = schema.node.value
    if isinstance(named, float) and named == 1:
        return
    if named is None:
        schema.stop('missing. A pack starts with "schema": 1.')
    if named == "1":
        schema.stop('write the number without quotes: "schema": 1.')
    written = f"{named:g}" if isinstance(named, float) else quoted(str(named))
    what = f"schema {written}" if isinstance(named, float | str) else "this schema"
    schema.stop(f'{what} is not supported yet. This release runs packs with "schema": 1.')
