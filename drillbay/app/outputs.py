"""Writes the files that a user names, whole or not at all, and never over what is kept for good."""

import os
import re
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from drillbay.errors import UnusableError
from drillbay.formats.bake_marks import BAKE_SUFFIX, is_bake
from drillbay.records.attempt import SQLITE_MAGIC
from drillbay.records.places import SUFFIX
from drillbay.records.store import already_there

_PACK_KEY = re.compile(rb"""[{,\s]["']?(schema|steps)["']?\s*:""")
_EXPORTED = re.compile(rb'"generator":\s*"drillbay')
_JSON_SCHEMA = re.compile(rb'\s*{\s*"\$schema":\s*"http://json-schema[^"]*",\s*"title": "drillbay')
_QUOTING = (b'[\n{"id":', b"<!doctype html>", b"<!DOCTYPE html>")
"""How statements and reports begin. Their text may have a pack's keys, and no pack begins so."""
_SNIFFED = 1 << 20  # bytes
_DOCUMENTS = {".pdf", ".doc", ".docx", ".odt", ".xls", ".xlsx", ".ods"}


def check_new_attempt(path: Path) -> None:
    """Fails early, before a headset is put on, where recording to `path` would fail."""
    if os.path.lexists(path):
        raise already_there(path)
    _check_folder(path)


def check_not_a_document(path: Path, mend: str) -> None:
    """An office program would call a page or a CSV under one of its own suffixes corrupt."""
    if path.suffix.lower() in _DOCUMENTS:
        raise UnusableError(f"{path}: drillbay writes no {path.suffix} files. {mend}")


def check_new_bake(path: Path) -> None:
    """Fails before the work starts where `create` would fail after it."""
    if os.path.lexists(path):
        raise _taken(path)
    _check_folder(path)
    try:
        with suppress(FileNotFoundError):
            path.stat()  # A name may be too long.
    except OSError as error:
        raise _unwritable(path, error) from error


def create(path: Path, content: bytes) -> None:
    """Writes a bake whole or not at all, and never over anything, even what has just appeared."""
    draft = path.with_name(f".drillbay-{uuid.uuid4().hex}.part")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        _give_name(draft, path)
    except FileExistsError:
        raise _taken(path) from None
    except OSError as error:
        raise _unwritable(path, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _give_name(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)
    except FileExistsError:
        raise
    except OSError:  # FAT, and some network drives, have no hard links.
        path.touch(exist_ok=False)
        try:
            draft.replace(path)
        except OSError:
            path.unlink()
            raise


def _taken(path: Path) -> UnusableError:
    return UnusableError(
        f"{path}: this already exists, and a bake never overwrites anything. Give -o a new name."
    )


def check_output(path: Path, in_use: Iterable[Path | None] = ()) -> None:
    """Fails where writing `path` would, or would destroy something that cannot be made again."""
    mend = "Name another file."
    try:
        if path.is_dir():
            raise UnusableError(f"{path}: this is a folder. Name a file in it.")
        if any(other and os.path.realpath(other) == os.path.realpath(path) for other in in_use):
            raise UnusableError(f"{path}: this command also uses that file. {mend}")
        if path.is_file() and (kind := _treasure(path)):
            raise UnusableError(f"{path}: this is {kind}, which is never overwritten. {mend}")
    except OSError as error:
        raise _unwritable(path, error) from error
    if not os.path.lexists(path):
        _check_folder(path)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is complete."""
    check_output(path)
    direct = path.exists() and not path.is_file()  # a pipe or a device
    target = Path(os.path.realpath(path))
    draft = path if direct else target.with_name(f".drillbay-{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            yield file
        if not direct:
            draft.replace(target)
    except OSError as error:
        raise _unwritable(path, error) from error
    finally:
        if not direct:
            with suppress(OSError):
                draft.unlink()


def _treasure(path: Path) -> str | None:
    with path.open("rb") as file:
        start = file.read(_SNIFFED)
    if start.startswith(SQLITE_MAGIC) or path.suffix.lower() == SUFFIX:
        return "an attempt or a database"
    if is_bake(path) or path.suffix.lower() == BAKE_SUFFIX:
        return "a bake"
    # An exported bake is a model too, but can be made again.
    modelled = start.startswith(b"glTF") or path.suffix.lower() in (".glb", ".gltf")
    if start and modelled and not _EXPORTED.search(start):
        return "a model"
    if _JSON_SCHEMA.match(start) or start.startswith(_QUOTING):
        return None
    # Without its zero bytes, UTF-16 has the same keys as UTF-8.
    return "a pack" if _PACK_KEY.search(start.replace(b"\0", b"")) else None


def _check_folder(path: Path) -> None:
    if not os.access(path.parent, os.F_OK):
        raise UnusableError(f"{path}: there is no folder {path.parent}. Create it first.")
    if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise UnusableError(
            f"{path}: {path.parent} is not a folder that you can write to. Name another place."
        )


def _unwritable(path: Path, error: OSError) -> UnusableError:
    return UnusableError(
        f"{path}: it cannot be written: {error.strerror or error}. Close any program that has it "
        "open, free some space, or name another file."
    )
