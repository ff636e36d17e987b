"""How an attempt went, from its events alone: the steps in the order taken, and the mistakes."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal, TypeAlias

from drillbay.formats.pack import Pack
from drillbay.records.attempt import Attempt, damaged
from drillbay.records.mistakes import Mistake, mistakes_of
from drillbay.records.shelf import Entry, read_entry
from drillbay.records.wording import Names
from drillbay.scenario.events import Event
from drillbay.scenario.log import progress_of
from drillbay.scenario.procedure.progress import ENDINGS
from drillbay.scenario.progress import Progress

Ending: TypeAlias = Literal["completed", "failed", "skipped", "back", "forward", "unfinished"]


@dataclass(frozen=True)
class Visit:
    """One spell at one step. In a mission it runs from the task that was done before."""

    step: str
    ending: Ending
    began: float
    ended: float
    event: Event | None = None
    """That which ended it."""


@dataclass(frozen=True)
class Story:
    entry: Entry
    pack: Pack
    names: Names
    events: list[Event]
    progress: Progress
    """At the end."""
    visits: list[Visit]
    mistakes: list[Mistake]

    def mistakes_by_visit(self) -> list[list[int]]:
        """Their numbers, from 1. One made before its step's turn goes to the visit that follows."""
        numbers: list[list[int]] = [[] for _ in self.visits]
        visits = defaultdict[str, list[int]](list)
        for at, visit in enumerate(self.visits):
            visits[visit.step].append(at)
        for number, mistake in enumerate(self.mistakes, 1):
            if own := visits.get(mistake.step):
                later = (at for at in own if self.visits[at].ended >= mistake.event.t)
                numbers[next(later, own[-1])].append(number)
        return numbers


def story_of(attempt: Attempt, pack: Pack) -> Story:
    entry, names = read_entry(attempt.path), Names(pack)
    events = [event for _, event in attempt.events]
    progress = progress_of(pack, attempt.header.difficulty, (), attempt.header.team)
    with trusting_events(attempt):
        visits = list(_visits(events, progress, names, entry.seconds))
    return Story(entry, pack, names, events, progress, visits, mistakes_of(attempt, pack))


@contextmanager
def trusting_events(attempt: Attempt) -> Iterator[None]:
    """Reading an attempt checks an event's time and type, and none of its other fields."""
    try:
        yield
    except (
        *(LookupError, AttributeError, TypeError, ValueError),
        *(ArithmeticError, StopIteration, RuntimeError),
    ) as error:
        raise damaged(attempt.path, f"an event does not fit its pack ({error})") from error


def _visits(events: list[Event], progress: Progress, names: Names, end: float) -> Iterator[Visit]:
    pack, since, key = progress.pack, 0.0, ""
    endings = ENDINGS if pack.procedure else {"stepPassed": ENDINGS["stepPassed"]}
    for event in events:
        if progress.result.outcome == "incomplete" and progress.place:
            key = names.key(progress.place)
        progress.apply(event)
        ended: list[tuple[str, Ending]] = []
        if event.type in endings:
            ended = [(names.key(event.fields), endings[event.type])]
        elif event.type == "instructorSkip" and not pack.procedure:  # There, a skip follows.
            ended = [(key, "back" if event.fields["direction"] == "back" else "forward")]
        elif event.type == "phaseCompleted":
            ended = [(f"{event.fields['phase']}:{id}", "skipped") for id in event.fields["skipped"]]
        elif event.type == "criticalFailure" or _robot_failed(event):
            ended = [(names.key(event.fields) or key, "failed")]
        for step, ending in ended:
            if step:
                yield Visit(step, ending, since, event.t, event)
            since, key = event.t, ""
    if progress.result.outcome == "incomplete" and (key := names.key(progress.place)):
        yield Visit(key, "unfinished", since, max(end, since))


def _robot_failed(event: Event) -> bool:
    return event.type == "sequenceEnded" and event.fields["status"] != "complete"
