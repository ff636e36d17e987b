"""Flashes, the glow of a look, the spotlight and a drain's burst."""

import numpy as np
import pytest

from drillbay.app.hud.click_tag import ClickTag
from drillbay.app.hud.words import Voice
from drillbay.kernels.rotation import UPRIGHT
from drillbay.kernels.vector import add
from drillbay.render.offscreen import EyeImages, picture
from drillbay.render.renderer import Renderer
from drillbay.render.view import Eye, View
from drillbay.sim.simulation import Simulation
from drillbay.ui.panel import Facing
from tests.support.engines import EYE, MIDDLE, SIZE, Watched, engine_mission, seen
from tests.support.gl import gl  # noqa: F401
from tests.support.missions import goal, load_mission, phase, task
from tests.support.studio import FOV, mostly
from tests.support.workbay import NUT, Mechanic, bay, turn

LEFT, RIGHT = (-0.25, 0.0, 0.0), (0.25, 0.0, 0.0)


def thing(id, offset, size=(0.04, 0.04, 0.04), **fields):
    shape = {"type": "box", "size": size, "color": "#555"}
    return {"id": id, "primitive": shape, "position": add(MIDDLE, offset), **fields}


def mission(*tasks, objects, **world):
    """Against a plain wall."""
    wall = thing("wall", (0.0, 0.0, -0.1), (1.4, 1.4, 0.02))
    world["objects"] = [wall, *objects]
    return load_mission(phase("BRIEFING", *tasks, task("last")), world=world).pack


def place_of(mask):
    """Across the picture from its middle, in metres at the work."""
    return (np.nonzero(mask)[1].mean() + 0.5) / SIZE - 0.5


def cyan(image):
    return (image[..., 2] > image[..., 0] + 80) & (image[..., 1] > image[..., 0] + 60)


def moving_a_cap():
    seat = {"id": "seat", "kind": "snap", "position": add(MIDDLE, RIGHT), "radius": 0.05}
    cap = thing("cap", LEFT, grabbable=True, snapTo=["seat"])
    return mission(goal("fit", "place", "cap", {"zone": "seat"}), objects=[cap], zones=[seat])


def test_the_spotlight_goes_from_the_part_to_its_place_which_then_flashes(gl):  # noqa: F811
    trainee = Watched(gl, moving_a_cap())

    def brighter_on_the_left():
        image = trainee.shoot()
        return seen(image, (-0.23, -0.11))[0] - seen(image, (0.23, -0.11))[0]

    assert brighter_on_the_left() > 8
    trainee.grab("cap")
    assert brighter_on_the_left() < -8
    trainee.move(add(MIDDLE, RIGHT))
    trainee.let_go()
    assert trainee.done == ["fit"]
    assert place_of(mostly(trainee.shoot(), 1)) == pytest.approx(0.25, abs=0.01)
    trainee.wait(1.0)
    assert not mostly(trainee.shoot(), 1).any()
    assert abs(brighter_on_the_left()) < 4


def test_an_assessment_points_nothing_out(gl):  # noqa: F811
    assert not cyan(Watched(gl, moving_a_cap(), "assessment").shoot()).any()


def test_a_look_turns_the_part_greener_and_its_flash_is_in_a_replay_too(gl):  # noqa: F811
    pack = mission(goal("look", "inspect", "pump"), objects=[thing("pump", (0, 0, 0), (0.1,) * 3)])
    trainee, greens = Watched(gl, pack), []
    trainee.input.head.frame, trainee.input.head_valid = (EYE.position, UPRIGHT), True
    for _ in range(3):
        trainee.wait(0.6)
        red, green, _ = seen(trainee.shoot(), (0, 0))
        greens.append(green - red)
    assert 10 < greens[0] < greens[1] < greens[2]
    trainee.wait(0.5)
    live = trainee.shoot()
    assert mostly(live, 1)[: int(SIZE * 0.42)].any()  # It spreads beyond the part.

    shown = Simulation(pack)
    events = list(trainee.sim.events)[len(shown.events) :]
    shown.present(trainee.sim.ticks, trainee.sim.sample(), events)
    trainee.sim = shown
    trainee.renderer.load(shown)
    assert np.abs(trainee.shoot() - live).max() <= 1


def test_a_valve_drains_for_two_seconds_as_it_opens_and_not_as_it_shuts(gl):  # noqa: F811
    valve = {"id": "cock", "control": {"type": "valve"}, "position": add(MIDDLE, (0, 0.3, 0))}
    trainee = Watched(gl, mission(objects=[valve]))

    def draining():
        image = trainee.shoot()[SIZE // 2 :]
        return (image[..., 0] > image[..., 1] + 30).any()

    trainee.click("cock")
    assert draining()
    trainee.wait(1.7)
    assert not draining()
    trainee.click("cock")
    assert not draining()


def test_each_eye_of_one_pass_sees_what_it_would_alone(gl, tmp_path):  # noqa: F811
    xray = {"hide": "engine", "path": [[-0.6, 1, -1], [0.6, 0.9, -1]]}
    valve = {"id": "cock", "control": {"type": "valve"}, "position": add(MIDDLE, (0.4, 0.3, 0.2))}
    pack = engine_mission(tmp_path, {"xray": xray}, goal("shut", "poke", "cock"), objects=[valve])
    trainee = Watched(gl, pack)
    trainee.view("xray")
    trainee.click("cock")
    eyes = [Eye((x, 1.0, 0.0), UPRIGHT, FOV) for x in (-0.032, 0.032)]
    alone = [trainee.shoot(eye) for eye in eyes]
    calls, images = trainee.renderer.draw_calls, EyeImages(gl, (SIZE, SIZE), 2)
    trainee.renderer.draw(eyes, images.framebuffer)
    assert trainee.renderer.draw_calls <= calls
    for side, expected in enumerate(alone):
        assert np.abs(np.asarray(images.picture(side)) - expected).mean() < 0.5


@pytest.mark.parametrize(("language", "word"), [("en", "CLICK"), ("ar", "طَقّة")])
def test_a_torque_turn_ends_in_an_amber_flash_and_a_word(gl, language, word):  # noqa: F811
    mechanic = Mechanic(bay(turn(turns=0.25, torque=True)))
    sim, renderer = mechanic.sim, Renderer(gl, 0)
    renderer.load(sim)
    tag = ClickTag(sim, Voice(language), Facing.VIEWER)

    def shown():
        renderer.prepare(sim, View(mechanic.input, hands_shown=(False, False)))
        eye = Eye(add(NUT, (0.0, 0.0, 0.2)), UPRIGHT, FOV)
        image = np.asarray(picture(renderer, eye, (SIZE, SIZE))).astype(int)
        amber = (image[..., 0] > image[..., 2] + 100).mean() > 0.03
        return amber, [panel.face.texts for panel in tag.panels()]

    mechanic.bring("wrench", NUT)
    assert shown() == (False, [])
    mechanic.twist(92)
    mechanic.wait(0.1)
    assert shown() == (True, [(word,)])
    mechanic.wait(1.2)
    assert shown() == (False, [])
