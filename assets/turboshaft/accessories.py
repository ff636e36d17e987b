"""The gearbox and what it drives, the ignition and the harness."""

from collections.abc import Iterator

from . import finishes as f
from .mesh import FRONT, UP, Mesh, ring
from .shapes import block, bolt, hoop, pipe, rod, turned


def gearbox() -> Iterator[Mesh]:
    """It hangs under the front frame, and reaches forward to carry the fuel pump."""
    yield block((0.085, 0.13, 0.46), 0.022, f.GEARCASE).at(-0.44, -0.2, 0.05)
    yield block((0.012, 0.146, 0.476), 0.005, f.GEARCASE).at(-0.44, -0.2, 0.05)
    yield rod(0.068, 0.085, f.GEARCASE, 28).at(-0.4825, -0.16, 0.29)
    yield rod(0.077, 0.012, f.GEARCASE, 28).at(-0.446, -0.16, 0.29)
    yield ring(bolt(0.005, 0.006, f.STEEL).at(0.0, 0.058, 0.0), 8).at(-0.3975, -0.16, 0.29)
    starter = [
        (0.0, 0.058),
        (0.012, 0.058),
        (0.012, 0.048),
        (0.17, 0.048),
        (0.185, 0.036),
        (0.185, 0.0),
    ]
    yield turned(starter, f.BLACK).at(-0.3975, -0.215, 0.07)
    yield rod(0.05, 0.02, f.STEEL).at(-0.29, -0.215, 0.07)


def top_dressing() -> Iterator[Mesh]:
    """It is all behind the cut, so both models have the whole of it."""
    parts = [
        block((0.15, 0.055, 0.09), 0.008, f.BLACK).at(-0.2, 0.185, 0.0),
        *(
            block((0.004, 0.012, 0.08), 0.001, f.BLACK).at(-0.25 + 0.02 * n, 0.216, 0.0)
            for n in range(6)
        ),
        *(rod(0.008, 0.05, f.STEEL, 8).along(UP).at(x, 0.115, 0.0) for x in (-0.25, -0.15)),
        rod(0.012, 0.024, f.BRASS, 10).at(-0.125, 0.185, 0.0),
        rod(0.012, 0.024, f.BRASS, 10).at(-0.299, 0.185, 0.0),
        pipe(
            [
                (-0.11, 0.185, 0.0),
                (-0.03, 0.185, 0.0),
                (0.06, 0.25, 0.0),
                (0.26, 0.25, 0.0),
                (0.26, 0.21, 0.0),
            ],
            0.006,
            f.SLEEVE,
            0.04,
        ),
        bolt(0.012, 0.028, f.STEEL).along(UP).at(0.26, 0.19, 0.0),
        pipe([(-0.29, 0.185, 0.0), (-0.43, 0.185, 0.0), (-0.43, 0.15, 0.0)], 0.007, f.RUBBER),
    ]
    yield from (part.rolled(-36.0) for part in parts)


def near_dressing() -> Iterator[Mesh]:
    """A bleed-air pipe, an oil line and the lifting eyes, which go with the piece cut out."""
    air = [
        (0.07, 0.19, 0.0),
        (0.07, 0.228, 0.0),
        (-0.04, 0.228, 0.0),
        (-0.1, 0.178, 0.0),
        (-0.42, 0.19, 0.0),
        (-0.42, 0.15, 0.0),
    ]
    yield pipe(air, 0.011, f.STEEL, 0.03).rolled(42.0)
    for x, radius in ((0.07, 0.19), (-0.42, 0.148)):
        yield bolt(0.018, 0.016, f.DARK_STEEL).along(UP).at(x, radius, 0.0).rolled(42.0)
    for x, radius in ((-0.15, 0.18), (-0.33, 0.1866)):
        yield rod(0.014, 0.014, f.RUBBER, 10).at(x - 0.007, radius, 0.0).rolled(42.0)
        yield block((0.01, 0.06, 0.004), 0.001, f.STEEL).at(x, radius - 0.036, 0.0).rolled(42.0)
    oil = [
        (-0.46, 0.15, 0.0),
        (-0.46, 0.178, 0.0),
        (-0.04, 0.165, 0.0),
        (0.05, 0.24, 0.0),
        (0.3, 0.24, 0.0),
        (0.38, 0.19, 0.0),
        (0.38, 0.15, 0.0),
    ]
    yield pipe(oil, 0.0045, f.BRASS).rolled(62.0)
    for x in (-0.46, 0.38):
        yield bolt(0.009, 0.016, f.ANODISED).along(UP).at(x, 0.149, 0.0).rolled(62.0)
    for x, radius in ((-0.435, 0.178), (0.29, 0.21)):
        yield hoop(0.0, 0.02, 0.006, f.YELLOW).along(FRONT).at(x, radius, 0.0)
