"""Rounds a measurement for display, without ever carrying it across its limit."""

import math
from decimal import Decimal


def figure(value: float, decimals: int) -> str:
    return f"{round(value, decimals) + 0.0:.{decimals}f}"


def exact(value: float) -> str:
    """An authored number, with no exponent and no needless zeros."""
    return f"{Decimal(f'{value + 0.0:.6g}'):f}"


def under(value: float, limit: float, decimals: int) -> float:
    """Rounded so that it reads below `limit` exactly when it is."""
    shown, step = round(value, decimals), 10.0**-decimals
    if value < limit <= shown:
        return round(shown - step, decimals)
    if shown < limit <= value:
        return round(shown + step, decimals)
    return shown


def within(value: float, limit: float, decimals: int) -> tuple[float, float]:
    """Both rounded, so that the value reads above the limit exactly when it is."""
    shown, shown_limit = round(value, decimals), round(limit, decimals)
    if value > limit and shown == shown_limit:
        shown = round(shown + 10.0**-decimals, decimals)
    return shown, shown_limit


def about(value: float, target: float, tolerance: float, decimals: int) -> tuple[float, ...]:
    """All three rounded, so that the value reads outside the tolerance exactly when it is."""
    miss, shown_tolerance = within(abs(value - target), tolerance, decimals)
    shown, shown_target = round(value, decimals), round(target, decimals)
    looks_outside = round(abs(shown - shown_target), decimals) > shown_tolerance
    if looks_outside != (miss > shown_tolerance):
        shown = round(shown_target + math.copysign(miss, value - target), decimals)
    return shown, shown_target, shown_tolerance
