"""Scalar functions built from IEEE 754 arithmetic alone.

C libraries round `sin`, `exp` and their kin differently, and an attempt from Windows must verify on
Linux. Whatever feeds the simulation's state uses these instead.
"""

import math

from drillbay.kernels.jit import helper

PI = math.pi
_HALF_PI_HIGH, _HALF_PI_LOW = 1.5707963267341256, 6.077100506506192e-11
_LN2_HIGH, _LN2_LOW = 0.6931471803691238, 1.9082149292705877e-10
_LN2 = _LN2_HIGH + _LN2_LOW


@helper
def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


@helper
def lerp(start: float, end: float, share: float) -> float:
    return start + (end - start) * share


@helper
def sin_cos(angle: float) -> tuple[float, float]:
    """Sine and cosine, to about 1e-16 for angles below 1e5 rad."""
    quarters = math.floor(angle / (0.5 * PI) + 0.5)
    rest = (angle - quarters * _HALF_PI_HIGH) - quarters * _HALF_PI_LOW
    square = rest * rest
    sine = cosine = 1.0
    for order in range(18, 0, -2):
        sine = 1.0 - sine * square / (order * (order + 1))
        cosine = 1.0 - cosine * square / (order * (order - 1))
    sine *= rest
    if quarters % 2 == 1:
        sine, cosine = cosine, -sine
    if quarters % 4 >= 2:
        return -sine, -cosine
    return sine, cosine


@helper
def atan2(y: float, x: float) -> float:
    """The angle of (x, y), from -pi to pi."""
    high = max(abs(x), abs(y))
    if high == 0.0:
        return 0.0
    slope = min(abs(x), abs(y)) / high
    for _ in range(2):  # Halving the angle twice makes the series short.
        slope /= 1.0 + math.sqrt(1.0 + slope * slope)
    series = 0.0
    for order in range(23, 0, -2):
        series = 1.0 / order - series * slope * slope
    angle = 4.0 * slope * series
    if abs(y) > abs(x):
        angle = 0.5 * PI - angle
    if x < 0.0:
        angle = PI - angle
    return -angle if y < 0.0 else angle


@helper
def exp(power: float) -> float:
    """e to `power`, which is clamped to +-700."""
    power = clamp(power, -700.0, 700.0)
    doublings = math.floor(power / _LN2 + 0.5)
    rest = (power - doublings * _LN2_HIGH) - doublings * _LN2_LOW
    result = 1.0
    for order in range(14, 0, -1):
        result = 1.0 + result * rest / order
    for _ in range(abs(doublings)):
        result *= 2.0 if doublings > 0 else 0.5
    return result


def log(value: float) -> float:
    """The natural logarithm of a positive number. For building scenes, outside kernels."""
    mantissa, doublings = math.frexp(value)
    ratio = (mantissa - 1.0) / (mantissa + 1.0)
    series = 0.0
    for order in range(39, 0, -2):
        series = 1.0 / order + series * ratio * ratio
    return 2.0 * ratio * series + doublings * _LN2
