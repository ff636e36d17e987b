"""What an attempt's score is made of, and what it lacked to pass."""

from dataclasses import dataclass
from typing import NamedTuple

from drillbay.formats.mission import CATEGORIES
from drillbay.formats.pack import SCORE_PARTS, Pack
from drillbay.formats.scene import Text
from drillbay.records.report import words
from drillbay.records.report.people import signed
from drillbay.records.report.story import Story
from drillbay.records.report.terms import Terms
from drillbay.records.wording import fill
from drillbay.scenario.mission.progress import MissionProgress
from drillbay.scenario.mission.score import unmet_conditions
from drillbay.scenario.procedure.branching import unmet
from drillbay.scenario.procedure.progress import ProcedureProgress
from drillbay.ui.figures import exact


class Category(NamedTuple):
    name: Text
    value: float | None
    """Out of 100, or None where the pack does not assess it."""
    detail: Text = Text()


@dataclass(frozen=True)
class Scores:
    categories: list[Category]
    adjustments: list[Text]
    """What was added or taken off afterwards."""
    reasons: list[tuple[Text, Text]]
    """Why it failed, whatever the score: a heading and the thing."""


def pass_mark(pack: Pack) -> float | None:
    """A facility's scenario is passed by its steps."""
    return None if pack.procedure else pack.scoring.pass_mark


def scores_of(story: Story, terms: Terms) -> Scores:
    pack, progress = story.pack, story.progress
    names = CATEGORIES if pack.mission else SCORE_PARTS
    weight = dict(zip(names, (pack.mission or pack.scoring).weights, strict=True))
    categories = [
        Category(terms.part(name), value, fill(words.WEIGHT, exact(weight[name])))
        for name, value in story.entry.parts.items()
        if name in weight
    ]
    adjustments, reasons = [], []
    if isinstance(progress, ProcedureProgress) and story.entry.score is not None:
        steps = progress.procedure.steps
        counted = [
            visit.outcome == "completed"
            for visit in progress.path
            if visit.outcome == "completed" or not steps[visit.index].optional
        ]
        share = 100.0 * sum(counted) / len(counted) if counted else None
        detail = fill(words.OF, sum(counted), len(counted))
        categories = [Category(words.STEPS_COMPLETED, share, detail)]
        adjustments.append(fill(words.PROCEDURAL_ERRORS, progress.mistakes))
        reasons = [(terms.unmet, story.names.step(id)) for id in unmet(progress)]
    elif isinstance(progress, MissionProgress):
        if progress.failure:
            reasons = [(terms.critical, progress.failure.label)]
        elif story.entry.score is not None:
            reasons = [(terms.unmet, terms.conditions[flag]) for flag in unmet_conditions(progress)]
        stubs = (phase.title for phase in progress.mission.phases if phase.stub)
        reasons += [(terms.partial, fill(terms.boundary, title)) for title in stubs][:1]
    elif failure := terms.robot_failures.get(progress.robot_status):
        reasons = [(failure, Text())]
    elif story.entry.score is not None and progress.skipped:
        adjustments.append(fill(words.SKIPPED_STEPS, progress.skipped))
    if marks := [event.fields["delta"] for event in story.events if event.type == "instructorMark"]:
        adjustments.append(fill(words.INSTRUCTORS_POINTS, signed(sum(marks))))
    return Scores(categories, adjustments, reasons)
