import numpy as np
import pytest

from drillbay.kernels.bounds import ray_meets
from drillbay.kernels.tree import FOUND, build, empty_tree, move_leaf, near_box, near_ray, sort


def planted(count, random):
    """Boxes in every other row, many of them in one place. A third move once it is built."""
    rows, tree = 2 * np.arange(count), empty_tree(count, 2 * count)
    lows = random.uniform(-1, 1, (2 * count, 3)).round(1) * (random.random((2 * count, 1)) < 0.8)
    highs = lows + random.uniform(0, 0.4, lows.shape)
    tree = tree[0].view(np.recarray), *tree[1:]
    build(tree, rows, lows, highs)
    for row in rows[::3]:
        shift = random.normal(0, 0.5, 3)
        lows[row], highs[row] = lows[row] + shift, highs[row] + shift
        move_leaf(tree, row, (tuple(lows[row]), tuple(highs[row])))
    return tree, rows, lows, highs


@pytest.mark.parametrize("count", [0, 1, 3, 4, 5, 16, 17, 64, 100])
def test_a_search_finds_in_order_what_trying_every_box_does(count):
    random = np.random.default_rng(count)
    tree, rows, lows, highs = planted(count, random)
    for reach in (0.0, 0.1, 0.5, 9.0):
        at = random.uniform(-0.5, 0.5, 3)
        low, high = at - reach, at + reach
        overlapping = ((lows[rows] <= high) & (highs[rows] >= low)).all(axis=1)
        found = tree[FOUND][: near_box(tree, (tuple(low), tuple(high)))]
        assert found.tolist() == rows[overlapping].tolist()
        askew = random.normal(size=3)
        for way in (askew / np.linalg.norm(askew), (0.0, -1.0, 0.0)):
            ray = tuple(at), tuple(way), 0.05, reach
            met = [row for row in rows if ray_meets((lows[row], highs[row]), *ray)]
            assert tree[FOUND][: near_ray(tree, *ray)].tolist() == met


def test_sorting_orders_only_the_keys_in_use():
    keys = np.random.default_rng(0).integers(0, 100, 300)
    expected = sorted(keys[:250]) + list(keys[250:])
    sort(keys, 250)
    assert keys.tolist() == expected
