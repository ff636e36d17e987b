"""One attempt's page."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from drillbay.formats.scene import Language, Text
from drillbay.records.attempt import Attempt
from drillbay.records.quantities import amount
from drillbay.records.replay import Resimulation, replay_of
from drillbay.records.report.floor_map import floor_map_of
from drillbay.records.report.page import render
from drillbay.records.report.people import People
from drillbay.records.report.plots import plot_of
from drillbay.records.report.scores import pass_mark, scores_of
from drillbay.records.report.story import Story
from drillbay.records.report.terms import Terms
from drillbay.records.report.timeline import timeline_of
from drillbay.records.report.traces import Tracer
from drillbay.sim.simulation import Simulation
from drillbay.ui.figures import figure

Verdict: TypeAlias = Literal["verified", "differs", "other_solver"]


class Ring(NamedTuple):
    """Round a thing in a picture, in pixels from its top left corner."""

    left: int
    top: int
    width: int
    height: int
    name: Text
    wanted: bool
    round: bool = False


class Picture(NamedTuple):
    jpeg: bytes
    size: tuple[int, int]
    rings: tuple[Ring, ...] = ()
    """With none, it is the trainee's own view."""


@dataclass(frozen=True)
class Playback:
    verdict: Verdict
    difference: str | None
    tracer: Tracer


def play_back(
    attempt: Attempt, story: Story, watch: Callable[[Simulation], None] | None = None
) -> Playback:
    """`watch` sees the simulation at its start and after each tick."""
    sim = attempt.header.simulation(story.pack)
    replay = replay_of(attempt, sim)
    simulated = isinstance(replay, Resimulation)
    tracer = Tracer(sim, story.names, simulated)
    while True:
        tracer.read(last=replay.over)
        if watch:
            watch(sim)
        if replay.over:
            break
        replay.step()
    if not simulated:
        return Playback("other_solver", replay.difference, tracer)
    return Playback("differs" if replay.difference else "verified", replay.difference, tracer)


def debrief_page(
    story: Story,
    playback: Playback,
    pictures: Mapping[int, Picture] | None,
    language: Language,
    terms: Terms,
) -> str:
    """`pictures` are by the mistakes' indices, and None where none could be drawn."""
    tracer = playback.tracer
    plots = (plot_of(trace, tracer.times, story.mistakes) for trace in tracer.traces)
    floor_ml = story.progress.result.reached_floor_ml
    return render(
        "debrief.html",
        language,
        terms,
        story=story,
        playback=playback,
        pictures=pictures,
        spilled=None if floor_ml is None else amount(figure(floor_ml, 1), "ml"),
        pass_mark=pass_mark(story.pack),
        scores=scores_of(story, terms),
        people=People(story),
        timeline=timeline_of(story),
        floor=floor_map_of(story, tracer.walks),
        plots=list(filter(None, plots)),
    )
