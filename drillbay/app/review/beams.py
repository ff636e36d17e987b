"""The viewer's rays in a headset. The two hands that the renderer draws are the trainee's."""

import math
from functools import lru_cache

from drillbay.components.input import HandInput
from drillbay.kernels.rotation import UPRIGHT, about, multiply, rotate, swing, unrotate
from drillbay.kernels.vector import FORWARD, Vec, X, sub
from drillbay.ui import theme, widgets
from drillbay.ui.panel import ON_TOP, Face, Facing, Panel
from drillbay.ui.sheet import Rect, Sheet

_STUB, _LONGEST = 0.12, 5.0  # m
_THICKNESS, _STEP = 2.0, 5  # mm


def beam(hand: HandInput, eye: Vec, reach: float | None) -> list[Panel]:
    """A dot for the hand and a ribbon that faces the eye. `reach` is to a panel that it is on."""
    if not hand.valid:
        return []
    origin, aim = hand.aim.frame
    lying = swing(X, rotate(aim, FORWARD))
    _, y, z = unrotate(lying, sub(eye, origin))
    turn = multiply(lying, about(X, math.atan2(-y, z)))
    length = _STEP * round(1000 * min(reach or _STUB, _LONGEST) / _STEP)
    lead = ON_TOP if reach else 0.0
    return [
        Panel(_ribbon(length, reach is not None), (origin, turn), lead=lead),
        Panel(widgets.cursor(), (origin, UPRIGHT), facing=Facing.VIEWER, lead=lead, grows=False),
    ]


@lru_cache(maxsize=256)
def _ribbon(length: int, lands: bool) -> Face:
    sheet = Sheet(length)
    sheet.box(Rect(0, 0, length, _THICKNESS), theme.ACCENT, alpha=0.9 if lands else 0.4)
    return sheet.face(_THICKNESS, (0, _THICKNESS / 2))
