"""What an instructor can do now."""

from collections.abc import Hashable
from typing import NamedTuple

from drillbay.app.hud.choices import Order, Screen
from drillbay.app.hud.team import phrases
from drillbay.app.hud.team.roster import Roster
from drillbay.components.input import Command
from drillbay.formats.mission import INSTRUCTOR
from drillbay.formats.scene import Text

SKIPS = Order(Command.BACK), Order(Command.FORWARD)


class Steering(NamedTuple):
    now: str
    """The open step, if it can be left."""
    buttons: tuple[tuple[Hashable, Text], ...]
    """One that cannot be used now has the key None, and keeps its place empty."""


def steering(roster: Roster) -> Steering | None:
    """None for all but an instructor who is playing."""
    sim, say = roster.sim, roster.say
    if not (roster.plays and sim.team and sim.team[sim.seat].role == INSTRUCTOR) or sim.finished:
        return None
    progress, (back, forward) = sim.progress, SKIPS
    mark = Screen.MARK, phrases.MARK
    if progress.step is None or not (progress.may_skip("back") or progress.may_skip("forward")):
        return Steering("", (mark,))
    buttons = (
        (back if progress.may_skip("back") else None, phrases.BACK),
        (forward if progress.may_skip("forward") else None, phrases.FORWARD),
        mark,
    )
    return Steering(say.fill(phrases.NOW, roster.wording.title(progress.step.id)), buttons)
