"""Quick ways with large records. They exist only in compiled code."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

_CACHE_LINE = 64  # bytes
_BYTES, _INT = ir.IntType(8).as_pointer(), ir.IntType(32)
_FOR_READING, _EVERY_CACHE, _AS_DATA = _INT(0), _INT(3), _INT(1)


def _primitive(function: Callable[..., Any]) -> Callable[..., Any]:
    return cast(Callable[..., Any], intrinsic(function))


@_primitive
def copy_record(_: Any, target: Any, source: Any) -> Any:
    """Into another of its kind. Numba's own assignment can go a byte at a time."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        cgutils.raw_memcpy(builder, values[0], values[1], cgutils.intp_t(1), target.size)
        return context.get_dummy_value()

    return types.none(target, target), emit


@_primitive
def prefetch(_: Any, record: Any) -> Any:
    """Starts to bring it into the cache, for a loop whose order the processor cannot foresee."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        shape = ir.FunctionType(ir.VoidType(), [_BYTES, _INT, _INT, _INT])
        fetch = builder.module.declare_intrinsic("llvm.prefetch", [_BYTES], shape)
        start = builder.bitcast(values[0], _BYTES)
        for offset in range(0, record.size, _CACHE_LINE):
            line = builder.gep(start, [_INT(offset)])
            builder.call(fetch, [line, _FOR_READING, _EVERY_CACHE, _AS_DATA])
        return context.get_dummy_value()

    return types.none(record), emit
