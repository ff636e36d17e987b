"""What reaches the eye, through the real renderer."""

import math
from dataclasses import replace

import numpy as np
import pytest

from drillbay.formats.loading import load_pack
from drillbay.formats.scene import Text
from drillbay.kernels.rotation import UPRIGHT, about, to_world
from drillbay.kernels.vector import Y, add
from drillbay.render.offscreen import picture
from drillbay.render.renderer import Renderer
from drillbay.render.view import View
from drillbay.ui import theme
from drillbay.ui.atlas import Atlas
from drillbay.ui.panel import GLYPH, ON_TOP, Facing, Panel
from drillbay.ui.sheet import CENTRE, Rect, Sheet, Style
from drillbay.ui.text import font
from tests.support.trainee import HEAD, WORKSHOP, Trainee, eye, glyphs

MAGENTA = (1.0, 0.0, 1.0)
AHEAD = (0.0, 1.0, 0.55), UPRIGHT


@pytest.fixture
def camera(gl):
    renderer, loaded = Renderer(gl), []

    def take(trainee, view, size=(160, 120), panels=None):
        if loaded != [trainee]:
            loaded[:] = [trainee]
            renderer.load(trainee.sim)
        shown = trainee.hud.panels if panels is None else panels
        renderer.prepare(trainee.sim, View(trainee.body, hands_shown=(False, False)), shown)
        return np.asarray(picture(renderer, view, size)) / 255

    yield take
    renderer.release()


def luminance(pixels):
    linear = np.where(pixels <= 0.04045, pixels / 12.92, ((pixels + 0.055) / 1.055) ** 2.4)
    return linear @ (0.2126, 0.7152, 0.0722)


def contrast(dark, light):
    """As WCAG 2 defines it."""
    return (light + 0.05) / (dark + 0.05)


def square(color=MAGENTA):
    sheet = Sheet(100)
    sheet.box(Rect(0, 0, 100, 100), color)
    return sheet.face(100)


def magenta(pixels):
    return np.abs(pixels - MAGENTA).max(axis=2) < 0.1


def word(text):
    sheet = Sheet(400)
    sheet.box(Rect(-2000, -2000, 4400, 4100), theme.BLACK)
    sheet.label(text, Rect(0, 0, 400, 100), Style(50, theme.WHITE, align=CENTRE))
    return sheet.face(100)


@pytest.mark.parametrize("lighting", [0.15, 3.0])
@pytest.mark.parametrize(("language", "title"), [("en", "too high"), ("ar", "مرتفعًا")])
def test_a_failure_and_the_gauge_can_be_read_in_any_light(camera, lighting, language, title):
    pack = load_pack(WORKSHOP).pack
    pack = replace(pack, scene=replace(pack.scene, lighting=lighting))
    trainee = Trainee(language=language, pack=pack)
    failure = {"quantity": "pressure", "measured": 4.559, "required": 0.1}
    trainee.hear("stepFailed", step="notify", object="valve", **failure)

    def ratio(panel, count):
        """In a close view of the first `count` glyphs, from the darkest pixels to the lightest."""
        x, y, _, half = glyphs(panel.face)[:count, :4].mean(axis=0) * panel.scale
        view = to_world(panel.frame, (float(x), float(y), 0.3)), panel.frame[1]
        degrees = math.degrees(2 * math.atan(0.5 * half / 0.3))
        seen = luminance(camera(trainee, eye(view, 3, degrees), (120, 40)))
        return contrast(*np.percentile(seen, (5, 95)))

    assert ratio(trainee.panel(title), 8) >= 7
    assert ratio(trainee.panel("10.00"), 5) >= 4.5


def test_colours_reach_the_picture_unchanged(camera):
    panel = Panel(square(theme.ACCENT), ((0.0, 1.0, 0.4), UPRIGHT))
    seen = camera(Trainee(), eye(AHEAD), panels=[panel])
    assert seen[60, 80] == pytest.approx(theme.ACCENT, abs=1.5 / 255)


