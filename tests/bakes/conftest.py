from pathlib import Path

import pytest

from tests.support.bakes import HALT
from tests.support.command_line import Ran, drillbay
from tests.support.gl import gl  # noqa: F401


@pytest.fixture(scope="session")
def halted(tmp_path_factory: pytest.TempPathFactory) -> tuple[Path, Ran]:
    path = tmp_path_factory.mktemp("bakes") / "halted.bake"
    return path, drillbay("bake", "lunar", "-o", path, "--json", *HALT)
