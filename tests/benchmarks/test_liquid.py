from importlib.util import find_spec

import pytest

from benchmarks.peers.jobs import JOBS, Missing, matches
from benchmarks.peers.match import check
from tests.support.gl import require


def agreement(job, peer, size):
    require(peer != "warp" or find_spec("warp") is not None, "warp-lang is not installed")
    try:
        (match,) = matches(job, peer, size)
    except Missing as error:
        require(False, str(error))
    return check(match)


@pytest.mark.parametrize("peer", JOBS["particles"])
def test_particles_land_where_a_peer_has_them(peer):
    figures = agreement("particles", peer, 3000)
    assert figures["removed_by_one_side"] == 0
    # A tenth of 3150 droplets of 0.001 ml land, and the tray covers a quarter of the ground.
    assert figures["floor_ml"] == pytest.approx(0.24, rel=0.25)
    assert figures["tray_ml"] == pytest.approx(0.08, rel=0.4)


@pytest.mark.parametrize("peer", JOBS["film"])
def test_the_film_flows_as_a_peer_has_it(peer):
    assert agreement("film", peer, 40)["depth_error_nm"] <= 20
