"""The rule for a regression, on made-up figures."""

import numpy as np
import pytest

from drillbay.app.bench.comparison import Measurement, compare, require_same_work
from drillbay.errors import UnusableError

STEADY = [100, 101, 99, 100, 102]
TICK, TAIL = "tick.p50_us", "frame.p99_us"


def measured(runs, yardsticks=STEADY * 2, name=TICK, **others):
    facts = {"work": {}, "machine": {"cpu": "A"}, "state_hash": "1", "systems": {}} | others
    return Measurement(runs={name: list(runs)}, yardsticks=list(yardsticks), **facts)


def times(factor, runs=STEADY):
    return [factor * run for run in runs]


def verdict(before, after, name=TICK):
    found = compare(before, after)
    figure = found["figures"][name]
    assert found["regressed"] == (figure["verdict"] == "slower")
    if figure["verdict"] != "unjudged":
        assert found["regressed"] == (figure["change"] > figure["noise"])
    return figure["verdict"]


@pytest.mark.parametrize(
    ("runs", "expected"),
    [
        (STEADY, "same"),
        (times(1.12), "same"),
        (times(1.3), "slower"),
        (times(0.7), "faster"),
        ([130, 131, 129, 400, 130], "slower"),
        ([200, 210, 101, 190, 205], "same"),
    ],
)
def test_every_run_must_be_slower_by_more_than_the_floor(runs, expected):
    assert verdict(measured(STEADY), measured(runs)) == expected


def test_one_stray_saved_run_hides_nothing_but_scattered_ones_do():
    assert verdict(measured([100, 101, 300, 100, 102]), measured(times(1.3))) == "slower"
    assert verdict(measured([100, 140, 150, 100, 102]), measured(times(1.3))) == "same"


def test_a_machine_that_is_slower_as_a_whole_is_no_regression():
    busy = times(2, STEADY * 2)
    assert verdict(measured(STEADY), measured(times(2), busy)) == "same"
    assert verdict(measured(STEADY), measured(times(2.6), busy)) == "slower"
    assert verdict(measured(times(2), busy), measured(STEADY)) == "same"


def test_less_than_a_microsecond_is_no_regression():
    assert verdict(measured(times(0.01)), measured(times(0.018))) == "same"


def test_a_tail_is_judged_only_on_a_quiet_machine_and_with_a_higher_floor():
    before, uneven = measured(STEADY, name=TAIL), [100, 100, 130, 140]
    assert verdict(before, measured(times(1.4), name=TAIL), TAIL) == "same"
    assert verdict(before, measured(times(1.7), name=TAIL), TAIL) == "slower"
    assert verdict(before, measured(times(9), uneven, name=TAIL), TAIL) == "unjudged"


def test_30_percent_is_caught_when_quiet_and_nothing_is_when_busy():
    random = np.random.default_rng(0)

    def bench(factor, scatter, load=1.0):
        draw = load * 100 * random.lognormal(0.0, scatter, 17)
        return measured(factor * draw[:5], draw[5:])

    assert all(compare(bench(1, 0.015), bench(1.3, 0.015))["regressed"] for _ in range(200))
    loads = random.uniform(1.0, 3.0, (200, 2))
    assert not any(compare(bench(1, 0.3, a), bench(1, 0.3, b))["regressed"] for a, b in loads)


def test_another_machine_or_hash_is_pointed_out_and_so_is_the_system_that_grew():
    before = measured(STEADY, systems={"body": 50, "pick": 9})
    now = {"machine": {"cpu": "B"}, "state_hash": "2", "systems": {"body": 80, "pick": 9.2}}
    found = compare(before, measured(times(1.3), **now))
    assert found["notes"][0] == "cpu was A and is now B"
    assert "state hash differs" in found["notes"][1]
    assert found["systems_grown_us"] == {"body": 30}
    assert compare(before, before)["notes"] == []


def test_frames_with_and_without_preparation_are_not_compared():
    plain = {TICK: STEADY, "frame.p50_us": STEADY}
    drawn = plain | {"frame.p50_us": times(5), "frame_preparation.p50_us": times(4)}
    found = compare(*(Measurement({}, {}, "1", runs, STEADY, {}) for runs in (plain, drawn)))
    assert (list(found["figures"]), found["regressed"]) == ([TICK], False)


@pytest.mark.parametrize(
    ("now", "said"),
    [
        ({"size": 400.0, "digest": "b"}, "nothing: size was 200 and is now 400\\."),
        ({"size": 200.0, "digest": "b"}, "had other contents"),
    ],
)
def test_other_work_is_refused(now, said):
    with pytest.raises(UnusableError, match=said):
        require_same_work("a.json", {"size": 200.0, "digest": "a"}, now)


def test_a_hitch_counts_only_if_every_run_has_one_past_a_frame():
    name = "frame.max_us"
    before = measured(times(9), name=name)
    assert verdict(before, measured(times(300), name=name), name) == "slower"
    assert verdict(before, measured(times(40), name=name), name) == "same"
    assert verdict(before, measured([3e4, 3e4, 900, 3e4], name=name), name) == "same"


def test_what_only_a_busy_machine_excuses_is_inconclusive():
    assert compare(measured(STEADY), measured(times(2), times(2, STEADY * 2)))["inconclusive"]
    assert not compare(measured(STEADY), measured(STEADY))["inconclusive"]
    assert not compare(measured(STEADY), measured(times(2)))["inconclusive"]
