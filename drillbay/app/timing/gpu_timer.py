"""The GPU's time for each frame, from timer queries that are read only once they are ready."""

from collections import deque
from collections.abc import Iterator
from ctypes import CFUNCTYPE, POINTER, c_int, c_uint, c_uint64
from typing import Any

import moderngl

_TIME_ELAPSED, _RESULT, _RESULT_AVAILABLE = 0x88BF, 0x8866, 0x8867
_QUERIES = 16
"""Far more frames than a driver queues. If all are awaited, a frame goes untimed."""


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
        self._query: int | None = None
        self._awaited: deque[tuple[int | None, int]] = deque()
        self._answer = c_uint64()

    def begin_drawing(self) -> None:
        """At most once a frame."""
        if self._free:
            self._query = self._free.pop()
            self._begin(_TIME_ELAPSED, self._query)

    def end_drawing(self) -> None:
        if self._query is not None:
            self._end(_TIME_ELAPSED)

    def end_frame(self, tag: int | None) -> None:
        """A frame with no tag is not reported."""
        if self._query is not None:
            self._awaited.append((tag, self._query))
            self._query = None

    def finished(self) -> Iterator[tuple[int, int]]:
        """The tag and the nanoseconds of each frame that the GPU has finished since last asked."""
        while self._awaited and self._read(self._awaited[0][1], _RESULT_AVAILABLE):
            tag, query = self._awaited.popleft()
            self._free.append(query)
            if tag is not None:
                yield tag, self._read(query, _RESULT)

    def _read(self, query: int, what: int) -> int:
        self._ask(query, what, self._answer)
        return self._answer.value
