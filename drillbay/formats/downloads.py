"""Models at https addresses. One is fetched only when the user allows it, and is then kept."""

import hashlib
import os
import time
from contextlib import suppress
from typing import Any

from drillbay.errors import UnusableError
from drillbay.formats.gltf.limits import LARGEST_FILE
from drillbay.kernels.cache import cache_folder

_SILENCE, _PATIENCE = 20, 600  # s with no answer, and s in all


def is_address(src: str) -> bool:
    return src.lower().startswith(("https://", "http://"))


def downloaded(address: str, allowed: bool) -> bytes:
    if not address.lower().startswith("https://"):
        raise UnusableError("only https addresses are fetched. Use one, or save the file yourself.")
    kept = cache_folder().with_name("models") / hashlib.sha256(address.encode()).hexdigest()
    with suppress(OSError):
        return kept.read_bytes()
    if not allowed:
        raise UnusableError(
            f"{address[:200]} has not been downloaded. If you trust it, run `drillbay check` on "
            "this pack with --allow-download."
        )
    content = _fetch(address)
    if not content.lstrip().startswith((b"glTF", b"{")):
        raise UnusableError(f"{address[:200]} is not a glTF model. Give the file's own address.")
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        partial = kept.with_suffix(f".{os.getpid()}")
        partial.write_bytes(content)
        partial.replace(kept)
    return content


def _fetch(address: str) -> bytes:
    from http.client import HTTPException
    from urllib import request

    class OnlyHttps(request.BaseHandler):
        def default_open(self, asked: Any) -> None:
            if asked.type != "https":
                raise OSError("it redirects to an address that is not https")

    content, deadline = bytearray(), time.monotonic() + _PATIENCE
    try:
        with request.build_opener(OnlyHttps).open(address, timeout=_SILENCE) as answer:
            while block := answer.read1(1 << 20):
                content += block
                if len(content) + (answer.length or 0) > LARGEST_FILE:
                    raise OSError(f"it is larger than the limit of {LARGEST_FILE >> 20} MiB")
                if time.monotonic() > deadline:
                    raise OSError(f"it took more than {_PATIENCE} s")
            if answer.length:
                raise OSError("it was cut short")
    except (OSError, ValueError, HTTPException) as error:
        raise UnusableError(f"{address[:200]} cannot be downloaded: {error}.") from error
    return bytes(content)
