"""Builds a peer that is written in C, for this processor."""

import ctypes
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmarks.peers.jobs import Missing

_FLAGS = ("-O3", "-march=native", "-shared", "-fPIC")
_CACHE_LINE = 64  # bytes


def build(source: Path) -> ctypes.CDLL:
    # Windows cannot delete a library that is loaded.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        library = Path(folder, source.stem + (".dll" if sys.platform == "win32" else ".so"))
        command = [*_compiler(), *_FLAGS, "-o", str(library), str(source)]
        ended = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if ended.returncode != 0:
            raise Missing(
                f"{command[0]} could not build {source.name}. Set CC to gcc or clang. "
                f"{ended.stderr.strip()[-500:]}".strip()
            )
        return ctypes.CDLL(str(library))


def _compiler() -> list[str]:
    if chosen := os.environ.get("CC", "").strip():
        words = [chosen] if shutil.which(chosen) else shlex.split(chosen)
        if not shutil.which(words[0]):
            raise Missing(f"CC names {words[0]}, which is not on PATH. Set it to gcc or clang.")
        return words
    for name in ("cc", "gcc", "clang"):
        if shutil.which(name):
            return [name]
    raise Missing("no C compiler is on PATH. Install gcc or clang, or name one in CC.")


def aligned(array: NDArray[Any]) -> NDArray[Any]:
    """A copy that starts on a cache line, as a C programmer would allocate it."""
    room = np.empty(array.nbytes + _CACHE_LINE, np.uint8)
    first = -room.ctypes.data % _CACHE_LINE
    copy = room[first : first + array.nbytes].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy
