"""The test console: where things are mounted, and what its faces show."""

import math

import numpy as np
import pytest
from PIL import Image

from drillbay.app.hud import Hud
from drillbay.app.hud.control_panels import ControlPanels
from drillbay.app.hud.instruments import InstrumentFaces
from drillbay.app.hud.words import Voice
from drillbay.components.control import Needle
from drillbay.components.input import Command
from drillbay.formats.bounds import object_box
from drillbay.formats.loading import load_source
from drillbay.formats.pieces import ModelShape
from drillbay.kernels.rotation import rotate
from drillbay.sim.simulation import Simulation
from drillbay.sim.station import dial_needle
from drillbay.ui.sheet import Sheet
from tests.support.consoles import (
    CHAPTERS,
    CONTROLS,
    PRESSES,
    STORY,
    console_world,
    drawn_at,
    load_console,
)
from tests.support.missions import (
    Technician,
    autoplay,
    both,
    goal,
    load_mission,
    mission_errors,
    phase,
)

WAIT = phase("SAFETY_SETUP", *CHAPTERS)
SMALL = {"width": 0.5, "depth": 0.2, "bodyHeight": 1.0, "fasciaHeight": 0.5, "headHeight": 0.2}


def named(pack, id):
    return next(spec for spec in pack.scene.objects if spec.id == id)


def warnings_of(**changes):
    return [str(each) for each in load_console(**changes).warnings if "station" in str(each)]


def test_a_control_is_placed_from_the_middle_of_the_fascia_of_a_turned_console():
    size = {"depth": 0.6, "bodyHeight": 0.8, "fasciaHeight": 0.4, "tilt": math.pi / 6}
    place = {"position": [2, 0, -1], "rotation": [0, -math.pi / 2, 0]}
    controls = [{"id": "engine", "u": 0.2, "v": 0.1, "off": 0.02}]
    spec = named(load_console(controls=controls, **size, **place).pack, "engine")
    sine, cosine = 0.5, math.sqrt(3) / 2
    forward = 0.3 - 0.3 * sine + 0.02 * cosine
    assert spec.position == pytest.approx((2 - forward, 0.8 + 0.3 * cosine + 0.02 * sine, -0.8))
    assert rotate(spec.orientation, (0, 0, 1)) == pytest.approx((-cosine, sine, 0))


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"tilt": 1.5708, "rotation": [0, 1.0, 0], "position": [-1, 0, 0], "fasciaHeight": 0.6},
        {"tilt": 0, "controls": [{"id": id, "u": -0.1 * at} for at, id in enumerate(CONTROLS)],
         "screen": {"panel": "readout", "mount": "fascia", "u": 0.28, "off": 0.03}},
    ],
)  # fmt: skip
def test_the_autopilot_works_every_control_and_button_of_any_console(changes):
    tasks = [goal(id, "toggle", id, {"state": not on}) for id, (_, on) in CONTROLS.items()]
    summary = autoplay(load_console((*tasks, *PRESSES), **changes).pack).summary()
    assert summary["outcome"] == "passed"
    assert set(summary["objects"]) == {*CONTROLS, "gauge", "joint", "bit", "prove"}


def test_a_console_with_no_fields_stands_on_the_floor_and_clear_of_the_trainee():
    scene = (pack := load_mission(WAIT, world={"station": {}}).pack).scene
    low, high = object_box(named(pack, "@station"))
    assert low[1] == pytest.approx(0)
    assert high[2] < scene.spawn[2]
    assert InstrumentFaces(Technician(pack).sim, Voice("en")).panels() == []


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"screen": {"panel": "readout"}, "headHeight": 0.45},
        {"screen": {"panel": "readout", "v": 0.1}, "headHeight": 0.45, "width": 0.5},
        {"screen": {"panel": "readout", "width": 0.44, "height": 0.17}, **SMALL},
    ],
)
def test_dials_are_readable_inside_the_head_and_clear_of_the_screen(changes):
    pack = load_console(controls=[], legends=[], **changes).pack
    [screen], (low, high) = pack.scene.panels, object_box(named(pack, "@station"))
    places = pack.mission.station.console.dials
    assert [place.dial.id for place in places] == ["psi", "ng", "bus"]
    for _, (middle, _), radius in places:
        x, y, _ = np.abs(np.subtract(middle, screen.position))
        assert radius >= 0.03
        assert x > screen.width / 2 + radius or y > screen.height / 2 + radius
        assert low[0] + radius < middle[0] < high[0] - radius
        assert middle[1] + radius < high[1]
    assert min(np.diff([place.frame[0][0] for place in places])) > 2.3 * places[0].radius


def test_needles_point_at_their_readings_and_rest_on_a_pin_below_the_scale():
    sim = Technician(load_console().pack).sim
    shares = [sim.world.view(sim.cast.rows[dial_needle(at)], Needle).share for at in range(3)]
    assert shares == pytest.approx([40 / 80, -0.02, 27.5 / 32])


def test_what_falls_off_its_face_is_warned_of():
    assert warnings_of() == []
    [control] = warnings_of(controls=[{"id": "engine", "v": 0.3}], legends=[])
    assert 'controls[0]: warning: it falls off the fascia. "v" is from its middle' in control
    assert "within 0.180 m" in control
    [screen] = warnings_of(screen={"panel": "readout", "height": 0.5})
    assert "it falls off the head. Make it smaller than 0.3 m" in screen


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"controls": [{"id": "engin"}]}, 'Did you mean "engine"?'),
        ({"controls": [{"id": "engine"}] * 2}, "already on the fascia"),
        ({"dials": [{"id": "rpm"}]}, '"rpm" is not known here'),
        ({"dials": [{"id": "ng", "range": [5, 5]}]}, "must be above the first"),
        ({"screen": {"panel": "bit"}}, "that is the id of the button"),
        ({"bind": {"bleed": "gauge"}}, "is a gauge"),
        ({"tilt": 30}, "out of range"),
    ],
)
def test_a_mistake_is_named(changes, said):
    [error] = mission_errors(WAIT, world=console_world(**changes))
    assert said in error
    assert "world.station" in error


