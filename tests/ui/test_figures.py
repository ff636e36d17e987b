import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drillbay.formats.scene import GaugeBand, GaugeSpec
from drillbay.ui import dial
from drillbay.ui.figures import about, under, within

GREEN, AMBER = (0.0, 0.6, 0.0), (1.0, 0.7, 0.0)
GAUGE = GaugeSpec("line", bands=(GaugeBand(0, 0.1, GREEN), GaugeBand(0.1, 12, AMBER)))
quick = settings(derandomize=True, deadline=None, database=None)


@quick
@given(st.floats(0.01, 100), st.floats(-0.2, 0.2), st.integers(1, 3))
def test_rounding_never_crosses_a_limit(limit, offset, decimals):
    value = limit + offset
    assert (under(value, limit, decimals) < limit) == (value < limit)
    assert abs(under(value, limit, decimals) - value) <= 1.001 * 10**-decimals
    shown, shown_limit = within(value, limit, decimals)
    assert (shown > shown_limit) == (value > limit)


@quick
@given(st.floats(-180, 180), st.floats(0.5, 10), st.floats(-0.2, 0.2), st.sampled_from([-1, 1]))
def test_rounding_never_crosses_a_tolerance(target, tolerance, offset, side):
    value = target + side * (tolerance + offset)
    shown, shown_target, shown_tolerance = about(value, target, tolerance, 1)
    outside = round(abs(shown - shown_target), 1) > shown_tolerance
    assert outside == (abs(value - target) > tolerance)
    assert abs(shown - value) < 0.21


@pytest.mark.parametrize(
    ("pressure", "expected"),
    [
        (10.0, ("10.00", AMBER)),
        (10 * math.exp(-math.pi / 4), ("4.559", AMBER)),
        (0.1, ("0.100", AMBER)),
        (0.09999, ("0.099", GREEN)),
        (0.0, ("0.000", GREEN)),
    ],
)
def test_a_gauges_number_agrees_with_its_band(pressure, expected):
    assert dial.reading(GAUGE, pressure) == expected


def test_the_needle_sweeps_270_degrees_and_stops_at_its_pin():
    angles = [math.degrees(dial.needle_angle(GAUGE, bar)) for bar in (0, 6, 10, 12, 500)]
    assert angles[:4] == pytest.approx([-135, 0, 90, 135])
    assert 135 < angles[4] < 145


@pytest.mark.parametrize(
    ("scale", "numerals"),
    [
        ((0, 12), "0 2 4 6 8 10 12"),
        ((0, 0.6), "0 0.1 0.2 0.3 0.4 0.5 0.6"),
        ((-1, 3), "-1 -0.5 0 0.5 1 1.5 2 2.5 3"),
        ((0, 250), "0 50 100 150 200 250"),
    ],
)
def test_a_dial_has_round_numerals(scale, numerals):
    assert dial.dial(GaugeSpec("line", range=scale)).texts == (*numerals.split(), "bar")
