"""From the world to an eye's clip space."""

import math

import numpy as np
from numpy.typing import NDArray

from drillbay.kernels.rotation import normalised
from drillbay.render.instances import axes
from drillbay.render.view import Eye

NEAR, FAR = 0.04, 50_000.0


def view_projection(eye: Eye) -> NDArray[np.float32]:
    """Row-major: clip = M @ p."""
    left, right, top, bottom = map(math.tan, eye.fov)
    width, height, depth = right - left, top - bottom, FAR - NEAR
    projection = np.array(
        [
            [2.0 / width, 0.0, (right + left) / width, 0.0],
            [0.0, 2.0 / height, (top + bottom) / height, 0.0],
            [0.0, 0.0, -(FAR + NEAR) / depth, -2.0 * FAR * NEAR / depth],
            [0.0, 0.0, -1.0, 0.0],
        ]
    )
    view = np.eye(4)
    view[:3, :3] = axes(normalised(eye.orientation))
    view[:3, 3] = -view[:3, :3] @ eye.position
    return np.asarray(projection @ view, np.float32)