def logos_of(pack):
    shapes = [shape for shape in named(pack, "@station").shapes if isinstance(shape, ModelShape)]
    return [quad for shape in shapes for quad in shape.piece.model.nodes[0].primitives]


def test_logos_keep_their_proportions_and_are_stored_with_the_pack(tmp_path):
    (tmp_path / "assets").mkdir()
    Image.new("RGBA", (60, 20)).save(tmp_path / "assets" / "wide.png")
    pack = load_console(folder=tmp_path, brand={"left": "../assets/wide.png", "y": 0.2}).pack
    (tmp_path / "assets" / "wide.png").unlink()
    [logo] = logos_of(load_source(pack.source).pack)
    width, height, _ = np.ptp(logo.positions, axis=0)
    assert width / height == pytest.approx(3, rel=1e-4)
    assert logo.positions.mean(axis=0)[:2] == pytest.approx((0, 0.2), abs=1e-6)


def test_a_missing_or_broken_logo_only_warns(tmp_path):
    (tmp_path / "broken.png").write_bytes(b"\x89PNG\r\n\x1a\n")
    changes = {"folder": tmp_path, "brand": {"left": "absent.png", "right": "broken.png"}}
    said = " ".join(warnings_of(**changes))
    assert 'there is no file "absent.png"' in said
    assert '"broken.png" cannot be read as a PNG' in said
    assert logos_of(load_console(**changes).pack) == []


@pytest.mark.parametrize("language", ["en", "ar"])
def test_plates_and_screen_speak_the_language_and_readouts_keep_clear_of_the_buttons(language):
    sim = Technician(load_console(fx=STORY).pack).sim
    panels = InstrumentFaces(sim, Voice(language)).panels()
    said = [text for panel in panels for text in panel.face.texts]
    for words in ("Fuel system test set", "breaker", "works the breaker", "Fuel test", "bit"):
        assert said.count(both(words)[language]) == 1
    assert any("F01" in text and "F02" in text for text in said)
    assert ControlPanels(sim, Voice(language)).panels() == []
    button, readouts = (drawn_at(panels, both(words)[language]) for words in ("bit", "Fuel test"))
    assert button[1] < readouts[0] if language == "ar" else readouts[1] < button[0]


def test_the_digits_follow_the_plant_and_nothing_is_laid_out_for_them(monkeypatch):
    trainee = Technician(load_console(fx=STORY).pack)
    faces = InstrumentFaces(trainee.sim, Voice("en"))
    frames = [faces.panels()]
    monkeypatch.delattr(Sheet, "face")
    trainee.answer("isolate")
    for _ in range(490):
        trainee.wait()
        frames += [panels] if (panels := faces.panels()) is not frames[-1] else []
    assert len(frames) == 1 + 10
    lost = trainee.sim.pack.scene.fluid.leaks[0].flow * 3.6e7  # tenths of a litre an hour
    first, last = (each[-3].face.texts[0].split() for each in (frames[0], frames[-1]))
    assert [int(each) for each in first] == pytest.approx([300, lost, 69, 25], rel=0.035)
    left = math.exp(-2 / 6)
    assert [int(each) for each in last] == pytest.approx(
        [300 * left, lost * left, 0, 25], rel=0.035
    )


def test_an_arabic_onlooker_sees_a_button_where_the_hand_presses_it():
    trainee = Technician(load_console().pack)
    faces = InstrumentFaces(trainee.sim, Voice("ar"))
    faces.panels()
    trainee.click("bit")
    left, right = drawn_at(faces.panels(), both("bit")["ar"])
    assert left < trainee.object("bit")["position"][0] < right


def test_an_arabic_trainee_presses_the_buttons_on_the_left_and_any_replay_draws_them_there():
    trainee = Technician(load_console((*PRESSES, *CHAPTERS)).pack)
    sim, usual = trainee.sim, trainee.object("bit")["position"]
    for language, watching in (("en", False), ("ar", True), ("ar", False)):
        assert trainee.object("bit")["position"] == usual
        Hud(sim, language, "", "vr", spectator=watching).update(trainee.input)
        trainee.wait()
    faces = InstrumentFaces(sim, Voice("ar"))
    x = trainee.object("bit")["position"][0]
    assert x == pytest.approx(2 * 0.24 - usual[0])
    trainee.touch("bit")
    trainee.click("prove")
    assert trainee.done == ["first", "second"]
    shown = Simulation(sim.pack)
    shown.present(sim.ticks, sim.sample(), list(sim.events)[len(shown.events) :])
    for panels, language in (
        (faces.panels(), "ar"),
        (InstrumentFaces(shown, Voice("en")).panels(), "en"),
    ):
        left, right = drawn_at(panels, both("bit")[language])
        assert left < x < right < drawn_at(panels, both("Fuel test")[language])[0]
    trainee.command(Command.MIRROR, 7)
    assert trainee.object("bit")["position"][0] == x
    trainee.command(Command.MIRROR, 0)
    assert trainee.object("bit")["position"] == pytest.approx(usual)
