"""The top level of a schema-1 pack."""

from collections.abc import Sequence
from dataclasses import replace

from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.model_files import ModelFiles
from drillbay.formats.pack import SCORE_PARTS, Pack, PackSource, Scoring
from drillbay.formats.plugin import PluginParts
from drillbay.formats.scene import Text
from drillbay.formats.schema1.equipment import Equipment
from drillbay.formats.schema1.leaks import read_fluid
from drillbay.formats.schema1.limits import POINTS
from drillbay.formats.schema1.names import read_event, read_id, read_tags
from drillbay.formats.schema1.plugins import Plugins
from drillbay.formats.schema1.sequence import read_sequence
from drillbay.formats.schema1.steps import read_quiz, read_steps
from drillbay.formats.surroundings import furnished

_SCORING = Scoring()


def compile_pack(
    top: Fields, source: PackSource, offered: Sequence[PluginParts], files: ModelFiles
) -> Pack:
    """The pack, which is fit to run only if no error has been reported."""
    id = read_id(top["id"], source.name)
    equipment = Equipment(top, Plugins(top["plugins"], offered), files)
    quiz = read_quiz(top["quiz"])
    steps = read_steps(top["steps"], equipment, has_quiz=bool(quiz))
    if quiz and all(step.goal.kind != "quiz" for step in steps):
        top["quiz"].warn('it is never asked. Add a step whose goal is { "type": "quiz" }.')
    waits = any(step.goal.kind == "sequence" and step.goal.until == "complete" for step in steps)
    if equipment.has_sequence and not waits:
        top["sequence"].warn(
            "an attempt can end before it does, and hide a miss. Add a step whose goal is "
            '{ "type": "sequence" }.'
        )
    for label in ("type", "aircraft", "version"):
        if not isinstance(top[label].node.value, float):
            top[label].text()
    fluid = read_fluid(top, equipment, [step.id for step in steps])
    stamps = tuple(parts.stamp for parts in equipment.plugins.parts)
    scene = furnished(equipment.scene(), equipment.scenery, equipment.installed.off_the_bench)
    return Pack(
        id=id,
        scene=replace(scene, fluid=fluid),
        steps=steps,
        title=top["title"].text() or Text(id),
        summary=top["summary"].text(),
        quiz=quiz,
        scoring=_read_scoring(top["scoring"]),
        duration_min=top["durationMin"].number(Span(0.0, 10_000.0, "minutes"), None),
        tags=read_tags(top["tags"]),
        strict=top["strict"].boolean(False),
        completion_event=read_event(top["completionEvent"]) or None,
        sequence=read_sequence(top["sequence"], equipment),
        source=replace(source, plugins=stamps, files=tuple(sorted(files.used.items()))),
        plugins=equipment.plugged,
        installation=equipment.installed.installation,
    )


def _read_scoring(value: Value) -> Scoring:
    fields = value.fields()
    given = fields["weights"].fields()
    weights = tuple(
        given[part].number(POINTS, default)
        for part, default in zip(SCORE_PARTS, _SCORING.weights, strict=True)
    )
    if not any(weights):
        given.whole.error("every weight is 0, so there is nothing to score. Raise at least one.")
    return Scoring(fields["pass"].number(Span(0.0, 100.0), _SCORING.pass_mark), weights)
