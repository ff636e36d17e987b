"""One comparison: both sides do the same ticks in turn, and must end in agreement."""

import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

# Processor time leaves out other programs, and would count a side's further threads. Windows
# gives it only to the nearest 16 ms.
_clock = time.perf_counter_ns if sys.platform == "win32" else time.process_time_ns


class Disagreement(Exception):
    """The two sides did not do the same work, so their times say nothing."""


class Side(Protocol):
    def reset(self) -> None:
        """Goes back to the start. It is not timed."""

    def run(self, ticks: int) -> None:
        """Does that many ticks, one call at a time, as a frame loop would."""

    def result(self) -> Any:
        """What `Match.agree` compares. It is not timed."""


@dataclass(frozen=True)
class Match:
    size: int
    ticks: int
    """In each round."""
    ours: Side
    peer: Side
    agree: Callable[[Any, Any], dict[str, float]]
    """Given our result and the peer's, returns the figures that it judged, or raises."""
    aim: float
    """The least peer time over ours that drillbay wants."""
    case: str = ""
    """Tells apart the matches of one job and peer."""


def require(holds: bool, figures: dict[str, float]) -> dict[str, float]:
    """For `Match.agree`."""
    if not holds:
        raise Disagreement(", ".join(f"{name} {value:g}" for name, value in figures.items()))
    return figures


def check(match: Match) -> dict[str, float]:
    """One round that is not timed, and so also compiles both sides."""
    for side in (match.ours, match.peer):
        side.reset()
        side.run(match.ticks)
    return match.agree(match.ours.result(), match.peer.result())


def race(match: Match, rounds: int) -> tuple[float, float]:
    """Our microseconds a tick, and the peer's."""
    return in_turn(match.ours, match.peer, match.ticks, rounds)


def in_turn(first: Side, second: Side, ticks: int, rounds: int) -> tuple[float, float]:
    """Each side's microseconds a tick: the median over the rounds of each round's mean."""
    times: tuple[list[float], list[float]] = [], []
    turns = [(first, times[0]), (second, times[1])]
    for _ in range(rounds):
        for side, means in turns:
            side.reset()
            start = _clock()
            side.run(ticks)
            means.append((_clock() - start) / ticks / 1000.0)
        turns.reverse()
    return statistics.median(times[0]), statistics.median(times[1])
