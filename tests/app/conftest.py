from pathlib import Path

import pytest

from tests.support.gl import gl  # noqa: F401
from tests.support.small_pack import write_small
from tests.support.xvfb import x_display  # noqa: F401


@pytest.fixture(autouse=True)
def data_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    monkeypatch.setenv("DRILLBAY_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def small(tmp_path: Path) -> Path:
    return write_small(tmp_path)
