import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from drillbay.components.input import INPUT_SIZE, Input
from drillbay.kernels.hand import sanitise
from drillbay.records.blocks import BlockReader, BlockWriter, from_steps, to_steps
from drillbay.records.input_layout import input_fields, shared_columns

STEPS = st.integers(-(10**9), 10**9)


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(st.lists(arrays(np.int32, st.tuples(st.integers(1, 9), st.just(11)), elements=STEPS)))
def test_any_blocks_come_back_exactly(blocks):
    writer, reader = BlockWriter(11), BlockReader(11)
    for rows in blocks:
        assert np.array_equal(reader.unpack(writer.pack(rows), len(rows)), rows)


def test_sanitised_input_comes_back_bit_for_bit():
    random, used = np.random.default_rng(1), Input()
    for size in (1e-5, 1.0, 9999.0, 1e6):
        raw = random.uniform(-size, size, INPUT_SIZE)
        sanitise(raw, used.values, used.player_record, used.hand_records)
        assert from_steps(to_steps(used.values)).tobytes() == used.values.tobytes()


def test_what_does_not_change_takes_next_to_no_room():
    rows = np.tile(np.random.default_rng(2).integers(0, 10**6, 8000, dtype=np.int32), (15, 1))
    writer = BlockWriter(8000)
    writer.pack(rows)
    assert len(writer.pack(rows)) < 40


@pytest.mark.parametrize("count", [0, 2, 4, 10**9])
def test_a_block_with_the_wrong_count_is_refused(count):
    block = BlockWriter(2).pack(np.arange(6, dtype=np.int32).reshape(3, 2))
    with pytest.raises(ValueError, match="block"):
        BlockReader(2).unpack(block, count)


def test_another_input_layout_is_matched_by_name():
    stored, ours = shared_columns([("left.gone", 2), ("right.squeeze", 1), ("player.position", 3)])
    given = Input()
    given.values[ours] = np.array([9, 9, 0.5, 1, 2, 3])[stored]
    expected = Input()
    expected.right.squeeze, expected.head.position = 0.5, (1, 2, 3)
    assert np.array_equal(given.values, expected.values)
    assert sum(size for _, size in input_fields()) == INPUT_SIZE


def test_a_block_has_the_bytes_that_the_manual_describes():
    block = BlockWriter(3).pack(np.array([[1, 0, -200], [3, 0, -200]], np.int32))
    # The differences 1, 2 and -200, 0 become 2, 4 and 399, 0.
    assert zlib.decompress(block) == bytes([0b1010_0000, 2, 4, 143, 0, 0, 0, 1, 0]) + bytes(8)
