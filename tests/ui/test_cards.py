import math
import re
import string
from dataclasses import replace

import pytest

from drillbay.app.hud import Hud, words
from drillbay.app.hud.choices import Order
from drillbay.components.input import Command
from drillbay.formats.loading import load_pack
from drillbay.formats.scene import Text
from drillbay.kernels.rotation import about, to_local, to_world
from drillbay.kernels.vector import X
from drillbay.sim.simulation import Simulation
from drillbay.ui.text import wrap
from tests.support.packs import DRILLS
from tests.support.trainee import HEAD, WORKSHOP, Trainee

FAILURES = [
    (
        {"quantity": "angle", "measured": 1.408, "required": math.pi / 2, "tolerance": 0.05},
        ["80.7°  (1.408 rad)", "90.0° ± 2.9°  (1.571 ± 0.050 rad)"],
    ),
    (
        {"quantity": "alignment", "measured": 0.08001, "required": 0.08},
        ["4.7°  (0.081 rad)", "at most 4.6°  (0.080 rad)"],
    ),
    ({"quantity": "distance", "measured": 0.0374, "required": 0.02}, ["37.4 mm", "under 20 mm"]),
    ({"quantity": "pressure", "measured": 0.1004, "required": 0.1}, ["0.100 bar", "under 0.1 bar"]),
]
ERRORS = [
    ("sequenceError", {"reason": "laterStep", "attempted": "lock"}, "later step: Fit the padlock"),
    ("sequenceError", {"reason": "liveLine"}, "Not yet, first: Notify the crew"),
    ("toolError", {"object": "spanner", "required": "padlock"}, "Wrong tool: Spanner"),
    ("safetyViolation", {"reason": "zone", "zone": "hot", "hand": "left"}, "zone.\nHot: keep"),
    ("safetyViolation", {"reason": "zone", "zone": "hot", "object": "spanner"}, "zone: Spanner"),
    ("quizAnswered", {"question": "q1", "option": 0, "correct": False}, "answer is: Only you"),
]


def at_the_padlock(**options):
    trainee = Trainee(**options)
    trainee.click_at(trainee.position("notify"))
    trainee.click_at(trainee.position("lamp"))
    trainee.wait(80)
    return trainee


def test_the_card_follows_the_steps_and_their_preparation():
    trainee = Trainee()
    assert {"Step 1 of 3", "Notify the crew"} <= set(trainee.texts)
    assert not trainee.sees("on your left")
    trainee.click_at(trainee.position("notify"))
    assert {"Step 2 of 3", "Switch the lamp on.", "The crew has been told."} <= set(trainee.texts)
    trainee.click_at(trainee.position("lamp"))
    assert trainee.sees("Hold it upright.")


def test_the_card_goes_back_with_a_restored_snapshot():
    trainee = Trainee()
    start = trainee.sim.snapshot()
    trainee.click_at(trainee.position("notify"))
    trainee.sim.restore(start)
    trainee.wait()
    assert trainee.sees("Step 1 of 3")
    assert not trainee.sees("Done:")


def test_the_card_is_mirrored_in_arabic_and_control_panels_are_not():
    english, arabic = Trainee(), Trainee(language="ar")
    hint = Order(Command.HINT)
    assert english.button(hint)[0][0] == pytest.approx(-arabic.button(hint)[0][0])
    assert english.button(hint)[0][0] < 0
    for trainee, language in ((english, "en"), (arabic, "ar")):
        for button in trainee.sim.pack.scene.panels[0].buttons:
            label = button.label.get(language)
            panel = next(each for each in trainee.hud.panels if each.face.texts == (label,))
            left, bottom, right, top = (edge * panel.scale for edge in panel.face.bounds)
            assert (right - left, top - bottom) == pytest.approx(button.size)
            assert panel.frame[0][:2] == pytest.approx(trainee.position(button.id)[:2], abs=0.005)


@pytest.mark.parametrize("kind", ["vr", "desktop"])
@pytest.mark.parametrize("language", ["en", "ar"])
@pytest.mark.parametrize("name", DRILLS)
def test_every_built_in_card_is_inside_the_first_view(name, language, kind):
    trainee = Trainee(kind, language, pack=load_pack(name).pack)
    for step in trainee.sim.pack.steps:
        trainee.hear("hintUsed", step=step.id)
        card = next(panel for panel in trainee.hud.panels if panel.face.hits)
        left, bottom, right, top = (edge * card.scale for edge in card.face.bounds)
        for corner in ((left, top, 0), (right, bottom, 0)):
            x, y, z = to_local(HEAD, to_world(card.frame, corner))
            assert max(abs(x) * 3 / 4, abs(y)) < -z * math.tan(math.radians(35))
        trainee.hear("stepPassed", step=step.id)


@pytest.mark.parametrize(("fields", "figures"), FAILURES)
def test_a_failure_gives_measured_against_required_until_its_step_passes(fields, figures):
    trainee = Trainee()
    trainee.hear("stepFailed", step="notify", object="valve", **fields)
    trainee.skip(15)
    assert {"Measured", "Required", *figures} <= set(trainee.texts)
    trainee.hear("stepPassed", step="notify")
    assert not trainee.sees("Measured")


