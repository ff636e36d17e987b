"""`world.fx.engine` and `world.fx.xray`."""

import numpy as np
import pytest

from drillbay.components.input import Command
from drillbay.components.motion import Motion
from drillbay.kernels.rotation import UPRIGHT, about
from drillbay.kernels.vector import X, add
from drillbay.render.view import Eye
from drillbay.sim.simulation import Simulation
from tests.support.engines import (
    BLUE,
    EYE,
    GREEN,
    MIDDLE,
    NUT,
    RED,
    ROTOR,
    YELLOW,
    Watched,
    engine_mission,
    hue,
    seen,
)
from tests.support.gl import gl  # noqa: F401
from tests.support.missions import Technician, goal, mission_errors, phase, task
from tests.support.studio import FOV, mostly

ENGINE = {"control": "run", "asset": "engine", "speed": 2}
XRAY = {"show": "cut", "hide": "engine", "path": [[-0.15, 0.95, -1], [0.15, 0.95, -1]]}
THE_NUT = {"id": "nut", "asset": "engine", "node": "Nut"}
LOOK = goal("look", "inspect", "nut")
CASING, ON_PATH, STAND = (0.0, 0.08), (0.0, -0.05), (-0.3, -0.4)


def clock(sim, id="engine"):
    return sim.world.view(sim.cast.rows[id], Motion).phase


def test_the_clips_spool_up_in_three_seconds_and_down_in_five(tmp_path):
    trainee = Technician(engine_mission(tmp_path, {"engine": ENGINE}))
    trainee.wait(1.0)
    assert clock(trainee.sim) == 0.0
    trainee.command(Command.ENGINE)
    trainee.wait(1.5)
    # The integral of 3s^2 - 2s^3 is 3/32 up to s = 1/2, and 1/2 up to s = 1.
    assert clock(trainee.sim) == pytest.approx(2 * 3 * 3 / 32, abs=0.01)
    trainee.wait(2.5)
    assert clock(trainee.sim) == pytest.approx(2 * (1.5 + 1.0), abs=0.02)
    trainee.command(Command.ENGINE)
    trainee.wait(6.0)
    assert clock(trainee.sim) == pytest.approx(2 * (2.5 + 2.5), abs=0.03)
    assert trainee.object("engine")["state"] == "stopped"


def test_an_asset_that_plays_by_itself_idles_at_its_own_speed(tmp_path):
    trainee = Technician(engine_mission(tmp_path, {"engine": ENGINE}, engine={"play": 0.5}))
    trainee.wait(2.0)
    assert clock(trainee.sim) == pytest.approx(1.0, abs=0.01)
    trainee.command(Command.ENGINE)
    trainee.wait(3.0)
    assert clock(trainee.sim) == pytest.approx(1.0 + 3 * (0.5 + 2) / 2, abs=0.02)


def test_a_panel_s_button_runs_the_only_asset_that_is_shown(tmp_path):
    panels = [{"id": "desk", "position": [1, 1, 0], "buttons": [{"id": "start"}]}]
    trainee = Technician(engine_mission(tmp_path, {"engine": {"control": "start"}}, panels=panels))
    trainee.click("start")
    trainee.wait(3.0)
    before = clock(trainee.sim)
    trainee.wait(1.0)
    assert clock(trainee.sim) - before == pytest.approx(1.0)


def test_a_snapshot_goes_on_alike_and_a_presented_attempt_looks_alike(tmp_path):
    pack = engine_mission(tmp_path, {"engine": ENGINE, "xray": XRAY})
    trainee, restored, shown = Technician(pack), Technician(pack), Simulation(pack)
    trainee.command(Command.ENGINE)
    trainee.command(Command.VIEW, 2)
    trainee.wait(0.5)
    restored.sim.restore(trainee.sim.snapshot())
    for each in (trainee, restored):
        each.wait(0.5)
    assert restored.sim.state_hash() == trainee.sim.state_hash()
    shown.present(240, trainee.sim.sample(), list(trainee.sim.events)[len(shown.events) :])
    assert shown.summary()["objects"]["engine"]["state"] == "running"


