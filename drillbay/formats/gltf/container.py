"""The two forms of a model's file, and the bytes that its JSON points to."""

import base64
import json
import re
import struct
from collections.abc import Callable
from typing import TypeAlias
from urllib.parse import unquote

from drillbay.errors import UnusableError
from drillbay.formats.gltf.document import Entry
from drillbay.formats.gltf.limits import LARGEST_FILE, LARGEST_JSON
from drillbay.formats.problems import Report, quoted

Beside: TypeAlias = Callable[[str], bytes]
"""Reads a file by its path from the model's folder, or raises `UnusableError`."""

_JSON, _BINARY = b"JSON", b"BIN\0"
_SCHEME_OR_ROOT = re.compile(r"[A-Za-z][\w+.-]*:|/")
_CUT = "Copy or export it again."


class Container:
    def __init__(self, content: bytes, report: Report, beside: Beside) -> None:
        self._beside, self._size = beside, len(content)
        text, self._binary = _chunks(content, report) if content[:4] == b"glTF" else (content, None)
        self.root = Entry(_parse(text, report), "", report, None)
        self._buffers: dict[str, memoryview] = {}

    def span(self, view: Entry) -> memoryview:
        """What an entry's `buffer`, `byteOffset` and `byteLength` point to."""
        buffer = self._buffer(view.follow("buffer", "buffers"))
        start, length = view.integer("byteOffset", 0), view.integer("byteLength", least=1)
        if start + length > len(buffer):
            view.refuse(f"it ends at byte {start + length:,} of {len(buffer):,}. {_CUT}")
        return buffer[start : start + length]

    def fetch(self, entry: Entry) -> bytes:
        """What an entry's `uri` holds or names."""
        uri = entry.text("uri", None)
        if uri.startswith("data:"):
            try:
                return base64.b64decode(uri.partition(";base64,")[2] or "?", validate=True)
            except ValueError:
                entry.refuse(f"its data is not base64. {_CUT}", "uri")
        path = unquote(uri).replace("\\", "/")
        if _SCHEME_OR_ROOT.match(path):
            mend = "Put that file beside the model, or export one .glb."
            entry.refuse(f"{quoted(uri)} is not a path from the model's folder. {mend}", "uri")
        try:
            content = self._beside(path)
        except UnusableError as error:
            entry.refuse(str(error), "uri")
        self._size += len(content)
        if self._size > LARGEST_FILE:
            entry.refuse(f"with its files, the model passes the limit of {LARGEST_FILE >> 20} MiB.")
        return content

    def _buffer(self, buffer: Entry) -> memoryview:
        if buffer.path not in self._buffers:
            if "uri" in buffer:
                content = memoryview(self.fetch(buffer))
            elif buffer.path == "buffers[0]" and self._binary is not None:
                content = self._binary
            else:
                buffer.refuse(f'it has no "uri", and the file has no binary chunk for it. {_CUT}')
            if (wanted := buffer.integer("byteLength", least=1)) > len(content):
                buffer.refuse(f"it is cut short, at {len(content):,} of {wanted:,} bytes. {_CUT}")
            self._buffers[buffer.path] = content[:wanted]
        return self._buffers[buffer.path]


def _chunks(content: bytes, report: Report) -> tuple[bytes, memoryview | None]:
    if len(content) < 20:
        report.stop(0, "", f"it is cut short, at {len(content)} bytes. {_CUT}")
    version, size = struct.unpack_from("<II", content, 4)
    if version != 2:
        report.stop(0, "", f"it is glTF {version}. Export it as glTF 2.0.")
    if size > len(content):
        report.stop(0, "", f"it is cut short, at {len(content):,} of {size:,} bytes. {_CUT}")
    found, at = list[tuple[bytes, memoryview]](), 12
    while at + 8 <= size and len(found) < 2:
        length, kind = struct.unpack_from("<I4s", content, at)
        if (at := at + 8 + length) > size:
            report.stop(0, "", f"a chunk runs past the end of the file. {_CUT}")
        found.append((kind, memoryview(content)[at - length : at]))
    if not found or found[0][0] != _JSON:
        report.stop(0, "", f"its first chunk is not JSON. {_CUT}")
    return bytes(found[0][1]).rstrip(b"\0"), dict(found[1:]).get(_BINARY)


def _parse(text: bytes, report: Report) -> object:
    # A .gltf may hold its buffers as text, which is cheap to parse. Structure is not.
    if sum(map(text.count, (b",", b"[", b"{"))) > LARGEST_JSON // 8:
        report.stop(0, "", "its JSON has more values than the limit. Simplify the model.")
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        if text.startswith(b"version https://git-lfs"):
            report.stop(0, "", "this is a Git LFS pointer, not the model. Run `git lfs pull`.")
        report.stop(error.lineno, "", f"this is not a glTF model, or is cut short: {error.msg}.")
    except (ValueError, RecursionError):
        document = None
    if not (isinstance(document, dict) and "asset" in document):
        report.stop(0, "", "this is not a glTF model. Export it as glTF 2.0, in a .glb.")
    return document
