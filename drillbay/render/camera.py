"""From the world to the eyes' clip spaces. One eye or two are drawn side by side, in one pass."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import moderngl
import numpy as np
from numpy.typing import NDArray

from drillbay.kernels.rotation import normalised
from drillbay.kernels.vector import ZERO
from drillbay.render.kernels.cull import Least
from drillbay.render.kernels.instance import axes
from drillbay.render.kernels.sightlines import PLACE, Plan
from drillbay.render.view import Eye

NEAR, FAR = 0.04, 50_000.0
MOST_EYES = 2
_BLOCK = np.dtype(
    [
        ("view_projections", "<f4", (MOST_EYES, 4, 4)),
        ("unprojections", "<f4", (MOST_EYES, 4, 4)),
        ("places", "<f4", (MOST_EYES, 4)),
        ("size", "<f4", 2),
        ("count", "<i4"),
        ("depth", "<f4"),
    ]
)
"""The uniform block of `eyes.glsl`, whose matrices are row-major."""
_SIDES = np.array([(1, 0, 0, 1), (-1, 0, 0, 1), (0, 1, 0, 1), (0, -1, 0, 1)], np.float64)
"""The planes that bound clip space to the left, the right, below and above."""
OPEN_PLAN: Plan = np.zeros((0, 0), np.uint16), (0.0, 0.0, 1.0), np.ones(1, PLACE)
"""One place, which is seen."""


@dataclass
class Sight:
    """What one pass can see, and a count of what it has drawn."""

    sides: NDArray[np.float64]
    """For each eye, the planes round its view, as `kernels.cull` takes them."""
    plan: Plan = OPEN_PLAN
    least: Least = ZERO, 0.0, 0.0
    casting: bool = False
    """It is the light's, so what casts no shadow is left out."""
    calls: int = 0
    instances: int = 0

    @classmethod
    def boundless(cls, eyes: int = 1) -> "Sight":
        return cls(np.zeros((eyes, 0, 4)))

    @property
    def eyes(self) -> int:
        return len(self.sides)


class Lenses:
    """Tells every shader about the eyes of the pass that is being drawn."""

    def __init__(self, gl: moderngl.Context) -> None:
        self._block = np.zeros(1, _BLOCK)
        self._buffer = gl.buffer(reserve=_BLOCK.itemsize, dynamic=True)
        self.size = 0, 0
        """Pixels, of one eye."""
        self.matrices = np.zeros((0, 4, 4))
        """For each eye, clip = M @ p."""

    def aim(self, eyes: Sequence[Eye], size: tuple[int, int]) -> Sight:
        count, block = len(eyes), self._block[0]
        positions = np.array([eye.position for eye in eyes])
        centred = np.array([_projection(eye) for eye in eyes])
        centred[:, :, :3] = centred[:, :, :3] @ [axes(normalised(e.orientation)) for e in eyes]
        matrices = centred.copy()
        matrices[:, :, 3:] -= centred[:, :, :3] @ positions[:, :, None]
        from_pixels = np.diag([2.0 / size[0], 2.0 / size[1], 2.0, 1.0])
        from_pixels[:3, 3] = -1.0
        block["view_projections"][:count] = matrices
        block["unprojections"][:count] = np.linalg.inv(centred) @ from_pixels
        block["places"][:count, :3] = positions
        block["places"][:count, 3] = [
            (math.tan(eye.fov[2]) - math.tan(eye.fov[3])) / size[1] for eye in eyes
        ]
        block["size"], block["count"], block["depth"] = size, count, centred[0, 2, 3]
        self._buffer.orphan()
        self._buffer.write(self._block)
        self._buffer.bind_to_uniform_block(0)
        self.size, self.matrices = size, matrices
        sides = _SIDES @ matrices
        return Sight(sides / np.linalg.norm(sides[:, :, :3], axis=2, keepdims=True))

    @property
    def pixel(self) -> float:
        """The radians that a pixel of the first eye covers."""
        return float(self._block["places"][0, 0, 3])

    def release(self) -> None:
        self._buffer.release()


def _projection(eye: Eye) -> list[list[float]]:
    left, right, top, bottom = map(math.tan, eye.fov)
    width, height, depth = right - left, top - bottom, FAR - NEAR
    return [
        [2.0 / width, 0.0, (right + left) / width, 0.0],
        [0.0, 2.0 / height, (top + bottom) / height, 0.0],
        [0.0, 0.0, -(FAR + NEAR) / depth, -2.0 * FAR * NEAR / depth],
        [0.0, 0.0, -1.0, 0.0],
    ]
