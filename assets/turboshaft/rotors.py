"""The two spools: the gas generator, and the free turbine whose shaft runs forward through it."""

from collections.abc import Iterator

from . import finishes as f
from .mesh import Mesh, ring
from .shapes import blade, rod, turned

COMPRESSOR_STAGES = (-0.36, -0.3, -0.24, -0.18, -0.12, -0.06)
"""The x of each row of blades."""


def tip_radius(x: float) -> float:
    return 0.129 - 0.058 * (x + 0.37)


def hub_radius(x: float) -> float:
    return 0.052 + 0.075 * (x + 0.37)


def gas_generator() -> Iterator[Mesh]:
    drum = [(-0.42, 0.0), (-0.42, 0.048), (-0.02, hub_radius(-0.02))]
    impeller = [(0.02, 0.086), (0.048, 0.11), (0.062, 0.16), (0.07, 0.16), (0.08, 0.034)]
    yield turned([*drum, *impeller, (0.35, 0.034)], f.DARK_STEEL, 20)
    for x in COMPRESSOR_STAGES:
        radii = hub_radius(x) - 0.003, tip_radius(x)
        yield ring(blade(x, radii, 0.028, (30.0, 50.0), f.COLD_BLADE), 31)
    yield ring(blade(0.02, (0.08, 0.112), 0.06, (12.0, 20.0), f.COLD_BLADE), 17)
    yield ring(blade(0.053, (0.1, 0.162), 0.018, (4.0, 4.0), f.COLD_BLADE), 17)
    yield from _turbine_stage(0.368, 0.088, 0.14, -1.0)


def free_turbine() -> Iterator[Mesh]:
    yield rod(0.018, 0.96, f.STEEL, 10).at(-0.5, 0.0, 0.0)
    nose = [(-0.6, 0.0), (-0.592, 0.014), (-0.565, 0.032), (-0.52, 0.045), (-0.425, 0.05)]
    yield turned(nose, f.BLACK, 20)
    yield ring(blade(-0.515, (0.04, 0.13), 0.04, (30.0, 55.0), f.COLD_BLADE), 21)
    yield from _turbine_stage(0.412, 0.084, 0.143, 1.0)
    yield from _turbine_stage(0.455, 0.08, 0.15, 1.0)


def _turbine_stage(x: float, rim: float, tip: float, hand: float) -> Iterator[Mesh]:
    disc = [(x - 0.018, 0.018), (x - 0.01, rim), (x + 0.01, rim), (x + 0.018, 0.018)]
    yield turned(disc, f.BLUED, 20)
    yield ring(blade(x, (rim - 0.003, tip), 0.024, (30.0 * hand, 48.0 * hand), f.HOT_BLADE), 37)
