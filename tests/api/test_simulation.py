import copy
import gc
import re
import subprocess
import sys

import numpy as np
import pytest

import drillbay as db
from tests.support.command_line import drillbay
from tests.support.research import ROOT, ball, python_blocks, scene
from tests.support.small_pack import SMALL, write_small


def test_a_scene_built_from_keys_falls_as_the_closed_form_says():
    sim = scene(ball(), gravity=1.62)
    sim.step(ticks=120)
    assert sim.world.time == 0.5
    assert sim.world.get("ball", db.Pose).position[1] == pytest.approx(1 - 0.81 * 0.25, abs=1e-9)


def test_a_column_is_a_view_of_the_state():
    sim = scene(ball(), gravity=0)
    before, row = sim.state_hash(), sim.world.row("ball")
    sim.world.table(db.Body)["velocity"][row] = (0.2, 0.0, 0.0)
    assert sim.state_hash() != before
    sim.step(ticks=240)
    assert sim.world.table(db.Pose)["position"][row] == pytest.approx((0.2, 1.0, 0.0))


@pytest.mark.parametrize("keys", [{}, {"dynamic": False, "grabbable": True}])
def test_a_velocity_wakes_a_body_that_sleeps_or_is_parked(keys):
    sim = scene(ball(position=(0, 0.03, 0), **keys))
    sim.step(ticks=480)
    assert sim.result()["objects"]["ball"]["state"] in ("resting", "parked")
    sim.world.get("ball", db.Body).velocity = (0.0, 2.0, 0.0)
    sim.step(ticks=48)
    rise = 2.0 * 0.2 - 0.5 * 9.81 * 0.2**2
    assert sim.world.get("ball", db.Pose).position[1] == pytest.approx(0.03 + rise, abs=2e-3)


def test_a_sleeper_that_is_put_in_the_air_falls_onto_a_solid_that_was_moved_under_it():
    shelf = {"id": "shelf", "primitive": {"size": [0.2, 0.02, 0.2]}, "position": [-0.4, 0.3, 0]}
    sim = scene(ball(position=(0, 0.03, 0)), shelf)
    sim.step(ticks=480)
    sim.world.get("shelf", db.Pose).position = (0.3, 0.3, 0.0)
    sim.world.get("ball", db.Pose).position = (0.3, 0.5, 0.0)
    sim.step(ticks=480)
    assert sim.world.get("ball", db.Pose).position == pytest.approx((0.3, 0.34, 0.0), abs=2e-3)


def test_an_input_grabs_and_carries():
    sim = scene(ball(position=(0, 0.03, 0), grabbable=True, dynamic=False))
    given = sim.standing()
    given.right.move_to((0.0, 0.03, 0.0))
    sim.step(given, 5)
    given.right.squeeze = 1.0
    sim.step(given, 30)
    for _ in range(100):
        given.right.grip.position += (0.0, 0.002, 0.0)
        sim.step(given)
    sim.step(given, 120)
    assert sim.world.get(sim.world.hands[1], db.Grip).held == sim.world.row("ball")
    assert sim.world.get("ball", db.Pose).position[1] == pytest.approx(0.23, abs=0.01)
    assert [event["type"] for event in sim.events] == ["grabbed"]


def test_the_autopilot_reaches_the_hash_of_the_command(tmp_path):
    path = write_small(tmp_path)
    sim = db.Simulation(db.load_pack(path), seed=3)
    for given in sim.autopilot():
        sim.step(given)
    ran = drillbay("run", path, "--headless", "--autopilot", "--seed", 3, "--json").json
    assert sim.finished
    assert sim.result() == {key: ran[key] for key in sim.result()}


def test_a_stuck_autopilot_says_why():
    sim = db.Simulation(db.load_pack(SMALL, overrides={"objects.block.mass": 500}))
    with pytest.raises(db.DrillbayError, match='stuck at step "place"'):  # noqa: PT012
        for given in sim.autopilot():
            sim.step(given)


def test_a_snapshot_goes_on_alike_here_and_in_a_twin():
    balls = [ball(f"b{n}", (0.01 * n, 0.1 + 0.07 * n, 0.003 * n)) for n in range(5)]
    sim, twin = scene(*balls), scene(*balls)
    sim.step(ticks=70)
    snapshot = sim.snapshot()
    sim.step(ticks=200)
    end = sim.result()
    for other in (sim, twin):
        other.restore(snapshot)
        assert other.world.ticks == 70
        other.step(ticks=200)
        assert other.result() == end


def test_a_snapshot_of_another_scene_is_refused():
    with pytest.raises(db.DrillbayError, match="another pack"):
        scene(ball()).restore(scene(ball("other")).snapshot())


def test_a_wait_goal_passes_after_its_time():
    sim = scene(ball(), steps=[{"goal": {"type": "wait", "seconds": 0.5}}])
    sim.step(ticks=119)
    assert not sim.finished
    sim.step()
    assert sim.finished


@pytest.mark.parametrize(
    ("component", "column", "value"),
    [
        (db.Pose, "position", (0, np.nan, 0)),
        (db.Pose, "orientation", (0, 0, 0, 0)),
        (db.Body, "velocity", (1e30, 0, 0)),
        (db.Body, "mass", 0.0),
        (db.Body, "inertia", 0.0),
        (db.Body, "holders", 1),
    ],
)
def test_an_unusable_value_is_refused_by_its_owner_s_id(component, column, value):
    sim = scene(ball())
    setattr(sim.world.get("ball", component), column, value)
    with pytest.raises(db.DrillbayError, match="'ball' was given an unusable value"):
        sim.step()
    assert sim.world.ticks == 0


