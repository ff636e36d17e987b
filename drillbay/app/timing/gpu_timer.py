"""The GPU's time for each frame, from timer queries that are read only once they are ready."""

from collections import deque
from collections.abc import Iterator
from ctypes import CFUNCTYPE, POINTER, c_int, c_uint, c_uint64
from typing import Any

import moderngl

_TIME_ELAPSED, _RESULT, _RESULT_AVAILABLE = 0x88BF, 0x8866, 0x8867
_QUERIES = 32
"""Far more frames than a driver queues. If all are awaited, a frame goes untimed."""
_MOST_PASSES = 2


class GpuTimer:
    """moderngl's own queries can only be waited for. Its context takes these with it."""

    def __init__(self, gl: moderngl.Context) -> None:
        context: Any = gl
        load = context.mglo._context.load_opengl_function
        self._begin = CFUNCTYPE(None, c_uint, c_uint)(load("glBeginQuery"))
        self._end = CFUNCTYPE(None, c_uint)(load("glEndQuery"))
        self._ask = CFUNCTYPE(None, c_uint, c_uint, POINTER(c_uint64))(
            load("glGetQueryObjectui64v")
        )
        names = (c_uint * _QUERIES)()
        CFUNCTYPE(None, c_int, POINTER(c_uint))(load("glGenQueries"))(_QUERIES, names)
        self._free: list[int] = list(names)
        self._passes: list[int] = []
        self._awaited: deque[tuple[int | None, list[int]]] = deque()
        self._answer = c_uint64()
        self._running = False

    def begin_pass(self) -> None:
        self._running = len(self._free) >= (1 if self._passes else _MOST_PASSES)
        if self._running:
            self._passes.append(self._free.pop())
            self._begin(_TIME_ELAPSED, self._passes[-1])

    def end_pass(self) -> None:
        if self._running:
            self._end(_TIME_ELAPSED)

    def end_frame(self, tag: int | None) -> None:
        """A frame with no tag is not reported."""
        if self._passes:
            self._awaited.append((tag, self._passes))
            self._passes = []

    def finished(self) -> Iterator[tuple[int, int]]:
        """The tag and the nanoseconds of each frame that the GPU has finished since last asked."""
        # Queries of one kind finish in the order in which they were issued.
        while self._awaited and self._read(self._awaited[0][1][-1], _RESULT_AVAILABLE):
            tag, passes = self._awaited.popleft()
            self._free += passes
            if tag is not None:
                yield tag, sum(self._read(query, _RESULT) for query in passes)

    def _read(self, query: int, what: int) -> int:
        self._ask(query, what, self._answer)
        return self._answer.value