def test_body_text_is_a_degree_high_in_a_headset(camera):
    pack = load_pack(WORKSHOP).pack
    step = replace(pack.steps[0], title=Text(), instruction=Text("H"))
    trainee = Trainee(pack=replace(pack, steps=(step,)))
    card = trainee.panel("Step 1")
    letter = next(row for row in glyphs(card.face) if -125 < row[1] < -80)
    x, y, _ = to_world(card.frame, (float(letter[0]) / 1000, float(letter[1]) / 1000, 0.0))
    view = (x, y, HEAD[0][2]), UPRIGHT
    rows = (luminance(camera(trainee, eye(view, 1, 1.5), (60, 60))) > 0.5).any(axis=1)
    assert rows.sum() / 60 * 1.5 == pytest.approx(1.05, abs=0.06)


def test_a_panel_is_one_sided_and_hidden_by_solids_unless_it_is_on_top(camera):
    trainee, over, under = Trainee(), (0.0, 1.0, 0.0), (0.0, 1.0, -2.5)  # The wall is at -1.6.

    def seen(*frame, **options):
        panel = Panel(square(), frame, 0.005, **options)
        return magenta(camera(trainee, eye(AHEAD), panels=[panel])).any()

    assert seen(over, UPRIGHT)
    assert not seen(over, about(Y, math.pi))
    assert seen(over, about(Y, math.pi), facing=Facing.VIEWER)
    assert seen(over, about(Y, math.pi), facing=Facing.SCREEN)
    assert not seen(under, UPRIGHT)
    assert seen(under, UPRIGHT, lead=ON_TOP)


def test_a_marking_stays_on_a_part_that_the_hand_has_moved_since_the_last_tick(camera):
    trainee = Trainee()
    trainee.grab(trainee.position("padlock"))
    trainee.carry((0.2, 0.4, 0.2))
    marking = replace(trainee.panel("Amal"), face=square(), scale=0.0002)

    def centre(shift):
        trainee.hand.place((add((0.2, 0.4, 0.2), shift), UPRIGHT))
        view = eye((add((0.2, 0.4, 0.45), shift), UPRIGHT), degrees=30)
        return np.argwhere(magenta(camera(trainee, view, panels=[marking]))).mean(axis=0)

    assert centre((0.03, 0.02, 0.0)) == pytest.approx(centre((0.0, 0.0, 0.0)), abs=0.2)


def test_magnified_text_has_sharp_edges(camera):
    seen = camera(Trainee(), eye(AHEAD, degrees=5), panels=[Panel(word("H"), ((0, 1, 0), UPRIGHT))])
    across = luminance(seen)[40]
    assert (across > 0.95).sum() > 15
    assert ((across > 0.05) & (across < 0.95)).sum() <= 6  # Two stems have four edges.


def test_distant_text_does_not_shimmer_as_it_moves(camera):
    trainee, face, pixel = Trainee(), word("lilt"), 0.05 / 7
    view = eye(AHEAD, 1, math.degrees(2 * math.atan(16 * pixel / 1.0)))
    light = [
        luminance(camera(trainee, view, (32, 32), [Panel(face, (place, UPRIGHT))])).sum()
        for place in ((step * pixel / 5, 1 + step * pixel / 5, -0.45) for step in range(5))
    ]
    assert np.ptp(light) / np.mean(light) < 0.12


@pytest.mark.parametrize("others", [0, 700], ids=["in free space", "as the atlas grows"])
def test_a_glyph_made_during_play_is_drawn(request, monkeypatch, tmp_path, others):
    fresh = Atlas(tmp_path / "glyphs.npz")
    monkeypatch.setattr("drillbay.render.panels.atlas", lambda: fresh)
    camera, trainee, rows = request.getfixturevalue("camera"), Trainee(), len(fresh.pixels)
    camera(trainee, eye(AHEAD))
    for index in range(others):
        fresh.glyph(index, False)
    assert (len(fresh.pixels) > rows) == bool(others)
    dot = fresh.glyph(font(True).get_nominal_glyph(ord("•")), True)
    element = (0, 0, 300 * dot[2], 300 * dot[3], *MAGENTA, 1, *dot[4:], GLYPH, 0)
    face = replace(square(), elements=np.array([element], np.float32))
    seen = magenta(camera(trainee, eye(AHEAD), panels=[Panel(face, ((0, 1, 0), UPRIGHT))]))
    assert seen[60, 80]
    assert not seen[50, 70]
