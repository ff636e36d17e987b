from pathlib import Path

import pytest

from drillbay.formats.loading import load_pack
from tests.support.desk import Desk
from tests.support.xvfb import x_display

__all__ = ["x_display"]


@pytest.fixture(scope="session")
def workshop():
    return load_pack(str(Path(__file__).with_name("workshop.json"))).pack


@pytest.fixture
def desk(workshop):
    return Desk(workshop)
