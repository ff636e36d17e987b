"""Imports pyopenxr for a test module, which is skipped where the libraries that it loads lack."""

from types import ModuleType

import pytest

from tests.support.gl import require


def import_xr() -> ModuleType:
    try:
        import xr
    except Exception as error:  # PyOpenGL fails to import in many ways
        try:
            require(False, f"pyopenxr cannot be loaded: {error!r}")
        except pytest.skip.Exception as skipped:
            pytest.skip(skipped.msg, allow_module_level=True)
    return xr