@pytest.mark.parametrize(
    ("misuse", "said"),
    [
        (lambda sim: sim.world.row("bal"), "ball"),
        (lambda sim: sim.world.get("ball", db.Hinge), '"ball" has no Hinge'),
        (lambda sim: sim.world.get(10_000, db.Pose), "no entity has the row"),
        (lambda sim: sim.world.add("ball", db.Hinge), "built in"),
        (lambda sim: sim.world.delete(sim.world.row("ball")), "the scene's own"),
        (lambda sim: sim.step(10), r"step\(ticks=N\)"),
        (lambda sim: sim.step(ticks=-1), "whole number of ticks"),
        (lambda sim: sim.world.emit("hit", condition="far"), "the runtime's own"),
        (lambda sim: sim.world.vibrate(0, 1.0), '"left", "right"'),
        (lambda sim: db.Simulation("loto"), "load_pack"),
        (lambda sim: db.load_pack({"objects": [{"id": "a", "mass": -1}]}), "mass"),
    ],
)
def test_misuse_names_its_cause(misuse, said):
    with pytest.raises(db.DrillbayError, match=said):
        misuse(scene(ball()))


def test_a_picture_shows_the_ball_where_the_projection_puts_it(gl):
    sim = scene(ball(position=(0.2, 1.1, 0.0)), gravity=0)
    picture = sim.render((200, 160), eye=(0, 1, 0.6), target=(0, 1, 0)).astype(int)
    assert picture.shape == (160, 200, 3)
    rows, columns = np.nonzero(picture[..., 0] > 2 * picture[..., 1] + 20)
    focal = 80 / np.tan(np.radians(35))
    expected = 100 + focal * 0.2 / 0.6, 80 - focal * 0.1 / 0.6
    assert (columns.mean() + 0.5, rows.mean() + 0.5) == pytest.approx(expected, abs=1.5)


def test_drawing_changes_no_state(gl):
    sim, twin = scene(ball()), scene(ball())
    for _ in range(2):
        sim.render((32, 32))
        sim.step(ticks=10)
    twin.step(ticks=20)
    assert sim.state_hash() == twin.state_hash()


@pytest.mark.parametrize("block", python_blocks("api.md"), ids=["scene", "autopilot"])
def test_the_manual_s_programs_print_what_their_comments_say(block, gl, capsys):
    exec(block, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*  # (.*)", block)


def test_every_public_name_exists_and_is_in_the_manual():
    manual = "".join((ROOT / "docs" / p).read_text("utf-8") for p in ("api.md", "plugins.md"))
    for name in set(db.__all__) - {"__version__"}:
        assert getattr(db, name).__name__ == name
        assert re.search(rf"[`.]{name}\b", manual), name


def test_importing_the_package_loads_no_compiler():
    program = "import sys, drillbay; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_a_picture_has_the_words_on_the_equipment(gl):
    def picture(label):
        panel = {"id": "desk", "position": [0, 0.3, 0], "buttons": [{"id": "go", "label": label}]}
        return scene(panels=[panel]).render((160, 120), eye=(0, 0.3, 0.3), target=(0, 0.3, 0))

    assert np.array_equal(picture("Start"), picture("Start"))
    assert not np.array_equal(picture("Start"), picture("Stop"))


def test_a_misspelt_attribute_is_an_error():
    sim = scene(ball())
    given = sim.standing()
    for owner in (sim.world.get("ball", db.Body), given, given.right, given.right.grip):
        with pytest.raises(AttributeError):
            owner.velocty = 1.0


def test_a_copied_input_s_parts_are_its_own():
    given = scene(ball()).standing()
    twin = copy.deepcopy(given)
    twin.right.squeeze = 1.0
    assert (twin.copy().right.squeeze, given.right.squeeze) == (1.0, 0.0)


def test_a_refused_copy_leaves_the_simulation_whole():
    sim = scene(ball())
    with pytest.raises(TypeError, match="snapshot"):
        copy.deepcopy(sim)
    gc.collect()
    scene(ball())
    assert "ball" in sim.result()["objects"]


def test_a_restored_world_looks_as_it_did(gl):
    sim = scene(ball())
    given = sim.standing()
    given.right.move_to((0.1, 0.4, 0.1))
    sim.step(given, 3)
    snapshot, before = sim.snapshot(), sim.render((64, 48))
    given.head.position += (0.5, 0.0, 0.0)
    sim.step(given, 3)
    sim.restore(snapshot)
    assert np.array_equal(sim.render((64, 48)), before)


def test_a_written_mass_and_inertia_roll_as_a_solid_sphere_does():
    sim = scene(ball(position=(0, 0.03, 0), mass=0.1, rollingResistance=0))
    sim.step(ticks=60)
    body = sim.world.get("ball", db.Body)
    body.mass, body.inertia, body.velocity = 10.0, 100.0 * body.inertia, (0.7, 0.0, 0.0)
    sim.step(ticks=60)
    assert body.velocity[0] == pytest.approx(0.7 * 5 / 7, rel=0.02)
