"""Keeps a tracked head out of a facility's walls and equipment, which its wearer cannot feel."""

import math

from drillbay.formats.floorplan import Spot
from drillbay.formats.scene import Scene
from drillbay.kernels.jit import Floats
from drillbay.kernels.scalar import clamp
from drillbay.kernels.vector import Vec
from drillbay.sim.footing import Footing

HEAD_RADIUS = 0.1
"""Metres. Any closer, and a wall would cut the near plane of an eye."""
HEADROOM = 0.2  # m between the eyes and a ceiling
_FADE_FROM = 0.18
"""Metres. It is less than the body's radius, so only a real step or a lean dims the view."""
_DARKEST = 0.85
"""The wall stays just visible, to show the way back."""
_BAND = 0.1  # m of height, within which the head meets the same things
_LONGEST_LEAP = 10.0  # m: a head that moves further in a frame is a fault of the tracking


class Barriers:
    """The head may lean over a desk or into a shelf: it meets only what is at its own height."""

    def __init__(self, scene: Scene, footing: Footing, solids: Floats) -> None:
        """`solids` has the lowest and the highest corner of each solid piece."""
        self._footing, self._solids = footing, solids
        rooms = zip(scene.floorplan.spaces if scene.floorplan else (), scene.ceilings, strict=True)
        self._ceilings = [(space.area, height) for space, height in rooms if height is not None]
        self._band: tuple[int, Footing] | None = None
        self._spot: Spot = (0.0, 0.0)
        self.fade = 0.0
        """From 0 to 1, as the head nears what stops it."""

    def put(self, spot: Spot) -> None:
        """The head is there now, whatever lies between."""
        self._spot, self.fade = spot, 0.0

    def follow(self, head: Vec) -> Spot:
        """As near to `head` as the head can get from where it was."""
        footing, wanted = self._at_height(head[1]), (head[0], head[2])
        if math.dist(self._spot, wanted) < _LONGEST_LEAP:
            self._spot = footing.slide(self._spot, wanted, HEAD_RADIUS)
        nearness = (_FADE_FROM - footing.gap(self._spot)) / (_FADE_FROM - HEAD_RADIUS)
        self.fade = _DARKEST * clamp(nearness, 0.0, 1.0)
        return self._spot

    @property
    def highest(self) -> float:
        """That the eyes may be raised to here."""
        heights = (height for area, height in self._ceilings if area.holds(self._spot))
        return min(heights, default=math.inf) - HEADROOM

    def _at_height(self, height: float) -> Footing:
        band = round(height / _BAND)
        if self._band is None or self._band[0] != band:
            low, high = self._solids[:, 0], self._solids[:, 1]
            met = (low[:, 1] < (band + 0.5) * _BAND) & (high[:, 1] > (band - 0.5) * _BAND)
            self._band = band, self._footing.among(self._solids[met][:, :, ::2].reshape(-1, 4))
        return self._band[1]
