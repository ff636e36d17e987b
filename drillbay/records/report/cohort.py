"""Many attempts at one pack: how the class did, and which steps it fails."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

from drillbay.formats.pack import PackSource
from drillbay.formats.scene import Language, Text
from drillbay.formats.team import Member
from drillbay.records.report.page import render
from drillbay.records.report.scores import Category, pass_mark
from drillbay.records.report.story import Ending, Story
from drillbay.records.report.terms import Terms
from drillbay.records.shelf import Entry, noting_repeats

_BINS = 10


@dataclass
class Effort:
    """One attempt's, at one step."""

    kinds: dict[Text, None] = field(default_factory=dict)
    """Of its mistakes, in order and once each."""
    seconds: float = 0.0
    endings: set[Ending] = field(default_factory=set)


@dataclass
class StepFigures:
    """Each count is of attempts, however often one of them did the thing."""

    number: int
    title: Text
    reached: int = 0
    erred: int = 0
    stopped: int = 0
    kinds: Counter[Text] = field(default_factory=Counter)
    seconds: list[float] = field(default_factory=list)
    """Of each attempt that completed it."""

    def add(self, effort: Effort) -> None:
        self.reached += 1
        self.erred += bool(effort.kinds)
        self.stopped += "unfinished" in effort.endings
        self.kinds.update(list(effort.kinds))
        if "completed" in effort.endings:
            self.seconds.append(effort.seconds)

    @property
    def share(self) -> float:
        return self.erred / self.reached if self.reached else 0.0

    @property
    def usual_seconds(self) -> float | None:
        return median(self.seconds) if self.seconds else None


class Row(NamedTuple):
    entry: Entry
    verdict: str | None
    """None unless it was played again."""
    mistakes: int
    steps: list[int]
    """The numbers of those where they were made."""
    efforts: Mapping[str, Effort]
    """At each step that it reached."""


class Cohort:
    """It keeps only figures, so that a class need not fit in memory."""

    def __init__(self, first: Story) -> None:
        self.id, self.title = first.entry.pack, first.pack.title or Text(first.entry.pack)
        self.pass_mark = pass_mark(first.pack)
        self.rows: list[Row] = []
        self.steps: dict[str, tuple[int, Text]] = {}
        """Each one's number and title."""
        self.editions: set[PackSource] = set()
        self._seen: set[str] = set()

    def add(self, story: Story, verdict: str | None) -> None:
        self.editions.add(story.pack.source)
        for key, title in story.names.steps.items():
            self.steps.setdefault(key, (len(self.steps) + 1, title))
        efforts = defaultdict[str, Effort](Effort)
        for mistake in story.mistakes:
            if mistake.step in self.steps:
                efforts[mistake.step].kinds[mistake.what] = None
        numbers = sorted(self.steps[key][0] for key in efforts)
        for visit in story.visits:
            if visit.step in self.steps:
                efforts[visit.step].seconds += visit.ended - visit.began
                efforts[visit.step].endings.add(visit.ending)
        entry = story.entry if verdict == "differs" else noting_repeats(story.entry, self._seen)
        if (learners := _learners(entry)) and entry.away.issuperset(learners):
            entry = replace(entry, outcome="incomplete", score=None, parts={})
        self.rows.append(Row(entry, verdict, len(story.mistakes), numbers, efforts))

    @property
    def counted(self) -> list[Row]:
        """Those that the figures are of. The autopilot's demonstrations would flatter a class."""
        sound = [row for row in self.rows if row.verdict != "differs"]
        originals = [row for row in sound if not row.entry.copy]
        return [row for row in originals if _learners(row.entry)] or originals

    @property
    def troubled(self) -> list[StepFigures]:
        """The worst first."""
        figures = {key: StepFigures(*named) for key, named in self.steps.items()}
        for row in self.counted:
            for key, effort in row.efforts.items():
                figures[key].add(effort)
        steps = (step for step in figures.values() if step.erred or step.stopped)
        return sorted(steps, key=lambda step: (-step.erred, -step.stopped))

    @property
    def outcomes(self) -> Counter[str]:
        return Counter(row.entry.outcome for row in self.counted)

    @property
    def marks(self) -> Counter[str]:
        return Counter(mark for row in self.counted for mark in row.entry.marks)

    @property
    def people(self) -> int:
        """The trainees that have a name."""
        return len({m.name for row in self.rows for m in _learners(row.entry).values()} - {""})

    @property
    def scores(self) -> list[float]:
        return [row.entry.score for row in self.counted if row.entry.score is not None]

    @property
    def usual_score(self) -> float | None:
        return median(self.scores) if self.scores else None

    @property
    def usual_seconds(self) -> float | None:
        """Of those that reached their end."""
        ended = [row.entry.seconds for row in self.counted if row.entry.outcome != "incomplete"]
        return median(ended) if ended else None

    @property
    def histogram(self) -> list[int]:
        """By tens. The last has 100 too."""
        counts = Counter(min(int(score * _BINS / 100), _BINS - 1) for score in self.scores)
        return [counts[at] for at in range(_BINS)]

    @property
    def by_name(self) -> list[Row]:
        """Each person's attempts stand together, oldest first."""
        return sorted(self.rows, key=lambda r: (_order(r.entry.people[0].name), r.entry.started))

    def categories(self, terms: Terms) -> list[Category]:
        values = defaultdict[str, list[float]](list)
        for row in self.counted:
            for name, value in row.entry.parts.items():
                values[name] += [] if value is None else [value]
        return [
            Category(terms.part(n), fmean(each) if each else None) for n, each in values.items()
        ]


def _learners(entry: Entry) -> dict[int, Member]:
    """By seat."""
    seated = enumerate(entry.people)
    return {s: m for s, m in seated if m in entry.trainees and m.played_by != "autopilot"}


def _order(name: str) -> str:
    """Trainee 2 comes before Trainee 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.casefold())


def class_page(
    cohorts: Iterable[Cohort], left_out: Mapping[Path, str], language: Language, terms: Terms
) -> str:
    ordered = sorted(cohorts, key=lambda cohort: cohort.id)
    rows = [row for cohort in ordered for row in cohort.rows]
    return render(
        "class.html",
        language,
        terms,
        cohorts=ordered,
        days=sorted(row.entry.started for row in rows),
        verdicts=Counter(row.verdict for row in rows if row.verdict),
        left_out=left_out,
    )
