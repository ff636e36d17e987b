"""Finds a pack, reads it, and hands it to the compiler for its schema."""

import math
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from pathlib import Path
from typing import NoReturn

from drillbay.errors import UnusableError
from drillbay.formats import jsonc
from drillbay.formats.bake_marks import is_bake
from drillbay.formats.facility.compiler import compile_facility
from drillbay.formats.facility.envelope import LAYOUT_SCHEMA, SCENARIO_SCHEMA, builtin_layouts
from drillbay.formats.fields import Fields, Reader, Value
from drillbay.formats.gltf.reading import Reading
from drillbay.formats.jsonc import Node
from drillbay.formats.lone_model import pack_text
from drillbay.formats.model_files import LARGEST_TEXT, SUFFIXES, ModelFiles, shipped
from drillbay.formats.overrides import MissionFlag, apply_override
from drillbay.formats.pack import Pack, PackSource
from drillbay.formats.plugin import PluginParts
from drillbay.formats.problems import FileProblems, Problem, Report, quoted, refuse, suggestion
from drillbay.formats.schema1.compiler import compile_pack
from drillbay.formats.schema2.compiler import compile_mission
from drillbay.formats.schema2.wording import check_wording
from drillbay.formats.sources import with_sources
from drillbay.formats.text_file import read_lines
from drillbay.formats.variant import is_variant, read_variant

LARGEST_PACK = LARGEST_TEXT

PACK_FILE = "pack.json"


@dataclass(frozen=True)
class Loaded:
    pack: Pack
    warnings: tuple[Problem, ...]


def builtin_packs() -> dict[str, Path]:
    """Each built-in pack's file, in the order of their names."""
    return {file.parent.name: file for file in sorted(shipped("packs").glob(f"*/{PACK_FILE}"))}


def builtin_variants() -> dict[str, Path]:
    """The files that lie beside a built-in pack's own, each under the name PACK/FILE."""
    return {
        f"{name}/{file.stem}": file
        for name, pack in builtin_packs().items()
        for file in sorted(pack.parent.glob("*.json"))
        if file != pack
    }


def load_pack(
    name_or_path: str,
    overrides: Sequence[str] = (),
    plugins: Sequence[PluginParts] = (),
    download: bool = False,
    note: Callable[[Path], object] = lambda path: None,
) -> Loaded:
    """Loads a pack, a variant or a lone model: built in, a file, or a folder with `pack.json`.

    `download` lets it fetch the models that are at https addresses. `note` is told of each
    file before it is looked for. Raises `FileProblems`.
    """
    path, name = _locate(name_or_path)
    note(path)
    files = ModelFiles({}, path.parent, download, note)
    source = _around_model(path, name, files) if is_model(path) else _read(path, name)
    document, report = _parse(source)
    if not is_variant(document):
        source = replace(source, overrides=tuple(overrides))
        return _compile(document, report, source, plugins, files)
    top = Reader(document, report).root.fields()
    schema = _read_schema(top)
    variant = read_variant(top)
    report.raise_errors()
    origins = [f"as set at {source.name}:{line}" for line in variant.lines]
    path, name = _locate_base(variant.base, path, source.name)
    note(path)
    if not os.path.exists(path):  # noqa: PTH110
        variant.base.stop(
            f"there is no file {quoted(name)}, nor such a built-in pack. Give a built-in name, or "
            "a path from this file's folder."
        )
    base, files = _read(path, name), ModelFiles({}, path.parent, download, note)
    document, report = _parse(base)
    if is_variant(document):
        variant.base.stop("it is a variant too. Name a whole pack, and repeat what that one sets.")
    if (own := _read_schema(Reader(document, report).root.fields())) != schema:
        top["schema"].stop(f'its base has "schema": {own}. Give the same here.')
    base = replace(base, overrides=(*variant.overrides, *overrides))
    return _compile(document, report, base, plugins, files, origins)


def load_source(
    source: PackSource, plugins: Sequence[PluginParts] = (), folder: Path | None = None
) -> Loaded:
    """Loads a pack from its text, with all of `plugins`. Raises `FileProblems`.

    A model that `source` does not hold is looked for only if there is a `folder`.
    """
    return _compile(*_parse(source), source, plugins, ModelFiles(dict(source.files), folder))


def open_document(name: str) -> Reader:
    """Of any file that is written as a pack is. Raises `FileProblems`."""
    path, name = _builtin(name) or (Path(name), name)
    if not os.path.exists(path) or not name:  # noqa: PTH110
        refuse(name or '""', "there is no such file. Check the path.")
    return Reader(*_parse(_read(path, name)))