def test_the_rotor_turns_in_both_models_and_only_the_picture_shakes(gl, tmp_path):  # noqa: F811
    pack = engine_mission(tmp_path, {"engine": ENGINE | {"speed": 1}, "xray": XRAY})
    trainee = Watched(gl, pack)
    level, upright = add(ROTOR, (0.08, 0.0, 0.0)), add(ROTOR, (0.0, 0.08, 0.0))
    assert [hue(trainee.shoot(), at) == RED for at in (level, upright)] == [True, False]
    close = Eye(add(MIDDLE, (0.195, 0.0, 0.16)), UPRIGHT, FOV)  # A pixel is 0.375 mm of the casing.

    def sway():
        edges = []
        for _ in range(5):
            trainee.wait(1 / 60)
            edges.append(mostly(trainee.shoot(close), 0)[80].sum())
        return 0.375 * np.ptp(edges)

    assert sway() == 0.0
    still = trainee.object("engine")["position"]
    trainee.command(Command.ENGINE)
    trainee.wait(4.5)  # 3 s of the clip, and so three quarters of a turn
    for view, color in (("normal", RED), ("cutaway", BLUE)):
        trainee.view(view)
        assert [hue(trainee.shoot(), at) == color for at in (level, upright)] == [False, True]
    trainee.view("normal")
    assert sway() == pytest.approx(2 * 1.2, abs=0.6)
    assert trainee.object("engine")["position"] == still


def test_each_view_shows_its_own_skins_and_keeps_the_parts_that_tasks_need(gl, tmp_path):  # noqa: F811
    trainee = Watched(gl, engine_mission(tmp_path, {"xray": XRAY}, LOOK, objects=[THE_NUT]))
    normal, objects = trainee.shoot(), trainee.sim.summary()["objects"]
    assert [hue(normal, at) for at in (CASING, ON_PATH, NUT, STAND)] == [RED, RED, GREEN, YELLOW]

    trainee.view("xray")
    xray = trainee.shoot()
    assert [hue(xray, at) for at in (NUT, STAND)] == [GREEN, YELLOW]
    assert hue(xray, CASING) != RED
    assert hue(xray, ON_PATH) in (RED, YELLOW)

    trainee.view("cutaway")
    cutaway = trainee.shoot()
    assert [hue(cutaway, at) for at in (CASING, NUT, STAND)] == [BLUE, GREEN, YELLOW]
    assert seen(cutaway, ON_PATH)[0] > seen(cutaway, CASING)[0] + 70
    assert trainee.sim.summary()["objects"] == objects

    trainee.view("normal")
    assert (trainee.shoot() == normal).all()


def test_glass_shows_what_is_inside_and_casts_no_shadow(gl, tmp_path):  # noqa: F811
    ball = {"type": "sphere", "size": [0.04], "color": "#0f0"}
    inside = {"id": "ball", "primitive": ball, "position": MIDDLE}
    trainee = Watched(gl, engine_mission(tmp_path, {"xray": {"hide": "engine"}}, objects=[inside]))
    # The key light takes the casing's corner 0.26 m across and 0.4 m back on its way to the floor.
    floor = Eye((0.38, 0.1, -1.4), about(X, -0.5 * np.pi), FOV)
    assert hue(trainee.shoot(), (0, 0)) == RED
    shaded = trainee.shoot(floor).mean()
    trainee.view("xray")
    assert hue(trainee.shoot(), (0, 0)) == GREEN
    assert trainee.shoot(floor).mean() > 1.15 * shaded


def test_the_fuel_runs_from_the_first_point_to_the_last(gl, tmp_path):  # noqa: F811
    trainee = Watched(gl, engine_mission(tmp_path, {"xray": {"path": XRAY["path"]}}))
    trainee.view("xray")
    near, slugs = Eye((0.0, 0.95, -0.8), UPRIGHT, FOV), []
    for _ in range(2):
        slugs.append(trainee.shoot(near)[80, :, 1])
        trainee.wait(0.1)
    # 9 cm at 1.6 Hz for 0.1 s, at 0.8 pixels a millimetre
    shift = min(
        range(-30, 30), key=lambda by: np.abs(np.roll(slugs[0], by) - slugs[1])[30:-30].sum()
    )
    assert shift == pytest.approx(0.8 * 14.4, abs=1.5)


def test_the_casing_turns_to_glass_even_if_a_task_names_it(gl, tmp_path):  # noqa: F811
    whole = {"id": "nut", "asset": "engine"}
    trainee = Watched(gl, engine_mission(tmp_path, {"xray": XRAY}, LOOK, objects=[whole]))
    trainee.view("xray")
    assert hue(trainee.shoot(EYE), CASING) != RED
    trainee.answer("first")
    trainee.click("nut")
    assert trainee.done == ["first", "look"]


def test_an_asset_cannot_be_its_own_cutaway():
    world = {"assets": [{"id": "a", "src": "a.glb"}], "fx": {"xray": {"show": "a", "hide": "a"}}}
    errors = mission_errors(phase("BRIEFING", task("first")), world=world)
    assert any("world.fx.xray.show: an asset cannot take its own place" in e for e in errors)
