from pathlib import Path

import pytest

from tests.support.command_line import drillbay
from tests.support.small_pack import write_small


@pytest.fixture
def recorded(tmp_path: Path) -> Path:
    """An autopilot attempt at the small pack, whose file has then been deleted."""
    pack, path = write_small(tmp_path), tmp_path / "small.attempt"
    ran = drillbay("run", pack, "--headless", "--autopilot", "--record", path, "--seed", 7)
    assert ran.code == 0, ran.err
    pack.unlink()
    return path
