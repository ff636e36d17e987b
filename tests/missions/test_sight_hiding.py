"""What a mission's systems may do to any object: hide it, and move one that was fixed."""

import numpy as np
import pytest

from drillbay.components.pose import Pose
from drillbay.components.visual import Visual
from drillbay.formats.scene import GrabSpec
from tests.support.gl import gl  # noqa: F401
from tests.support.studio import ABOVE, RED, Studio, centre_of, lamp, mostly, thing


@pytest.mark.parametrize("grab", [None, GrabSpec()])
def test_a_hidden_thing_and_its_shadow_go_and_come_back(gl, grab):  # noqa: F811
    table = thing("table", "box", (2.0, 0.02, 2.0), position=(0.0, -0.01, 0.0))
    ball = thing("ball", "sphere", (0.1,), position=(0.0, 0.3, 0.0), grab=grab)
    studio = Studio(gl, table, ball, samples=0)
    whole = studio.shoot(ABOVE)
    for _ in range(2):
        studio.get("ball", Visual).hide()
    assert np.ptp(studio.shoot(ABOVE)[32:96, 32:96, 0]) < 0.4 * np.ptp(whole[32:96, 32:96, 0])
    studio.get("ball", Visual).hide(False)
    assert (studio.shoot(ABOVE) == whole).all()


def test_a_fixed_thing_that_is_moved_is_drawn_there_and_spares_the_kept_shadows(gl):  # noqa: F811
    studio = Studio(gl, thing("nut", "sphere", (0.03,), lamp(RED)), samples=0)
    calls = []
    for x in (0.0, 0.1, 0.2, 0.2):
        studio.get("nut", Pose).position = x, 0.0, 0.0
        studio.run(0.01)
        assert centre_of(mostly(studio.shoot(), 0)) == pytest.approx((x, 0.0), abs=0.01)
        calls.append(studio.renderer.draw_calls)
    assert calls[2] == calls[3]
