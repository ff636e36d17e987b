import pytest

import drillbay as db
from tests.support.panels import bench


@pytest.fixture
def opened():
    """As `Equipment.open`, and it disposes of them afterwards."""
    made = []

    def open(id, type="pneumatic_panel"):
        made.append(db.Equipment.open(id, type))
        return made[-1]

    yield open
    for each in made:
        each.dispose()


@pytest.fixture(params=["alone", "simulated"])
def panel(request, opened):
    if request.param == "alone":
        return opened("air")
    return db.Equipment.of(db.Simulation(bench()).world, "air")
