"""Whose a result is, as each of the three kinds of result shows it."""

from collections.abc import Sequence
from typing import NamedTuple

from drillbay.app.hud import words
from drillbay.app.hud.team import phrases
from drillbay.app.hud.team.mark_entry import signed
from drillbay.app.hud.team.roster import Roster
from drillbay.formats.scene import Text
from drillbay.ui.direction import isolate


class Credit(NamedTuple):
    heading: Text
    names: str
    marks: tuple[str, ...]
    """The attempt's, and for a team what its instructors gave."""
    again: bool
    """Another attempt is offered."""


def credit_of(trainee: str, marks: Sequence[str], own: bool, roster: Roster | None) -> Credit:
    """One of a team cannot begin again for all."""
    if roster is None:
        return Credit(words.TRAINEE, isolate(trainee.strip() or "—"), tuple(marks), own)
    given = [mark.delta for mark in roster.sim.progress.crew.marks]
    total = [roster.say.fill(phrases.MARKS_GIVEN, signed(sum(given)))] if any(given) else []
    return Credit(phrases.TEAM, roster.names(), (*marks, *total), again=False)
