"""A real `drillbay run --vr`, whose controller's poses come from an OpenXR runtime."""

import math
import re

import pytest

from drillbay.components.input import Input
from drillbay.kernels.rotation import UPRIGHT, about
from drillbay.kernels.vector import X, add, mix
from tests.support.missions import mission_text, phase, task
from tests.support.monado import monado
from tests.support.monado_run import run_in
from tests.support.workbay import NUT, thing, turn

WRENCH = add(NUT, (0.0, 0.0, 0.25))


def test_a_wrist_rotation_turns_the_nut_and_the_controller_ticks_and_clicks(tmp_path):
    objects = [
        thing("nut", "cylinder", [0.014, 0.02], NUT, rotation=[0.0, 0.0, math.pi / 2]),
        thing("wrench", "box", [0.03, 0.01, 0.2], WRENCH, tool=True),
    ]
    nut = {"object": "nut", "axis": X, "travel": 0.012, "openTask": "CORRECTIVE_ACTION:undo"}
    work = phase("CORRECTIVE_ACTION", turn(turns=0.5, torque=True), task("sign"))
    path = tmp_path / "pack.json"
    path.write_text(mission_text(work, world={"objects": objects, "fx": {"nut": nut}}))
    with monado() as service, run_in(service, str(path), "--no-mirror", withheld="index") as run:
        player = Input()
        player.head.position = run.pack.scene.eyes
        player.right.place((WRENCH, UPRIGHT))
        run.hold_until(player, "Controllers: Touch.")
        run.hold(player, 0.1)
        player.right.squeeze = 1.0
        run.hold(player, 0.3)
        for share in (0.25, 0.5, 0.75, 1.0):
            player.right.place((mix(WRENCH, add(NUT, (0.0, 0.0, 0.09)), share), UPRIGHT))
            run.show(player)
        run.hold(player, 0.3)
        said = len(run.log)
        # Two strokes of 100 degrees, and the free return between them.
        for degrees in (50, 100, 100, 50, 0, 0, 50, 100):
            player.right.grip.orientation = about(X, math.radians(degrees))
            run.show(player, 2)
        run.hold(player, 0.1)
        result, felt = run.finish(), re.findall(r"vibration (\S+)", run.log[said:])
    kinds = [event["type"] for event in result["events"]]
    assert [e["step"] for e in result["events"] if e["type"] == "stepPassed"] == ["undo"]
    assert kinds.count("ratcheted") == 4
    assert felt.count("0.6") == 3
    assert "1.0" in felt
    assert result["objects"]["nut"]["position"] == pytest.approx(add(NUT, (0.012, 0.0, 0.0)))
    assert (result["display"], result["autopilot"]) == ("vr", False)
