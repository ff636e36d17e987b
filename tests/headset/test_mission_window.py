"""A mission's window in a headset."""

import numpy as np
import pytest

from drillbay.app.hud.choices import Order
from drillbay.app.hud.window.keys import Handle
from drillbay.components.input import Command
from drillbay.kernels.rotation import swing
from drillbay.kernels.vector import FORWARD, add, sub, unit
from tests.support.missions import mission_text, phase, task
from tests.support.monado import monado
from tests.support.monado_run import run_in
from tests.support.window import Operator


@pytest.mark.parametrize("area", [(2.0, 1.5), None])
def test_the_play_area_is_reported_where_the_runtime_knows_it(runtime, wearer, area):
    runtime.play_area = area
    assert wearer.start().play_area == area


def test_through_monado_a_ray_ticks_a_task_and_drags_the_window(tmp_path):
    """A twin outside the run says where the buttons are, before the drag and after it."""
    path = tmp_path / "pack.json"
    path.write_text(mission_text(phase("BRIEFING", *(task(id, "check") for id in "abc"))))
    with monado(eye_percent=15) as service, run_in(service, str(path), "--no-mirror") as run:
        twin = Operator(run.pack)
        hand = add(twin.head[0], (0.15, -0.3, -0.1))

        def act(down):
            twin.pull(down)
            run.show(twin.body, 3)

        def aim(key):
            twin.hand.place((hand, swing(FORWARD, unit(sub(twin.button(key)[0], hand)))))
            act(False)

        def tick(number, id):
            aim(Order(Command.TASK, 100 * number + 1))
            act(True)
            run.hold_until(twin.body, f"passed {id}\n")
            act(False)

        run.hold_until(twin.body, "Controllers: ")
        tick(1, "a")
        before = dark_column(service)
        aim(Handle.BAR)
        act(True)
        hand = twin.hand.grip.position = twin.hand.aim.position = add(hand, (0.7, 0.0, 0.0))
        act(True)
        act(False)
        tick(3, "c")
        after = dark_column(service)
        result = run.finish()
    passed = [event["step"] for event in result["events"] if event["type"] == "stepPassed"]
    assert passed == ["a", "c"]
    assert before < 0.5 < after


def dark_column(service):
    """How far across the left eye the middle of the window's dark blue lies."""
    eye = np.hsplit(np.asarray(service.picture()).astype(int), 2)[0]
    red, blue = eye[..., 0], eye[..., 2]
    return np.median(np.nonzero((blue < 90) & (blue > 1.6 * red + 5))[1]) / eye.shape[1]
