from importlib.util import find_spec

import pytest

from benchmarks.peers.jobs import matches
from benchmarks.peers.match import Disagreement, check
from tests.support.gl import require


@pytest.mark.parametrize("idle", ["ours", "peer"])
@pytest.mark.parametrize(
    ("job", "peer", "size"),
    [
        ("particles", "numpy", 2000),
        ("film", "numpy", 32),
        ("free_flight", "mujoco", 10),
        ("contacts", "mujoco", 8),
        ("interaction", "esper", 16),
    ],
)
def test_a_side_that_does_nothing_is_found_out(job, peer, size, idle):
    require(find_spec(peer) is not None, f"{peer} is not installed")
    for match in matches(job, peer, size):
        getattr(match, idle).run = lambda ticks: None
        with pytest.raises(Disagreement):
            check(match)