@pytest.mark.parametrize(("kind", "fields", "said"), ERRORS)
def test_an_error_says_what_and_why_once_and_then_goes(kind, fields, said):
    trainee = Trainee()
    for _ in range(3):
        trainee.hear(kind, step="notify", **fields)
    trainee.skip(7)
    assert sum(said in text for text in trainee.texts) == 1
    trainee.skip(30)
    assert not trainee.sees(said)


def test_a_part_seated_unprepared_shows_the_violation_beside_the_pass():
    trainee = Trainee()
    trainee.click_at(trainee.position("notify"))
    trainee.grab(trainee.position("padlock"))
    trainee.carry((0.0, 0.1, 0.0))
    assert {"Step 3 of 3", "You worked in the dark."} <= set(trainee.texts)


def test_a_held_part_shows_its_distance_and_angle_only_near_its_seat():
    trainee = at_the_padlock()
    trainee.grab(trainee.position("padlock"))
    assert not trainee.sees("Distance")
    trainee.carry((0.04, 0.1, 0.0), about(X, 0.2))
    millimetres, degrees = trainee.texts[trainee.texts.index("mm") + 1 :][:2]
    assert float(millimetres) == pytest.approx(40, abs=4)
    assert float(degrees.rstrip("°")) == pytest.approx(math.degrees(0.2), abs=1)
    assert {"under 20", "at most 4.6°"} <= set(trainee.texts)


@pytest.mark.parametrize(("radius", "stalls"), [(0.2, True), (0.53, False)])
def test_a_lever_held_too_near_its_hub_says_to_grip_further_out(radius, stalls):
    trainee = Trainee()  # 25 N x 0.2 m < 8.2 N m < 25 N x 0.53 m
    trainee.grab((radius - 0.3, 0.2, -0.15))
    trainee.carry((radius * math.cos(0.6) - 0.3, 0.2, radius * math.sin(0.6) - 0.15), frames=70)
    assert trainee.sees("Grip further out, or use both hands") == stalls


def test_the_gauge_follows_the_line():
    trainee = Trainee()
    assert "10.00" in trainee.texts
    trainee.grab((0.23, 0.2, -0.15))
    trainee.carry((0.53 * math.cos(0.6) - 0.3, 0.2, 0.53 * math.sin(0.6) - 0.15), frames=70)
    trainee.skip(0)
    angle = trainee.sim.summary()["objects"]["valve"]["angle"]
    assert angle > 0.5
    assert f"{10 * math.exp(-0.5 * angle):.3f}" in trainee.texts


@pytest.mark.parametrize(("difficulty", "named"), [("guided", True), ("assessment", False)])
def test_the_next_part_and_a_part_pointed_at_are_named_unless_it_is_a_test(difficulty, named):
    trainee = at_the_padlock(difficulty=difficulty)
    assert ("Padlock" in trainee.texts, "Spanner" in trainee.texts) == (named, False)
    trainee.aim(trainee.position("spanner"))
    trainee.wait()
    assert ("Spanner" in trainee.texts) == named


def test_zones_show_their_labels_only_where_the_pack_asks():
    pack, labels = load_pack(WORKSHOP).pack, {"Hasp hole", "Hot: keep hands clear"}
    assert labels <= set(Trainee(pack=pack).texts)
    zones = tuple(replace(zone, visible=False, show_label=False) for zone in pack.scene.zones)
    hidden = replace(pack, scene=replace(pack.scene, zones=zones))
    assert not labels & set(Trainee(pack=hidden).texts)


def test_a_packs_braces_are_only_braces():
    pack = load_pack(WORKSHOP).pack
    first = replace(pack.steps[0], title=Text("Set {0} to {x!r"))
    trainee = Trainee(pack=replace(pack, steps=(first, *pack.steps[1:])))
    trainee.hear("stepPassed", step="notify")
    assert trainee.sees("Done: Set {0} to {x!r")


def test_a_steady_frame_makes_no_new_panel_and_changes_no_state():
    trainee = at_the_padlock(kind="desktop")
    before = trainee.hud.panels
    trainee.wait()
    assert trainee.hud.panels == before
    twin = Simulation(trainee.sim.pack)
    digest = twin.state_hash()
    Hud(twin, "ar", "Amal", "vr").update(trainee.body)
    assert twin.state_hash() == digest


def test_each_of_the_runtimes_sentences_has_arabic_with_the_same_gaps_and_every_glyph():
    for text in words.own_texts():
        assert text.ar or not set(text.en) & set(string.ascii_lowercase), text
        assert text.get("ar").count("{}") == text.en.count("{}"), text
        for sentence in (text.en, text.ar):
            lines = wrap(re.sub("{}", "0", sentence), math.inf)
            assert all(0 not in run.glyphs for line in lines for run in line.runs), text
