"""Whether a replay has its bar. What draws the bar is imported only if it does."""

from argparse import Namespace
from dataclasses import dataclass
from typing import Any

from drillbay.app.loop import FrameLoop
from drillbay.app.playthrough import Playthrough


@dataclass(frozen=True)
class Steering:
    stays: bool
    """At the end, until it is closed."""

    @staticmethod
    def of(arguments: Namespace) -> "Steering | None":
        """None if the flags ask for it to play straight through."""
        straight = arguments.verify or arguments.screenshot or arguments.display == "headless"
        return None if straight else Steering(stays=not arguments.json)


def loop_for(stage: Any, playthrough: Playthrough, **options: Any) -> FrameLoop:
    if stage.watched:
        from drillbay.app.review.loop import ReviewLoop
        from drillbay.app.review.review import Review

        if isinstance(playthrough, Review):
            return ReviewLoop(stage, playthrough, **options)
    return FrameLoop(stage, playthrough, **options)
