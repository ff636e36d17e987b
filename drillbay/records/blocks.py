"""Packs successive rows of numbers into small blocks, and unpacks them exactly.

A row is stored as its difference from the row before, so a column that did not change costs one
bit a block. The other differences are small, and their high bytes, laid side by side, all but
vanish under zlib.
"""

import zlib

import numpy as np
from numpy.typing import NDArray

STEPS_PER_UNIT = 100_000
MOST_ROWS = 4096
"""In one block. It bounds what a damaged count can make the reader allocate."""
_LARGEST = 10_000.0


def to_steps(values: NDArray[np.float64]) -> NDArray[np.int32]:
    """Exact for sanitised input, which already lies on this grid."""
    return np.rint(np.clip(values, -_LARGEST, _LARGEST) * STEPS_PER_UNIT).astype(np.int32)


def from_steps(steps: NDArray[np.int32]) -> NDArray[np.float64]:
    return steps / float(STEPS_PER_UNIT)


class BlockWriter:
    def __init__(self, width: int) -> None:
        self._last = np.zeros((1, width), np.int32)

    def pack(self, rows: NDArray[np.int32]) -> bytes:
        differences = np.diff(rows, axis=0, prepend=self._last)
        self._last = rows[-1:]
        changed = differences.any(axis=0)
        columns = np.ascontiguousarray(differences.T[changed], "<i4")
        zigzag = ((columns << 1) ^ (columns >> 31)).astype("<i4", copy=False)
        planes = zigzag.view(np.uint8).reshape(-1, 4).T
        return zlib.compress(np.packbits(changed).tobytes() + planes.tobytes())


class BlockReader:
    def __init__(self, width: int) -> None:
        self._last = np.zeros(width, np.int32)

    def unpack(self, block: bytes, count: int) -> NDArray[np.int32]:
        """The next `count` rows. Raises ValueError if the block does not hold just those."""
        width = len(self._last)
        mask_size = (width + 7) // 8
        if not 0 < count <= MOST_ROWS:
            raise ValueError(f"a block claims {count} rows")
        stream = zlib.decompressobj()
        try:
            data = np.frombuffer(stream.decompress(block, mask_size + 4 * count * width + 1), "u1")
        except zlib.error as error:
            raise ValueError("a block fails its checksum") from error
        changed = np.unpackbits(data[:mask_size], count=width).astype(bool)
        if not stream.eof or len(data) != mask_size + 4 * count * int(changed.sum()):
            raise ValueError("a block has the wrong length")
        zigzag = np.ascontiguousarray(data[mask_size:].reshape(4, -1).T).view("<u4")
        columns = ((zigzag >> 1) ^ -(zigzag & 1)).view(np.int32).reshape(-1, count)
        rows = np.tile(self._last, (count, 1))
        rows[:, changed] += np.cumsum(columns, axis=1, dtype=np.int32).T
        self._last = rows[-1]
        return rows
