"""The floors that a space can have, and the walls and ceiling that go with each."""

from typing import NamedTuple

from drillbay.formats.scene import Material


class Finish(NamedTuple):
    floor: Material
    pitch: float = 0.0
    """Metres between its joints. At 0 it has none."""
    joint: float = 0.008
    """Their width in metres."""
    wall: Material = Material((0.86, 0.87, 0.88), rough=0.85)
    suspended: bool = True
    """Its ceiling is of tiles with flush lamps, and not a bare slab with battens."""


_PAINTED_BLOCK = Material((0.8, 0.8, 0.78), rough=0.9, grain=0.12)
FINISHES = {
    "vinyl": Finish(Material((0.58, 0.62, 0.66), rough=0.42, grain=0.12), 2.0, 0.005),
    "raised_floor": Finish(Material((0.76, 0.78, 0.8), rough=0.4, grain=0.06), 0.6, 0.01),
    "tiles": Finish(Material((0.7, 0.68, 0.64), rough=0.3, grain=0.2), 0.9),
    "carpet": Finish(Material((0.33, 0.38, 0.46), rough=1.0, grain=0.5), 0.5, 0.004),
    "concrete": Finish(
        Material((0.6, 0.61, 0.6), rough=0.6, grain=0.4), 3.0, 0.012, _PAINTED_BLOCK, False
    ),
    "paving": Finish(
        Material((0.62, 0.61, 0.58), rough=0.95, grain=0.6), 3.0, 0.025, _PAINTED_BLOCK, False
    ),
    "asphalt": Finish(
        Material((0.3, 0.3, 0.32), rough=0.95, grain=0.8), wall=_PAINTED_BLOCK, suspended=False
    ),
}