def is_model(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and not os.path.isdir(path)  # noqa: PTH112


def load_model(name: str, files: ModelFiles | None = None) -> Reading:
    """Raises `FileProblems`."""
    path, _ = _locate(name)
    try:
        return (files or ModelFiles({}, path.parent)).read(path.name, name)
    except FileProblems:
        raise
    except UnusableError as error:
        refuse(name, str(error))


def _around_model(path: Path, name: str, files: ModelFiles) -> PackSource:
    reading = load_model(name, files)
    if math.dist(*reading.bounds) < 1e-9:
        refuse(name, "at rest, its default scene has no size. Export it with a mesh that shows.")
    return PackSource(_storable(name), pack_text(path.name, reading))


def _read(path: Path, name: str) -> PackSource:
    if is_bake(path):
        refuse(name, "this is a bake, not a pack. Show it with `drillbay replay`.")
    text = "".join(read_lines(path, name, LARGEST_PACK, LARGEST_PACK))
    return PackSource(_storable(name), text)


def _storable(name: str) -> str:
    """An attempt stores the name as UTF-8, which a file's name need not be."""
    return name.encode(errors="replace").decode()


def _parse(source: PackSource) -> tuple[Node, Report]:
    report = Report(source.name or "pack")
    if len(source.text) > LARGEST_PACK:
        report.stop(0, "", f"it is larger than the limit of {LARGEST_PACK >> 20} MiB.")
    document = jsonc.parse(source.text, report)
    if not isinstance(document.value, dict):
        report.stop(document.line, "", 'this is not a pack. One starts with { "schema": 1.')
    return document, report


def _compile(
    document: Node,
    report: Report,
    source: PackSource,
    plugins: Sequence[PluginParts],
    files: ModelFiles,
    origins: Sequence[str] = (),
) -> Loaded:
    """`origins` say where the first overrides are written, if not on the command line."""
    for override, origin in zip_longest(source.overrides, origins, fillvalue=""):
        apply_override(document, override, report, origin)
    reader = Reader(document, report)
    top = reader.root.fields()
    if (schema := _read_schema(top)) != 2:
        _refuse_mission_flags(source.overrides, report)
    if isinstance(schema, str):
        pack = compile_facility(top, source, plugins, files)
    elif schema == 1:
        pack = with_sources(compile_pack(top, source, plugins, files), top["sources"])
    else:
        pack = compile_mission(top, source, plugins, files)
        check_wording(reader, top)
    reader.finish()
    report.raise_errors()
    return Loaded(pack, report.problems)


def _refuse_mission_flags(overrides: Sequence[str], report: Report) -> None:
    for flag in overrides:
        if isinstance(flag, MissionFlag):
            cause = 'this flag is for a mission ("schema": 2), and this pack is not one. Remove it.'
            report.stop(0, "", cause, flag.typed)


def _builtin(name: str) -> tuple[Path, str] | None:
    """A built-in name wins over a path, so it means one thing anywhere."""
    if layout := builtin_layouts().get(name):
        return layout, f"assets/layouts/{layout.name}"
    file = (builtin_packs() | builtin_variants()).get(name)
    return (file, f"packs/{file.parent.name}/{file.name}") if file else None


def _locate(name_or_path: str) -> tuple[Path, str]:
    """The file, and what messages call it."""
    if found := _builtin(name_or_path):
        return found
    path = Path(name_or_path)
    # Unlike Path's, these tests never raise, however odd the name.
    if os.path.isdir(name_or_path):  # noqa: PTH112
        return path / PACK_FILE, str(path / PACK_FILE)
    if not os.path.exists(name_or_path):  # noqa: PTH110
        mend = ""
        if len(path.parts) <= 1 and not path.suffix:
            mend = suggestion(name_or_path, [*builtin_packs(), *builtin_layouts()])
        elif path.parts and path.parts[0] in builtin_packs():
            mend = suggestion(name_or_path, builtin_variants())
        cause = "there is no such file or built-in pack."
        refuse(name_or_path or '""', cause + (mend or " Check the path."))
    return path, name_or_path


def _locate_base(base: Value, variant: Path, variant_name: str) -> tuple[Path, str]:
    written = base.string("").replace("\\", "/")
    if found := _builtin(written):
        return found
    if os.path.isdir(variant.parent / written):  # noqa: PTH112
        written = f"{written}/{PACK_FILE}"
    return variant.parent / written, (Path(variant_name).parent / written).as_posix()


def _read_schema(top: Fields) -> int | str:
    top["$schema"].string("")  # It is for the author's editor.
    schema = top["schema"]
    named = schema.node.value
    if named in (LAYOUT_SCHEMA, SCENARIO_SCHEMA):
        return str(named)
    if not (isinstance(named, float) and named in (1, 2)):
        _refuse_schema(schema)
    return int(named)


def _refuse_schema(schema: Value) -> NoReturn:
    named = schema.node.value
    if named is None:
        schema.stop(
            'missing. A pack starts with "schema": 1, a mission with 2, a facility scenario with '
            f'"{SCENARIO_SCHEMA}" and a layout with "{LAYOUT_SCHEMA}".'
        )
    if named in ("1", "2"):
        schema.stop(f'write the number without quotes: "schema": {named}.')
    written = f"{named:g}" if isinstance(named, float) else quoted(str(named))
    what = f"schema {written}" if isinstance(named, float | str) else "this schema"
    known = f'1 or 2, "{SCENARIO_SCHEMA}" or "{LAYOUT_SCHEMA}"'
    schema.stop(f'{what} is not supported yet. This release runs packs with "schema": {known}.')
