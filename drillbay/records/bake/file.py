"""A bake's file: a ZIP archive of JSON and `.npy` arrays, sealed by a digest of all its bytes."""

import hashlib
import io
import json
import math
import struct
import zipfile
import zlib
from pathlib import Path
from tokenize import TokenError
from typing import Any, NoReturn

import numpy as np

from drillbay.errors import UnusableError
from drillbay.formats.bake_marks import FIRST_MEMBER, SEAL
from drillbay.formats.loading import LARGEST_PACK
from drillbay.formats.problems import refuse
from drillbay.records.bake.axes import Numbers
from drillbay.records.bake.contents import Bake
from drillbay.records.bake.samples import Samples
from drillbay.records.bake.soundness import check_sound

FORMAT = 1
LARGEST = 512 << 20
"""Bytes, of the file and of all that it unpacks to."""

_LARGEST_TEXT = 4 * LARGEST_PACK
_DIGEST = 64  # characters
_RECORD, _PACK, _EVENTS, _CUTS = "bake.json", "pack.json", "events.json", "cuts.npy"
_MALFORMED = (
    *(zipfile.BadZipFile, zlib.error, struct.error, TokenError, SyntaxError, EOFError),
    *(ValueError, TypeError, LookupError, AttributeError, OverflowError, RuntimeError),
)


def encode(bake: Bake) -> bytes:
    """Nothing in it depends on the time, the system or a path."""
    members = {
        FIRST_MEMBER: f"{FORMAT}\n".encode(),
        _RECORD: json.dumps(bake.record, indent=1, allow_nan=False).encode(),
        _PACK: bake.pack_text.encode(),
        _EVENTS: json.dumps(bake.events, allow_nan=False).encode(),
        **{f"{name}.npy": _packed(column) for name, column in bake.samples._asdict().items()},
        _CUTS: _packed(bake.cuts),
    }
    if sum(map(len, members.values())) > LARGEST:
        raise UnusableError(
            f"{bake.name}: its samples pass the limit of {LARGEST >> 20} MiB. Shorten the "
            "sequence, or have fewer bodies."
        )
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in members.items():
            member = zipfile.ZipInfo(name)
            member.create_system, member.external_attr = 3, 0o644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
        archive.comment = SEAL + bytes(_DIGEST)
    sealed = stream.getvalue()[:-_DIGEST]
    return sealed + _digest(sealed)


def read_bake(path: Path) -> Bake:
    """Raises `FileProblems`, unless every byte is as it was written."""
    try:
        if path.stat().st_size > LARGEST:
            refuse(str(path), f"it is larger than a bake's limit of {LARGEST >> 20} MiB.")
        data = path.read_bytes()
    except OSError as error:
        refuse(str(path), f"it cannot be read ({error.strerror}). Check the path and access.")
    return decode(data, str(path))


def decode(data: bytes, name: str) -> Bake:
    sealed = data[:-_DIGEST]
    if not sealed.endswith(SEAL):
        _damaged(name, "it does not end with its checksum, so it was cut short or changed")
    if _digest(sealed) != data[-_DIGEST:]:
        _damaged(name, "its checksum does not match, so it has changed since it was written")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            bake = _unpack(archive, name)
        check_sound(bake)
    except _MALFORMED as error:
        _damaged(name, f"its checksum matches, but drillbay did not write it ({error!r:.200})")
    return bake


def _unpack(archive: zipfile.ZipFile, name: str) -> Bake:
    if sum(member.file_size for member in archive.infolist()) > LARGEST:
        refuse(name, f"it unpacks to more than a bake's limit of {LARGEST >> 20} MiB.")

    def read(member: str, most: int = LARGEST) -> bytes:
        entry = archive.getinfo(member)
        if entry.file_size > most or entry.compress_type != zipfile.ZIP_DEFLATED:
            raise ValueError(f"{member} is too large, or is not deflated")
        with archive.open(entry) as stream:
            return stream.read(entry.file_size)  # Without a size, it would inflate all there is.

    if (version := int(read(FIRST_MEMBER, 10))) != FORMAT:
        refuse(name, f"this bake has format {version}, and this release reads {FORMAT}. Update it.")
    return Bake(
        name=name,
        record=_parsed(read(_RECORD, _LARGEST_TEXT)),
        pack_text=read(_PACK, _LARGEST_TEXT).decode(),
        events=_parsed(read(_EVENTS, _LARGEST_TEXT)),
        samples=Samples(*(_array(read(f"{column}.npy")) for column in Samples._fields)),
        cuts=_array(read(_CUTS)),
    )


def _digest(sealed: bytes) -> bytes:
    return hashlib.sha256(sealed).hexdigest().encode()


def _packed(array: Numbers) -> bytes:
    stream = io.BytesIO()
    # With time running fastest, like numbers lie together and deflate further.
    np.lib.format.write_array(stream, np.asfortranarray(array, "<f8"), (1, 0), allow_pickle=False)
    return stream.getvalue()


def _array(data: bytes) -> Numbers:
    """Only the bytes that are there become numbers, whatever the header claims."""
    stream = io.BytesIO(data)
    np.lib.format.read_magic(stream)
    shape, fortran, kind = np.lib.format.read_array_header_1_0(stream)
    if kind != np.dtype("<f8"):
        raise ValueError("an array is not of float64")
    numbers = np.frombuffer(data, "<f8", offset=stream.tell())
    return np.ascontiguousarray(numbers.reshape(shape, order="F" if fortran else "C"))


def _parsed(text: bytes) -> Any:
    def finite(written: str) -> float:
        if not math.isfinite(number := float(written)):
            raise ValueError("a number is not finite")
        return number

    return json.loads(text, parse_float=finite, parse_constant=finite)


def _damaged(name: str, cause: str) -> NoReturn:
    refuse(name, f"this bake is damaged: {cause}. Copy it again, or make a new bake.")
