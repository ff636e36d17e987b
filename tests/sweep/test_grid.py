import pytest

from drillbay.app.sweep.grid import grid_of
from drillbay.errors import UnusableError


def test_the_seed_changes_fastest_and_then_the_last_key():
    rows = [tuple(point.columns().values()) for point in grid_of(["a=1,2", "b=x,y"], "4-5")]
    assert rows == [(a, b, seed) for a in (1, 2) for b in "xy" for seed in (4, 5)]


def test_commas_in_brackets_and_quotes_belong_to_one_value():
    points = grid_of(['a=[0, 1],"x,y",{"b": [1, 2]}'], "0")
    assert [point.columns()["a"] for point in points] == [[0, 1], "x,y", {"b": [1, 2]}]


def test_a_value_or_a_seed_given_twice_runs_once():
    assert len(grid_of(["a=1,1,2"], "0-2,1")) == 6


@pytest.mark.parametrize(
    ("varied", "seeds", "said"),
    [
        (["a"], "0", "KEY=VALUE,VALUE"),
        (["a=1,,2"], "0", "KEY=VALUE,VALUE"),
        (["a=[1,2"], "0", "KEY=VALUE,VALUE"),
        (["a=1", "a=2"], "0", "varied twice"),
        ([], "5-2", "seeds or ranges"),
        ([], "one", "seeds or ranges"),
        ([], "0-999999999999", "the limit is"),
    ],
)
def test_a_mistaken_grid_says_what_is_expected(varied, seeds, said):
    with pytest.raises(UnusableError, match=said):
        grid_of(varied, seeds)
