"""The real command line against a real OpenXR runtime, under Khronos validation."""

import json
import math
import socket
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from drillbay.components.input import Input
from drillbay.formats.loading import builtin_packs, load_pack
from drillbay.kernels.rotation import UPRIGHT
from drillbay.kernels.vector import add
from tests.support.monado import SCREEN, monado
from tests.support.monado_run import autopilot_path, run_in

LIFT = 0.12
MONADO_IPD = 0.063
MONADO_WRIST_TO_PALM = 0.064


def standing(run) -> Input:
    player = Input()
    player.head.position = add(run.pack.scene.spawn, (0.0, 1.6, 0.0))
    return player


def first_part(run):
    """The first thing that the drill has the trainee carry."""
    target = next(step.goal.target for step in run.pack.steps if step.goal.kind == "place")
    return next(thing for thing in run.pack.scene.objects if thing.id == target)


def events(result, kind):
    return [event for event in result["events"] if event["type"] == kind]


def lift(run, player, curl=0.0):
    for _ in range(6):
        player.right.grip.position[1] += LIFT / 6
        run.show(player, curl=curl)
    run.hold(player, 0.5, curl)


def assert_lifted(result, part):
    assert [(e["object"], e["hand"]) for e in events(result, "grabbed")] == [(part.id, "right")]
    carried = result["objects"][part.id]
    assert carried["state"] == "held"
    assert carried["position"] == pytest.approx(add(part.position, (0.0, LIFT, 0.0)), abs=0.02)


def test_touch_controllers_pass_all_seven_steps():
    with monado() as service, run_in(service, "loto", withheld="index") as run:
        path = autopilot_path(run.pack)
        run.hold_until(path[0].player, "Controllers: Touch.")
        run.follow(path)
        result = run.finish()
    steps = [step.id for step in run.pack.steps]
    assert [event["step"] for event in events(result, "stepPassed")] == steps
    assert len(steps) == 7
    assert len(events(result, "LOTO_COMPLETE")) == 1
    assert (result["outcome"], result["display"], result["autopilot"]) == ("passed", "vr", False)


def test_the_attempt_goes_on_when_monado_is_killed_and_started_again():
    with monado() as service, run_in(service, "loto", "--no-mirror", withheld="index") as run:
        path, part = autopilot_path(run.pack), first_part(run).id
        ticks = {
            event["type"]: tick
            for tick, moment in enumerate(path)
            for event in moment.events
            if event.get("object") == part
        }
        carrying = (ticks["grabbed"] + ticks["snapped"]) // 2
        run.hold_until(path[0].player, "Controllers: Touch.")
        run.follow(path[:carrying])
        run.kill_monado()
        service.start()
        run.hold_until(path[carrying].player, "Controllers: Touch.", times=2)
        run.follow(path[carrying : ticks["snapped"] + 1])
        result = run.finish()
        verify = [sys.executable, "-m", "drillbay", "replay", run.attempt, "--verify", "--json"]
        replayed = json.loads(subprocess.check_output(verify))
    passed = [event["step"] for event in events(result, "stepPassed")]
    assert passed == [step.id for step in run.pack.steps[:3]]
    assert [event["object"] for event in events(result, "grabbed")].count(part) == 1
    assert replayed["state_hash"] == result["state_hash"]


def test_a_tracked_hand_closes_on_a_part_and_lifts_it():
    with monado() as service, run_in(service, "loto", "--no-mirror") as run:
        player, part = standing(run), first_part(run)
        player.right.place((add(part.position, (0.0, 0.04, MONADO_WRIST_TO_PALM)), UPRIGHT))
        player.right.tracked = True
        run.hold_until(player, "Controllers: ")
        run.hold(player, 0.2)
        run.hold(player, 0.3, curl=1.0)
        lift(run, player, curl=1.0)
        assert_lifted(run.finish(), part)


@pytest.mark.parametrize(
    ("profile", "withheld", "control"),
    [("Index", "touch", "squeeze"), ("simple", "touch|index", "trigger")],
)
def test_other_controllers_keep_their_hold_through_non_finite_poses(profile, withheld, control):
    with monado() as service, run_in(service, "loto", "--no-mirror", withheld=withheld) as run:
        player, part = standing(run), first_part(run)
        player.right.place((part.position, UPRIGHT))
        run.hold_until(player, f"Controllers: {profile}.")
        run.hold(player, 0.1)
        setattr(player.right, control, 1.0)
        run.hold(player, 0.3)
        broken = player.copy()
        broken.head.position = math.nan
        run.show(broken, 3)
        broken.right.grip.position = math.nan
        run.show(broken)
        run.hold(player, 0.1)
        lift(run, player)
        assert_lifted(run.finish(), part)
        assert "lost" not in run.log


def test_the_compositor_shows_the_scene_upright_and_with_parallax(tmp_path):
    """Two lamps hang in the drill's room, a near one above the eyes and a far one below."""
    lamps = {"#ff00ff": (-0.08, 0.08, -0.25), "#00ffff": (0.12, -0.1, -0.5)}
    eyes = add(load_pack("loto").pack.scene.spawn, (0.0, 1.6, 0.0))
    added = [
        {
            "id": f"lamp-{color[1:]}",
            "scenery": True,
            "parts": [{"type": "sphere", "size": [0.015], "color": "#000000", "emissive": color}],
            "position": add(eyes, offset),
        }
        for color, offset in lamps.items()
    ]
    # As text, since a pack may have comments.
    before, opening, after = builtin_packs()["loto"].read_text("utf-8").partition('"objects": [')
    path = tmp_path / "pack.json"
    path.write_text(f"{before}{opening}{json.dumps(added)[1:-1]},{after}", "utf-8")
    with monado(eye_percent=30) as service, run_in(service, str(path), "--no-mirror") as run:
        for _ in range(100):
            run.show(standing(run), 3)
            pixels = np.asarray(service.picture()).astype(int)
            found = [centre(eye, color) for color in lamps for eye in np.hsplit(pixels, 2)]
            if None not in found:
                break
        run.finish()
    assert None not in found
    (near_left, near_right, far_left, far_right), middle = found, SCREEN[1] / 2
    assert near_left[1] < middle < far_left[1]
    assert near_left[0] < far_left[0]
    # With a focal length f in pixels, a lamp's height is f y / z, and its disparity is f IPD / z.
    focal = (far_left[1] - near_left[1]) / (0.08 / 0.25 + 0.1 / 0.5)
    assert near_left[0] - near_right[0] == pytest.approx(focal * MONADO_IPD / 0.25, rel=0.1)
    assert far_left[0] - far_right[0] == pytest.approx(focal * MONADO_IPD / 0.5, rel=0.1)


def centre(pixels, color):
    """The middle column and row of the pixels whose two bright channels are that colour's."""
    bright = np.frombuffer(bytes.fromhex(color[1:]), np.uint8) > 0
    excess = pixels[..., bright].min(axis=2) - pixels[..., ~bright].max(axis=2)
    rows, columns = np.nonzero(excess > 110)
    return (np.median(columns), np.median(rows)) if len(rows) else None


@pytest.mark.skipif(sys.platform != "linux", reason="network namespaces are Linux's")
def test_the_launcher_starts_nothing_outside_a_new_network_namespace():
    launcher = Path(__file__).parents[1] / "support/private_network.py"
    ours, theirs = socket.socketpair()
    with ours, theirs:
        command = [sys.executable, "-I", launcher, str(theirs.fileno()), "echo", "started"]
        done = subprocess.run(command, pass_fds=[theirs.fileno()], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert "not a new network namespace" in done.stderr
