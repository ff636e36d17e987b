from pathlib import Path

import pytest

from drillbay.app.bench import new_process, runs, stages
from drillbay.errors import DeviceError
from tests.support.gl import gl  # noqa: F401
from tests.support.small_pack import write_small
from tests.support.xvfb import x_display  # noqa: F401


@pytest.fixture
def small(tmp_path: Path) -> Path:
    return write_small(tmp_path)


@pytest.fixture
def brisk(monkeypatch):
    """Spares a test the new process, the yardstick and the full collections."""
    monkeypatch.setattr(new_process, "time_first_frame", lambda arguments: 1.0)
    monkeypatch.setattr(runs, "yardstick", lambda: [1000.0, 1000.0])
    monkeypatch.setattr(runs, "gc", type("Idle", (), dict.fromkeys(("unfreeze", "collect"), int)))


@pytest.fixture
def no_gl(brisk, monkeypatch):
    def refuse():
        raise DeviceError("OpenGL 4.5 is not available.")

    monkeypatch.setattr(stages, "offscreen_context", refuse)
