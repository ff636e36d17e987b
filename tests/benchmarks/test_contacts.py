from importlib.util import find_spec

import pytest

from benchmarks.peers.jobs import matches
from benchmarks.peers.match import check
from tests.support.gl import require


@pytest.mark.parametrize(("peer", "module"), [("mujoco", "mujoco"), ("rapier", "rapier3d")])
def test_bodies_rest_where_a_peer_has_them_and_no_deeper(peer, module):
    for needed in ("mujoco", module):  # MuJoCo measures every side's overlaps.
        require(find_spec(needed) is not None, f"{needed} is not installed")
    found = {match.case: check(match) for match in matches("contacts", peer, 32)}
    assert list(found) == ["resting", "pile"]
    for figures in found.values():
        assert figures["ours_depth_mm"] < 0.15
