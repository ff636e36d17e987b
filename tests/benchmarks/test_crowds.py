from importlib.util import find_spec

from benchmarks.peers.jobs import matches
from benchmarks.peers.match import check
from tests.support.gl import require


def test_bricks_tumble_no_less_accurately_than_in_mujoco():
    require(find_spec("mujoco") is not None, "mujoco is not installed")
    figures = check(matches("free_flight", "mujoco", 27)[0])
    assert figures["ours_error_m"] < 1e-9
    assert figures["ours_error_rad"] <= figures["peer_error_rad"]


def test_hands_do_what_they_do_among_plain_python_objects():
    figures = check(matches("interaction", "esper", 36)[0])
    assert figures["differing_events"] == 0
    assert min(figures["grabs"], figures["snaps"], figures["safety_violations"]) >= 2
