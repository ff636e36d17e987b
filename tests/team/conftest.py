from contextlib import ExitStack

import pytest

from drillbay.sim.warmup import warm_up
from tests.support.small_pack import small_pack
from tests.support.team_table import Table


@pytest.fixture
def table(tmp_path):
    """Makes a `Table`, of the small pack unless it is given another."""
    with ExitStack() as stack:

        def make(players, pack=None, **wishes):
            warm_up(pack=(pack := pack or small_pack()))
            return stack.enter_context(Table(pack, players, tmp_path / "team.attempt", **wishes))

        yield make
