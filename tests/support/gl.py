"""Tests that need a device skip where it is missing, unless it has been promised."""

import os
from collections.abc import Iterator

import moderngl
import pytest

from drillbay.errors import DeviceError
from drillbay.render.offscreen import offscreen_context, release_context


def require(available: bool, reason: str) -> None:
    """Skips with `reason` unless `available`, or fails where DRILLBAY_REQUIRE_DEVICES=1."""
    if available:
        return
    if os.environ.get("DRILLBAY_REQUIRE_DEVICES") == "1":
        pytest.fail(f"DRILLBAY_REQUIRE_DEVICES=1, but {reason}", pytrace=False)
    pytest.skip(reason)


@pytest.fixture
def gl() -> Iterator[moderngl.Context]:
    """An offscreen context of the test's own. Import it into a conftest.py to use it."""
    yield from lent_context()


def lent_context() -> Iterator[moderngl.Context]:
    try:
        context = offscreen_context()
    except DeviceError as error:
        require(False, str(error))
    yield context
    release_context(context)
