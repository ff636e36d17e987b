"""Bakes for tests, and ways to tamper with them."""

import hashlib
import io
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from drillbay.records.bake.file import encode, read_bake

FROZEN = Path(__file__).parents[1] / "bakes" / "files" / "format-1.bake"
HALT = ("--set", "sequence.clearance=0.09")
"""The first move fails its gate, so the bake is a quarter of a second long."""


def with_record(source: Path, path: Path, **fields: Any) -> Path:
    bake = read_bake(source)
    path.write_bytes(encode(replace(bake, record=bake.record | fields)))
    return path


def resealed(data: bytes, members: dict[str, bytes | None]) -> bytes:
    """With these members replaced or dropped, and a checksum that matches."""
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(stream, "w") as new:
        for name in old.namelist():
            if (content := members.get(name, old.read(name))) is not None:
                new.writestr(name, content, zipfile.ZIP_DEFLATED)
        new.comment = old.comment
    body = stream.getvalue()[:-64]
    return body + hashlib.sha256(body).hexdigest().encode()
