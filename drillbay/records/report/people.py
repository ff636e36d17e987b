"""Who did what in an attempt, and what else happened in it beside its steps and mistakes."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from drillbay.formats.scene import Text
from drillbay.formats.team import roles_of
from drillbay.records.report import words
from drillbay.records.report.story import Story
from drillbay.records.wording import fill
from drillbay.scenario.events import Event
from drillbay.ui.figures import exact

_PLAIN = {
    "playerLeft": words.LEFT,
    "playerRejoined": words.REJOINED,
    "hintUsed": words.HINT,
    "demoShown": words.DEMONSTRATION,
    "assistUsed": words.ASSIST,
    "taskUndone": words.UNDONE,
}


class Seat(NamedTuple):
    name: Text
    role: Text
    played_by: Text
    steps: int
    mistakes: int


class Moment(NamedTuple):
    event: Event
    what: Text
    step: Text
    note: str = ""


def called(name: str) -> Text:
    return Text(name) if name.strip() else words.UNNAMED


class People:
    def __init__(self, story: Story) -> None:
        self._story = story
        self._roles = {role.id: role.label for role in roles_of(story.pack)}
        ends = (event for event in story.events if event.type in ("stepPassed", "taskUndone"))
        last = {story.names.key(event.fields): event for event in ends}
        steps = Counter(e.fields.get("player") for e in last.values() if e.type == "stepPassed")
        mistakes = Counter(mistake.player for mistake in story.mistakes)
        self.seats = [
            Seat(
                Text(member.name) if member.name.strip() else self._role(member.role),
                self._role(member.role),
                words.PLAYERS[member.played_by],
                steps[seat],
                mistakes[seat],
            )
            for seat, member in enumerate(story.entry.team)
        ]
        """Empty for a lone trainee."""
        self.moments = list(self._moments())
        self.instructor = list(self._instructor())
        self.notes = [
            Moment(event, Text(), Text(), event.fields["text"])
            for event in story.events
            if event.type == "noteAdded"
        ]

    def who(self, event: Event | None) -> Text:
        """Empty for a lone trainee, and for what nobody caused."""
        if event and event.fields.get("virtual"):
            return words.VIRTUAL
        seat = event.fields.get("player", -1) if event else -1
        return self.seats[seat].name if seat in range(len(self.seats)) else Text()

    def _role(self, id: str) -> Text:
        return self._roles.get(id) or Text(id)

    def _step(self, event: Event) -> Text:
        return self._story.names.step(self._story.names.key(event.fields))

    def _moments(self) -> Iterator[Moment]:
        for event in self._story.events:
            if event.type in _PLAIN:
                yield Moment(event, _PLAIN[event.type], self._step(event))
            elif event.type == "roleRefused":
                roles = [self._role(id) for id in event.fields["roles"]]
                named = fill(Text(" / ".join(["{}"] * len(roles))), *roles)
                yield Moment(event, fill(words.ROLE_REFUSED, named), self._step(event))

    def _instructor(self) -> Iterator[Moment]:
        for event in self._story.events:
            if event.type == "instructorSkip":
                yield Moment(event, words.STEPPED[event.fields["direction"]], self._step(event))
            elif event.type == "instructorMark":
                what = fill(words.MARKED, signed(event.fields["delta"]))
                yield Moment(event, what, self._step(event), event.fields["note"])


def signed(points: float) -> str:
    return f"{'−' if points < 0 else '+' if points else ''}{exact(abs(points))}"
