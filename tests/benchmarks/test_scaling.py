import gc

import pytest

from benchmarks.scaling import AIM, growth, memory_of, table


@pytest.fixture(autouse=True)
def _thaw():
    yield
    gc.unfreeze()


def test_a_scene_is_measured_at_two_sizes():
    row = growth("flight", 5, rounds=1)
    assert row.sizes == (5, 50)
    assert row.memory_ratio == pytest.approx(row.memory_bytes[1] / row.memory_bytes[0], abs=0.01)
    assert table([row]).splitlines()[1].split()[:3] == ["flight", "5", "50"]


def test_parts_that_every_zone_takes_need_memory_only_in_proportion():
    memory_of("interaction", 16, 1)  # It loads the kernels.
    little, much = (memory_of("interaction", size, 1) for size in (50, 500))
    assert little < much < AIM * little
