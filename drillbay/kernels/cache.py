"""Keeps compiled kernels on disk, by what their sources say and not by where those lie."""

import hashlib
import os
import re
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core import caching

_KERNEL_IMPORT = re.compile(rb"^from (drillbay(?:\.render)?\.kernels\.\w+) import", re.MULTILINE)


def cache_folder() -> Path:
    """Where compiled kernels are kept: `DRILLBAY_CACHE`, or the user's cache folder."""
    if chosen := os.environ.get("DRILLBAY_CACHE"):
        return Path(chosen) / "kernels"
    variable = "LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME"
    return Path(os.environ.get(variable) or Path.home() / ".cache") / "drillbay" / "kernels"


def keep_on_disk(dispatcher: Any) -> None:
    usual = numba.config.CACHE_LOCATOR_CLASSES
    numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.{Locator.__name__}"
    try:
        dispatcher.enable_caching()
    except RuntimeError:
        pass  # It has no source file, or no folder can be written. So it compiles at each start.
    finally:
        numba.config.CACHE_LOCATOR_CLASSES = usual


class Locator(caching.InTreeCacheLocator):  # type: ignore[misc]
    """Every installation of one source shares a folder, so installing again compiles nothing."""

    def __init__(self, function: Callable[..., Any], file: str) -> None:
        super().__init__(function, file)
        self._cache_path = str(cache_folder() / _fingerprint(function.__module__))


@cache
def _fingerprint(module: str) -> str:
    """Changes with a module's source and with all the kernel sources that it reaches.

    Numba alone watches only the one file, so its cache goes stale when a helper changes.
    """
    source = Path(sys.modules[module].__file__ or "").read_bytes()
    digest = hashlib.sha256(source)
    for imported in _KERNEL_IMPORT.findall(source):
        if imported.decode() != __name__:
            digest.update(_fingerprint(imported.decode()).encode())
    return digest.hexdigest()[:12]
