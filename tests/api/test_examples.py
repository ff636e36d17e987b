import runpy

import numpy as np
import pytest
from PIL import Image

import drillbay as db
from tests.support.command_line import drillbay
from tests.support.research import EXAMPLES, ROOT, ball, scene


def test_every_example_has_a_test_here():
    text = (ROOT / "tests" / "api" / "test_examples.py").read_text(encoding="utf-8")
    assert [path.name for path in EXAMPLES.glob("*.*") if f'"{path.name}"' not in text] == []


def test_the_magnet_draws_a_near_part_to_the_hand_and_drops_it():
    near, far = (ball(f"at{x}", (x, 0.03, 0), grabbable=True, dynamic=False) for x in (0.2, -0.6))
    sim = scene(near, far, plugins=EXAMPLES / "magnet.py")
    given = sim.standing()
    given.right.move_to((0.4, 0.4, 0.0))
    given.right.trigger = 1.0
    sim.step(given, 240)
    assert sim.world.get("at0.2", db.Pose).position == pytest.approx((0.4, 0.4, 0.0), abs=0.01)
    assert sim.world.get("at-0.6", db.Pose).position.tolist() == [-0.6, 0.03, 0.0]
    given.right.trigger = 0.0
    sim.step(given, 240)
    assert sim.world.get("at0.2", db.Pose).position[1] == pytest.approx(0.03, abs=0.005)


@pytest.mark.parametrize(("real", "virtual"), [(0.3, 0.3), (0.6, 0.6 + 16 * 0.2**2)])
def test_go_go_takes_what_the_extended_hand_touches(real, virtual):
    chest = np.array([0.0, 0.45, 0.55])
    part = ball(position=chest - (0, 0, virtual), grabbable=True, dynamic=False)
    sim = scene(part, plugins=EXAMPLES / "gogo.py")
    given = sim.standing()
    given.head.position = chest + np.array([0.0, 0.25, 0.0])
    given.right.move_to(chest - (0, 0, real))
    sim.step(given, 5)
    given.right.squeeze = 1.0
    sim.step(given, 5)
    hand = sim.world.hands[1]
    assert sim.world.get(hand, db.Pose).position[2] == pytest.approx(0.55 - virtual, abs=1e-4)
    assert sim.world.get(hand, db.Grip).held == sim.world.row("ball")


def test_go_go_has_no_ray():
    def holders(plugins):
        sim = scene(ball(position=(0, 0.45, 0), grabbable=True, dynamic=False), plugins=plugins)
        given = sim.standing()
        given.right.move_to((0.0, 0.45, 0.3))
        sim.step(given, 5)
        given.right.squeeze = 1.0
        sim.step(given, 5)
        return sim.world.get("ball", db.Body).holders

    assert (holders(()), holders(EXAMPLES / "gogo.py")) == (1, 0)


def test_the_autopilot_passes_with_go_go_and_the_attempt_verifies(tmp_path):
    plugin, path = ("--plugin", EXAMPLES / "gogo.py"), tmp_path / "a.attempt"
    result = drillbay("run", "controls", "--headless", "--json", "--record", path, *plugin).json
    assert result["outcome"] == "passed"
    assert result["measures"]["gogo.longest_stretch_m"] > 0.0
    assert drillbay("replay", path, "--verify", *plugin).code == 0


def test_the_wind_carries_the_liquid_downwind():
    def drift(speed):
        overrides = {"plugins.wind.x": 0, "plugins.wind.z": speed}
        pack = db.load_pack("leak-response", overrides=overrides, plugins=EXAMPLES / "wind.py")
        sim = db.Simulation(pack)
        sim.step(ticks=60)
        return sim.world.particles

    calm, windy = drift(0.0), drift(4.0)
    oldest = [np.argmax(each["age"]) for each in (calm, windy)]
    age = calm["age"][oldest[0]]
    gained = windy["vz"][oldest[1]] - calm["vz"][oldest[0]]
    assert windy["age"][oldest[1]] == age > 0.05
    assert gained == pytest.approx(4.0 * (1.0 - np.exp(-1.5 * age)), rel=0.1)


def test_the_autopilot_plays_the_new_goal_type():
    sim = db.Simulation(db.load_pack(EXAMPLES / "shake.json", plugins=EXAMPLES / "shake.py"))
    for given in sim.autopilot():
        sim.step(given)
    kinds = [event["type"] for event in sim.events]
    assert kinds[: kinds.index("stepPassed")].count("stroke") == 6
    assert sim.result()["outcome"] == "passed"


def test_an_attempt_is_loaded_as_data_frames_and_plotted(tmp_path, capsys):
    path, picture = ROOT / "tests" / "records" / "files" / "format-2.attempt", tmp_path / "a.png"
    runpy.run_path(str(EXAMPLES / "plot_attempt.py"))["plot"](str(path), str(picture))
    inputs = db.read_attempt(path).table("inputs")
    places = np.column_stack([inputs[f"right.grip.position.{axis}"] for axis in "xyz"])
    metres = np.linalg.norm(np.diff(places[inputs["right.valid"] > 0], axis=0), axis=1).sum()
    assert f"right hand: {metres:.2f} m" in capsys.readouterr().out
    with Image.open(picture) as image:
        assert len(image.convert("RGB").getcolors(1 << 20)) > 50


def test_the_panel_s_host_hears_the_autopilot_lock_it_out(capsys):
    runpy.run_path(EXAMPLES / "air_panel.py")
    *heard, last = capsys.readouterr().out.splitlines()
    assert heard == [
        *("60 PSI, locked: False", "0 PSI, locked: False", "0 PSI, locked: True"),
        *("pressureChecked", "exhaustCloseBlockedByLock"),
    ]
    assert last.startswith("passed {'version': 2")
