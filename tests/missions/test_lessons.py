"""Demonstrations, their writing, the guide arc and the labels of slots."""

import itertools

import numpy as np
import pytest

from drillbay.app.hud import Hud
from drillbay.components.input import Command
from drillbay.kernels.rotation import UPRIGHT
from drillbay.kernels.vector import add
from drillbay.render.offscreen import picture
from drillbay.render.renderer import Renderer
from drillbay.render.view import Eye, View
from drillbay.ui import theme
from drillbay.ui.panel import Panel
from drillbay.ui.sheet import Rect, Sheet
from tests.support.gl import lent_context
from tests.support.missions import Technician, both, load_mission, phase, task
from tests.support.studio import FOV
from tests.support.workshop import (
    CUT,
    FIT,
    ISOLATE,
    LOOK,
    NUT,
    PICK_UP,
    PRESS,
    SEAT,
    SLOTS,
    UNTHREAD,
    guard,
    workshop,
)

SUBTITLE = {"learn": both("Watch this")}


def writing(trainee, language="en"):
    """Of what turns to face the trainee: tags, subtitles and the labels of zones."""
    hud = Hud(trainee.sim, language, "", "vr")
    hud.update(trainee.input.copy())
    return [panel for panel in hud.panels if panel.facing]


def texts(trainee, language="en"):
    return [text for panel in writing(trainee, language) for text in panel.face.texts]


def plays(trainee):
    return "Watch this" in texts(trainee)


def test_a_tools_demonstration_names_it_and_its_slot_and_nothing_is_labelled_twice():
    trainee = Technician(workshop(UNTHREAD | SUBTITLE))
    slots = [en for en, _ in SLOTS.values()]
    lesson = ["Watch this", "Torque wrench", "take from: Torque wrench"]
    assert sorted(texts(trainee)) == sorted(slots + lesson)
    assert {"نص Watch this", "مكان الالتقاط: مفتاح العزم"} < set(texts(trainee, "ar"))


def test_a_demonstration_with_no_subtitle_of_its_own_shows_the_label():
    assert {"press", "Test"} < set(texts(Technician(workshop(PRESS))))


def test_it_stops_once_the_trainee_starts_and_learn_plays_it_again_for_nothing():
    trainee = Technician(workshop(UNTHREAD | SUBTITLE))
    trainee.grab("wrench")
    assert not plays(trainee)
    trainee.command(Command.HINT)
    assert plays(trainee)
    assert not any(text.startswith("take from") for text in texts(trainee))
    assert not trainee.events("hintUsed")


def test_in_an_assessment_it_plays_only_for_a_paid_hint():
    trainee = Technician(workshop(FIT | SUBTITLE), "assessment")
    assert not plays(trainee)
    trainee.command(Command.HINT)
    assert plays(trainee)
    assert len(trainee.events("hintUsed")) == 1


def test_nothing_is_shown_for_a_step_that_must_wait():
    trainee = Technician(workshop(LOOK | SUBTITLE | {"requiresTask": "first"}, task("first")))
    trainee.command(Command.HINT, 1)
    assert not plays(trainee)
    trainee.answer("first")
    assert plays(trainee)
    forbidden = workshop(CUT | SUBTITLE, then=[ISOLATE], critical=guard("wire"))
    assert not plays(Technician(forbidden))


def test_a_safety_zone_that_is_not_visible_has_no_label():
    zones = [
        {"id": name, "kind": "safety", "position": [0, 2, -1], "label": both(name), **fields}
        for name, fields in (("Hot", {}), ("Sharp", {"visible": False}))
    ]
    pack = load_mission(phase("BRIEFING", task("first")), world={"zones": zones}).pack
    assert texts(Technician(pack)) == ["Hot"]


@pytest.mark.parametrize("language", ["en", "ar"])
def test_ten_slots_have_labels_above_their_rings_that_do_not_meet(language):
    panels = writing(Technician(workshop(task("first"))), language)
    assert len(panels) == 10
    assert [panel.frame[0][1] for panel in panels] == pytest.approx([0.92 + 0.06] * 10)
    for a, b in itertools.combinations(panels, 2):
        halves = sum(panel.face.bounds.right * panel.scale for panel in (a, b))
        assert np.linalg.norm(np.subtract(a.frame[0], b.frame[0])) > halves


@pytest.fixture(scope="module")
def shoot():
    def shot(trainee, point, panels=()):
        """A metre square, round `point`."""
        renderer.load(trainee.sim)
        renderer.prepare(trainee.sim, View(trainee.input, hands_shown=(False, False)), panels)
        eye = Eye(add(point, (0.0, 0.0, 1.0)), UPRIGHT, FOV)
        return np.asarray(picture(renderer, eye, (200, 200))).astype(int)

    for gl in lent_context():
        renderer = Renderer(gl, 0)
        yield shot
        renderer.release()


@pytest.mark.parametrize(
    ("step", "work"),
    [
        (FIT, SEAT),
        (CUT, (-0.15, 1.2, -0.55)),
        (UNTHREAD, NUT),
        (LOOK, NUT),
        (PRESS, (0.55, 1.3, -0.6)),
        (PICK_UP, (-0.5, 1.0, -0.13)),
    ],
    ids=lambda value: value["id"] if isinstance(value, dict) else "",
)
def test_a_ghost_appears_at_the_work(shoot, step, work):
    pack = workshop(step, modes={"plain": {"highlight": False}})
    guided, assessed = Technician(pack), Technician(pack, "assessment")
    guided.wait(1.7)
    changed = np.abs(shoot(guided, work) - shoot(assessed, work)).max(axis=2) > 25
    assert changed[80:120, 80:120].sum() > 25


def test_the_guide_arc_turns_green_as_the_part_nears_its_seat(shoot):
    def green(trainee):
        red, green, blue = shoot(trainee, SEAT).transpose(2, 0, 1)
        return ((green > red + 50) & (green > blue + 40)).sum()

    trainee = Technician(workshop(FIT))
    trainee.grab("hose")
    trainee.move(add(SEAT, (-0.4, 0.0, 0.1)))
    assert green(trainee) == 0
    trainee.move(add(SEAT, (-0.18, 0.0, 0.1)))
    assert green(trainee) > 0


@pytest.mark.parametrize("step", [UNTHREAD, LOOK], ids=["a tool", "the eye"])
def test_the_window_hides_a_ghost_that_is_behind_it(shoot, step):
    pack = workshop(step, modes={"plain": {"highlight": False}})
    guided, assessed = Technician(pack), Technician(pack, "assessment")
    guided.wait(1.7)
    sheet = Sheet(400, False)
    sheet.box(Rect(0, 0, 400, 400), theme.INK, 0)
    place = add(NUT, (0.0, 0.0, 0.6)), UPRIGHT
    window = [Panel(sheet.face(400, (200, 200)), place, hides_guides=True)]
    changed = shoot(guided, NUT, window) - shoot(assessed, NUT, window)
    assert np.abs(changed[80:120, 80:120]).max() <= 2
