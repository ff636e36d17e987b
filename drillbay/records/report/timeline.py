"""An attempt against the clock: a lane for each step, or for each phase of a mission."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from drillbay.formats.scene import Text
from drillbay.records.mistakes import Mistake
from drillbay.records.report.axes import Axis, time_axis
from drillbay.records.report.story import Story

_APART = 0.035
"""The share of an axis within which two mistakes have one pin."""


class Pin(NamedTuple):
    place: float
    number: int
    """Of its first mistake."""
    more: bool


class Bar(NamedTuple):
    start: float
    width: float
    ending: str


class Lane(NamedTuple):
    title: Text
    bars: list[Bar]
    pins: list[Pin]


@dataclass(frozen=True)
class Timeline:
    axis: Axis
    lanes: list[Lane]


def pins(numbered: Iterable[tuple[int, Mistake]], axis: Axis) -> list[Pin]:
    found: list[Pin] = []
    for number, mistake in numbered:
        if axis.low <= mistake.event.t <= axis.high:
            place = axis.share(mistake.event.t)
            if found and place - found[-1].place < _APART:
                found[-1] = found[-1]._replace(more=True)
            else:
                found.append(Pin(place, number, False))
    return found


def timeline_of(story: Story) -> Timeline:
    axis, mission = time_axis(0.0, story.entry.seconds), story.pack.mission
    titles = {phase.id: phase.title for phase in mission.phases} if mission else story.names.steps

    def lane(step: str) -> str:
        return step.partition(":")[0] if mission else step

    bars, mistakes = defaultdict[str, list[Bar]](list), defaultdict[str, list[int]](list)
    for visit in story.visits:
        start = axis.share(visit.began)
        bars[lane(visit.step)].append(Bar(start, axis.share(visit.ended) - start, visit.ending))
    for at, mistake in enumerate(story.mistakes):
        mistakes[lane(mistake.step) or str(mistake.event.fields.get("phase"))].append(at)
    lanes = [
        Lane(
            titles[key], bars[key], pins(((n + 1, story.mistakes[n]) for n in mistakes[key]), axis)
        )
        for key in {**bars, **mistakes}
        if key in titles
    ]
    return Timeline(axis, lanes)
