import math

import numpy as np
import pytest

from drillbay.kernels.rotation import UPRIGHT
from drillbay.render.view import eye_pair
from tests.support.studio import WHITE, Studio, lamp, thing

SIZE = 96


@pytest.fixture
def studio(gl):
    return Studio(gl, thing("glow", "box", (9.0, 9.0, 0.1), lamp(WHITE)), samples=1)


def shares(studio, vignette=0.0, fade=0.0):
    """For each eye, the brightness along its middle row, against that of a plain view."""
    renderer, gl = studio.renderer, studio.renderer.gl
    images = [gl.texture((SIZE, SIZE), 4) for _ in range(2)]
    target, rows = gl.framebuffer(images), []
    for studio.view.vignette, studio.view.fade in ((0.0, 0.0), (vignette, fade)):
        renderer.prepare(studio.sim, studio.view)
        renderer.draw(eye_pair(((0.0, 0.0, 0.5), UPRIGHT)), target)
        pixels = [np.frombuffer(image.read(), np.uint8).reshape(SIZE, SIZE, 4) for image in images]
        rows.append(np.array([each[round(0.6 * SIZE), :, 1] for each in pixels], float))
    return rows[1] / rows[0]


def test_both_eyes_lose_the_same_directions_and_keep_the_middle(studio):
    directions = np.tan(np.radians([-38, -33, -20, 0, 20, 33, 38]))
    seen = []
    for eye, row in zip(eye_pair(((0, 0, 0), UPRIGHT)), shares(studio, 1.0), strict=True):
        left, right = map(math.tan, eye.fov[:2])
        seen.append(
            np.interp(directions, left + (right - left) * (np.arange(SIZE) + 0.5) / SIZE, row)
        )
    assert seen[0] == pytest.approx(seen[1], abs=0.03)
    assert seen[0][2:5] == pytest.approx(1.0)
    assert seen[0][[1, 5]] == pytest.approx(0.5, abs=0.1)
    assert seen[0][[0, 6]].max() < 0.15


def test_a_weaker_vignette_leaves_more(studio):
    assert shares(studio, 1.0).mean() < shares(studio, 0.5).mean() < shares(studio, 0.1).mean()


def test_a_fade_dims_all_of_both_eyes(studio):
    assert shares(studio, fade=0.5) == pytest.approx(0.5, abs=0.05)
