"""Every job, and its peers.

The module `benchmarks.peers.JOB.PEER_peer` has `matches(size: int | None) -> list[Match]`. It is
imported only when it is wanted, so a missing peer costs only its own rows.
"""

import importlib

from benchmarks.peers.match import Match

JOBS = {
    "particles": ("warp", "numpy", "c"),
    "film": ("warp", "numpy", "c"),
    "free_flight": ("mujoco",),
    "contacts": ("mujoco", "rapier"),
    "interaction": ("esper",),
}


class Missing(Exception):
    """A peer, or a tool that it needs, is not installed."""


def matches(job: str, peer: str, size: int | None = None) -> list[Match]:
    try:
        found: list[Match] = importlib.import_module(f"{__package__}.{job}.{peer}_peer").matches(
            size
        )
    except ModuleNotFoundError as error:
        raise Missing(f'{error.name} is not installed. Run `pip install ".[peers]"`.') from error
    return found
