"""From the filter to the manifold. The hose between the pump and the control unit is the pack's."""

from collections.abc import Iterator

from . import finishes as f
from .mesh import FRONT, UP, Mesh, ring
from .shapes import block, bolt, pipe, rod, turned

_Y, _Z = -0.16, 0.29
"""The hose's line, from the shaft."""
_DOWN = (0.0, -1.0, 0.0)


def fuel_filter() -> Iterator[Mesh]:
    """With its bypass indicator, a red button that lies flush."""
    x = -0.535
    yield block((0.075, 0.05, 0.07), 0.01, f.ALLOY).at(x, _Y + 0.02, _Z)
    bowl = [
        (0.0, 0.037),
        (0.014, 0.037),
        (0.014, 0.032),
        (0.105, 0.032),
        (0.12, 0.024),
        (0.126, 0.0),
    ]
    yield turned(bowl, f.BRASS).along(_DOWN).at(x, _Y - 0.005, _Z)
    yield bolt(0.011, 0.014, f.STEEL).along(_DOWN).at(x, _Y - 0.127, _Z)
    yield bolt(0.014, 0.012, f.STEEL).along(UP).at(x, _Y + 0.045, _Z)
    yield rod(0.007, 0.013, f.RED, 10).along(UP).at(x, _Y + 0.045, _Z)


def fuel_pump() -> Iterator[Mesh]:
    body = [
        (0.0, 0.048),
        (0.01, 0.048),
        (0.01, 0.036),
        (0.03, 0.036),
        (0.036, 0.044),
        (0.078, 0.044),
        (0.078, 0.05),
        (0.09, 0.05),
        (0.09, 0.02),
        (0.104, 0.016),
        (0.104, 0.0),
    ]
    yield turned(body, f.ALLOY, 20).at(-0.3975, _Y, _Z)
    yield ring(bolt(0.0048, 0.006, f.DARK_STEEL).at(0.0, 0.038, 0.0), 6).at(-0.3075, _Y, _Z)
    yield rod(0.013, 0.012, f.STEEL, 6).at(-0.294, _Y, _Z)
    yield rod(0.008, 0.02, f.STEEL, 10).at(-0.284, _Y, _Z)
    # The seal's drain, and the stub for the line gauge.
    yield pipe(
        [(-0.376, _Y, _Z + 0.02), (-0.376, _Y, _Z + 0.055), (-0.376, _Y - 0.07, _Z + 0.055)],
        0.004,
        f.BRASS,
        0.015,
    )
    yield bolt(0.011, 0.014, f.BRASS).along(UP).at(-0.34, _Y + 0.042, _Z)
    yield rod(0.005, 0.04, f.STEEL, 8).along(UP).at(-0.34, _Y + 0.05, _Z)


def fuel_control() -> Iterator[Mesh]:
    """Its lever and its quadrant each have a hole, and at cut-off the rigging pin passes both."""
    yield block((0.15, 0.11, 0.09), 0.012, f.ALLOY).at(0.145, _Y, _Z - 0.005)
    yield block((0.158, 0.008, 0.098), 0.003, f.TITANIUM).at(0.145, _Y + 0.034, _Z - 0.005)
    yield (
        turned([(0.0, 0.026), (0.03, 0.026), (0.038, 0.018), (0.038, 0.0)], f.BLACK)
        .along(UP)
        .at(0.11, _Y + 0.054, _Z - 0.008)
    )
    yield rod(0.03, 0.035, f.TITANIUM).at(0.22, _Y - 0.008, _Z - 0.005)
    yield ring(bolt(0.004, 0.004, f.DARK_STEEL).at(0.0, 0.022, 0.0), 6).at(
        0.255, _Y - 0.008, _Z - 0.005
    )
    yield rod(0.016, 0.026, f.ALLOY, 12).at(0.046, _Y, _Z)
    yield rod(0.014, 0.01, f.STEEL, 6).at(0.036, _Y, _Z)
    yield rod(0.009, 0.04, f.STEEL, 10).at(-0.002, _Y, _Z)
    face = _Z + 0.04
    yield rod(0.04, 0.004, f.BLACK, 20).along(FRONT).at(0.175, _Y - 0.008, face)
    yield (
        block((0.07, 0.018, 0.005), 0.002, f.YELLOW)
        .along((1.0, 1.0, 0.0))
        .at(0.19, _Y + 0.007, face + 0.007)
    )
    yield bolt(0.009, 0.014, f.STEEL).along(FRONT).at(0.175, _Y - 0.008, face)
    yield rod(0.0045, 0.0102, f.SOOT, 10).along(FRONT).at(0.195, _Y + 0.012, face)


def bracket() -> Iterator[Mesh]:
    """The hose has rubbed its upper edge bright."""
    yield block((0.03, 0.004, 0.25), 0.001, f.GEARCASE).at(-0.1, _Y - 0.04, _Z - 0.1)
    yield block((0.036, 0.05, 0.004), 0.001, f.GEARCASE).at(-0.1, _Y - 0.041, _Z + 0.024)
    yield block((0.022, 0.005, 0.006), 0.002, f.STEEL).at(-0.1, _Y - 0.017, _Z + 0.024)


def plumbing() -> Iterator[Mesh]:
    """The pipes and the struts that join those parts to the engine."""
    yield block((0.03, 0.11, 0.004), 0.001, f.GEARCASE).at(-0.1, _Y + 0.012, _Z - 0.224)
    yield rod(0.014, 0.02, f.STEEL, 10).at(-0.5, _Y + 0.02, _Z)
    for x in (0.09, 0.2):
        yield pipe([(x, _Y + 0.01, _Z - 0.045), (x, -0.11, 0.15)], 0.011, f.DARK_STEEL)
    metered = [
        (0.185, _Y + 0.05, _Z - 0.01),
        (0.185, -0.07, _Z - 0.01),
        (0.15, -0.07, 0.245),
        (0.15, -0.07, 0.21),
    ]
    yield pipe(metered, 0.0055, f.STEEL, 0.02)
    yield bolt(0.01, 0.016, f.ANODISED).along(UP).at(0.185, _Y + 0.054, _Z - 0.01)
    yield bolt(0.011, 0.016, f.ANODISED).along((0.0, 0.0, -1.0)).at(-0.535, _Y + 0.02, _Z - 0.035)


def supply_hose() -> Mesh:
    """From the filter, down the stand and across the floor."""
    path = [
        (-0.535, _Y + 0.02, _Z - 0.04),
        (-0.535, _Y + 0.02, 0.17),
        (-0.535, -0.45, 0.12),
        (-0.44, -0.6, 0.055),
        (-0.44, -1.02, 0.055),
        (0.62, -1.02, 0.055),
        (0.7, -1.24, 0.1),
        (0.95, -1.24, 0.3),
        (1.0, -1.24, 0.55),
    ]
    return pipe(path, 0.01, f.RUBBER, 0.08)
