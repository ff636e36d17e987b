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
    """The attempt's, and for a team what its instructors skipped and gave."""
    again: bool
    """Another attempt is offered."""


def credit_of(trainee: str, marks: Sequence[str], own: bool, roster: Roster | None) -> Credit:
    """One of a team cannot begin again for all."""
    if roster is None:
        return Credit(words.TRAINEE, isolate(trainee.strip() or "—"), tuple(marks), own)
    progress, shown = roster.sim.progress, list(marks)
    if progress.skipped:
        shown.append(roster.say.fill(phrases.STEPS_SKIPPED, progress.skipped))
    if any(given := [mark.delta for mark in progress.crew.marks]):
        shown.append(roster.say.fill(phrases.MARKS_GIVEN, signed(sum(given))))
    return Credit(phrases.TEAM, roster.names(), tuple(shown), again=False)
