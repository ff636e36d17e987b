"""What every built-in pack must be: clean, bilingual, playable and light enough for a headset."""

import dataclasses
import re

import pytest

from drillbay.autopilot.pilot import Autopilot
from drillbay.components.input import TICK_RATE
from drillbay.formats.loading import builtin_packs, load_pack
from drillbay.formats.scene import Shape, Text
from drillbay.render.solids import solid
from drillbay.sim.simulation import Simulation
from tests.support.packs import DRILLS

MISTAKES = {"stepFailed", "sequenceError", "toolError", "safetyViolation", "hintUsed", "recalled"}
ARABIC = re.compile("[\u0621-\u064a]")


@pytest.fixture(scope="module", params=sorted(builtin_packs()))
def name(request):
    return request.param


@pytest.fixture(scope="module")
def pack(name):
    return load_pack(name).pack


@pytest.fixture(scope="module", params=DRILLS)
def drill(request):
    return load_pack(request.param).pack


def texts(pack):
    """A facility shares its types among many units, so each thing is walked once."""
    ahead, seen = [pack], set()
    while ahead:
        value = ahead.pop()
        if id(value) in seen or isinstance(value, Shape):
            continue
        seen.add(id(value))
        if isinstance(value, Text):
            yield value
        elif dataclasses.is_dataclass(value):
            ahead += (getattr(value, field.name) for field in dataclasses.fields(value))
        elif isinstance(value, tuple):
            ahead += value


def triangles(shape):
    if shape.kind == "model":
        return shape.piece.model.triangles_of(shape.piece.nodes)
    return len(solid(shape).triangles)


def test_the_drill_and_the_tutorial_are_built_in():
    assert {"loto", "controls"} <= set(builtin_packs())


def test_it_loads_without_warnings_and_its_folder_is_its_id(name):
    loaded = load_pack(name)
    assert not loaded.warnings
    assert loaded.pack.id == name


def test_every_text_is_in_english_and_in_arabic(pack):
    worded = [text for text in texts(pack) if text and text != Text("{trainee}")]
    if pack.procedure:  # The figures and codes that are printed on equipment need no translation.
        worded = [text for text in worded if text.ar or text.en != text.en.upper()]
    assert len(worded) > 2 * len(pack.steps)
    assert [text for text in worded if not text.en or ARABIC.search(text.en)] == []
    assert [text for text in worded if not ARABIC.search(text.ar)] == []


def test_both_languages_give_the_same_figures(pack):
    for text in filter(lambda text: text.ar, texts(pack)):
        english, arabic = (re.findall(r"\d+(?:\.\d+)?", words) for words in (text.en, text.ar))
        assert english == arabic, text


def test_every_step_but_a_quiz_has_a_hint(drill):
    assert [step.id for step in drill.steps if not step.hint and step.goal.kind != "quiz"] == []


@pytest.mark.parametrize(("seed", "difficulty"), [(0, "guided"), (1, "assessment")])
def test_the_autopilot_passes_it_with_full_marks_and_no_mistake(drill, seed, difficulty):
    sim = Simulation(drill, seed, difficulty)
    pilot = Autopilot(sim)
    while sim.ticks < 120 * TICK_RATE and (given := pilot.next()) is not None:
        sim.tick(given)
    assert pilot.stuck is None
    assert (sim.progress.result.outcome, sim.progress.result.score) == ("passed", 100)
    assert [event for event in sim.events if event.type in MISTAKES] == []
    passed = [event.fields["step"] for event in sim.events if event.type == "stepPassed"]
    assert passed == [step.id for step in drill.steps]


def test_it_is_light_enough_to_draw_and_to_simulate(pack):
    objects = pack.scene.objects
    drawn = sum(triangles(shape) for spec in objects for shape in spec.shapes)
    if pack.procedure:  # A whole site, whose idle equipment costs the tick nothing.
        assert len(objects) <= 1000
        assert drawn < 500_000
        return
    assert len(objects) <= (55 if pack.mission else 45)  # A cutaway repeats its engine.
    assert drawn < 150_000
    for spec in filter(lambda spec: spec.grab, objects):
        most = 5 if spec.tray else 3  # A tray is hollow: a floor and four walls.
        solids = sum(shape.solid and shape.when != "snapped" for shape in spec.shapes)
        assert solids <= most, spec.id
