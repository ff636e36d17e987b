"""Four 64-bit numbers at a time, for work that the compiler will not vectorise by itself.

A wide number takes `+ - * /`, with another or with a plain one, so the sums of `kernels.vector`
work on triples of them. Each lane gets exactly the result that it would alone, whatever vectors
the processor has. They exist only in compiled code.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias, cast

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.types.containers import UniTuple
from numba.core.typing.templates import ConcreteTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model

WIDTH = 4
"""With more, two bodies' motions do not fit in the registers of most processors."""
Wide: TypeAlias = Any

_INDEX, _VECTOR = ir.IntType(32), ir.VectorType(ir.DoubleType(), WIDTH)
_PAIR = ir.VectorType(ir.DoubleType(), 2)


class _WideType(types.Type):
    pass


_WIDE = _WideType("wide")
_OPERANDS = ((_WIDE, _WIDE), (_WIDE, types.float64), (types.float64, _WIDE))
_MOTION = UniTuple(UniTuple(_WIDE, 3), 2)
register_model(_WideType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _primitive(function: Callable[..., Any]) -> Callable[..., Any]:
    """`function` is given the arguments' types, and returns a signature and what emits its code."""
    return cast(Callable[..., Any], intrinsic(function))


def _shuffled(builder: Any, first: Any, second: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.VectorType(_INDEX, len(order))(order))


def _widened(builder: Any, value: Any) -> Any:
    if value.type == _VECTOR:
        return value
    one = builder.insert_element(_VECTOR(ir.Undefined), value, _INDEX(0))
    return _shuffled(builder, one, one, [0] * WIDTH)


def _define(operation: Any, instruction: str) -> None:
    @infer_global(operation)
    class Typing(ConcreteTemplate):  # type: ignore[misc]
        cases = tuple(_WIDE(*kinds) for kinds in _OPERANDS)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return getattr(builder, instruction)(*(_widened(builder, value) for value in values))

    for kinds in _OPERANDS:
        lower_builtin(operation, *kinds)(emit)


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")


@_primitive
def if_less(_: Any, a: Any, b: Any, chosen: Any, otherwise: Any) -> Any:
    """`chosen if a < b else otherwise`, in each lane. It is plain if all four are."""
    kinds = [kind if kind == _WIDE else types.float64 for kind in (a, b, chosen, otherwise)]

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        if _WIDE in kinds:
            values = [_widened(builder, value) for value in values]
        return builder.select(builder.fcmp_ordered("<", *values[:2]), *values[2:])

    return (_WIDE if _WIDE in kinds else types.float64)(*kinds), emit


@_primitive
def exceeds(_: Any, a: Any, b: Any) -> Any:
    """The lanes in which `a > b`, as a mask with the first lane's in its lowest bit."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        truths = builder.fcmp_ordered(">", values[0], _widened(builder, values[1]))
        return builder.zext(builder.bitcast(truths, ir.IntType(WIDTH)), ir.IntType(64))

    return types.int64(_WIDE, b if b == _WIDE else types.float64), emit


@_primitive
def root(_: Any, a: Any) -> Any:
    """The square root, of a wide number or a plain one."""
    name = f"llvm.sqrt.v{WIDTH}f64" if a == _WIDE else "llvm.sqrt.f64"

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        shape = ir.FunctionType(values[0].type, [values[0].type])
        return builder.call(cgutils.get_or_insert_function(builder.module, shape, name), values)

    return a(a), emit


@_primitive
def widened(_: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _widened(builder, values[0])

    return _WIDE(types.float64), emit


@_primitive
def side_by_side(_: Any, vector: Any) -> Any:
    """One vector's x, y and z in the first three lanes, and 0 in the last."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        lanes = _VECTOR(None)
        for axis in range(3):
            part = builder.extract_value(values[0], axis)
            lanes = builder.insert_element(lanes, part, _INDEX(axis))
        return lanes

    return _WIDE(UniTuple(types.float64, 3)), emit


def _nested(shape: tuple[int, ...]) -> Any:
    return UniTuple(_nested(shape[1:]), shape[0]) if len(shape) > 1 else _WIDE


def _address(context: Any, builder: Any, kind: Any, field: Any) -> Any:
    data = context.make_array(kind)(context, builder, field).data
    return builder.bitcast(data, context.get_value_type(_nested(kind.shape)).as_pointer())


@_primitive
def load(_: Any, field: Any) -> Any:
    """A record's field whose last size is `WIDTH`: a wide number, or tuples of them."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, field, values[0]), align=8)

    return _nested(field.shape)(field), emit


@_primitive
def store(_: Any, field: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[1], _address(context, builder, field, values[0]), align=8)
        return context.get_dummy_value()

    return types.none(field, _nested(field.shape)), emit


def _pair_addresses(context: Any, builder: Any, signature: Any, values: Any) -> list[list[Any]]:
    """For each third of a motion, where it lies in the record of each lane."""
    table, rows = (
        context.make_array(signature.args[k])(context, builder, values[k]) for k in (0, 1)
    )
    offset, starts = _INDEX(signature.args[0].dtype.offset("velocity")), []
    for lane in range(WIDTH):
        row = builder.load(builder.gep(rows.data, [_INDEX(lane)]))
        starts.append(builder.bitcast(builder.gep(table.data, [row, offset]), _PAIR.as_pointer()))
    return [[builder.gep(start, [_INDEX(third)]) for start in starts] for third in range(3)]


def _joined(builder: Any, parts: list[Any]) -> Any:
    if len(parts) == 1:
        return parts[0]
    half = len(parts) // 2
    halves = _joined(builder, parts[:half]), _joined(builder, parts[half:])
    return _shuffled(builder, *halves, list(range(2 * len(parts))))


def _transposed(builder: Any, first: Any, second: Any) -> list[Any]:
    """Each pair of lanes of the two is taken as a 2 x 2 matrix."""
    evens = [lane + offset for lane in range(0, WIDTH, 2) for offset in (0, WIDTH)]
    return [_shuffled(builder, first, second, [even + odd for even in evens]) for odd in (0, 1)]


@_primitive
def gather_motions(_: Any, movers: Any, rows: Any) -> Any:
    """The `velocity` of `WIDTH` records, and the spin that must follow it in each."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        six = []
        for addresses in _pair_addresses(context, builder, signature, values):
            pairs = [builder.load(address, align=8) for address in addresses]
            six += _transposed(builder, _joined(builder, pairs[::2]), _joined(builder, pairs[1::2]))
        return cgutils.pack_array(
            builder, [cgutils.pack_array(builder, six[k : k + 3]) for k in (0, 3)]
        )

    return _MOTION(movers, rows), emit


@_primitive
def scatter_motions(_: Any, movers: Any, rows: Any, motion: Any) -> Any:
    """Writes what `gather_motions` reads."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        six = [builder.extract_value(values[2], list(divmod(k, 3))) for k in range(6)]
        for third, addresses in enumerate(_pair_addresses(context, builder, signature, values)):
            both = _transposed(builder, six[2 * third], six[2 * third + 1])
            for lane, address in enumerate(addresses):
                source, first = both[lane % 2], lane - lane % 2
                builder.store(_shuffled(builder, source, source, [first, first + 1]), address, 8)
        return context.get_dummy_value()

    return types.none(movers, rows, _MOTION), emit
