"""Sixteen numbers at a time, for the loops that the compiler will not vectorise by itself.

Lanes take `+ - *`, comparisons and `&`, with each other or with a number, which is rounded to
their type. Each lane gets exactly the result that it would alone. LLVM fits them to whatever
vectors the processor has, so the bits are the same everywhere. They exist only in compiled code.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias, cast

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model

LANES = 16
"""Their 32-bit numbers fill one cache line."""
Lanes: TypeAlias = Any

_INDEX = ir.IntType(32)
_ELEMENTS = {types.float32: ir.FloatType(), types.int32: _INDEX, types.boolean: ir.IntType(1)}


def aligned_zeros(count: int, dtype: Any) -> Any:
    """An array of 32-bit numbers in which each group of lanes lies on one cache line."""
    room = np.zeros(count + LANES, dtype)
    return room[-room.ctypes.data // room.itemsize % LANES :][:count]


class _LanesType(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"lanes({dtype})")


def _vector(dtype: Any) -> Any:
    return ir.VectorType(_ELEMENTS[dtype], LANES)


register_model(_LanesType)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, _vector(kind.dtype))
)


def _primitive(function: Callable[..., Any]) -> Callable[..., Any]:
    """`function` is given the arguments' types, and returns a signature and what emits its code."""
    return cast(Callable[..., Any], intrinsic(function))


def _shuffled(builder: Any, first: Any, second: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(_INDEX, LANES), order))


def _converted(context: Any, builder: Any, value: Any, kind: Any, wanted: Any) -> Any:
    if kind == wanted or not isinstance(wanted, _LanesType):
        return context.cast(builder, value, kind, wanted)
    number = context.cast(builder, value, kind, wanted.dtype)
    one = builder.insert_element(_vector(wanted.dtype)(ir.Undefined), number, _INDEX(0))
    return _shuffled(builder, one, one, [0] * LANES)


def _common(a: Any, b: Any) -> Any:
    """The type in which two operands meet, or None for lanes of two types."""
    if isinstance(a, _LanesType):
        return a if a == b or isinstance(b, types.Number) else None
    return b if isinstance(b, _LanesType) or a == b else None


def _operands(context: Any, builder: Any, signature: Any, values: Any) -> list[Any]:
    pairs = zip(values, signature.args, strict=True)
    return [_converted(context, builder, *pair, _common(*signature.args)) for pair in pairs]


def _compare(builder: Any, sign: str, a: Any, b: Any) -> Any:
    is_float = getattr(a.type, "element", a.type) == ir.FloatType()
    return (builder.fcmp_ordered if is_float else builder.icmp_signed)(sign, a, b)


def _define(operation: Any, instructions: dict[Any, str], compares: bool = False) -> None:
    @infer_global(operation)
    class Typing(AbstractTemplate):  # type: ignore[misc]
        def generic(self, kinds: Any, _: Any) -> Any:
            kind = _common(*kinds)
            if isinstance(kind, _LanesType) and kind.dtype in instructions:
                return (_LanesType(types.boolean) if compares else kind)(*kinds)
            return None

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        name = instructions[_common(*signature.args).dtype]
        a, b = _operands(context, builder, signature, values)
        return _compare(builder, name, a, b) if compares else getattr(builder, name)(a, b)

    for kinds in ((_LanesType, _LanesType), (_LanesType, types.Number), (types.Number, _LanesType)):
        lower_builtin(operation, *kinds)(emit)


for _name in ("add", "sub", "mul"):
    _define(getattr(operator, _name), {types.float32: f"f{_name}", types.int32: _name})
_define(operator.and_, {types.boolean: "and_"})
for _name, _sign in {"lt": "<", "le": "<=", "eq": "==", "ge": ">=", "gt": ">"}.items():
    _define(getattr(operator, _name), {types.float32: _sign, types.int32: _sign}, compares=True)


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind = signature.args[0]
    first = builder.gep(context.make_array(kind)(context, builder, values[0]).data, [values[1]])
    return builder.bitcast(first, _vector(kind.dtype).as_pointer())


@_primitive
def load(_: Any, array: Any, first: Any) -> Any:
    """`array[first : first + LANES]`, all of which must lie within a contiguous array."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=4)

    return (_LanesType(array.dtype)(array, types.intp), emit) if array.layout == "C" else None


@_primitive
def store(_: Any, array: Any, first: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _address(context, builder, signature, values), align=4)
        return context.get_dummy_value()

    signature = types.none(array, types.intp, _LanesType(array.dtype))
    return (signature, emit) if array.layout == "C" else None


@_primitive
def gathered(_: Any, array: Any, indices: Any, first: Any) -> Any:
    """`array[indices[first : first + LANES]]`, for contiguous arrays and 32-bit indices."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data, places = (
            context.make_array(kind)(context, builder, value).data
            for kind, value in zip(signature.args[:2], values, strict=False)
        )
        lanes, places = _vector(array.dtype)(ir.Undefined), builder.gep(places, [values[2]])
        for index in map(_INDEX, range(LANES)):
            place = builder.zext(builder.load(builder.gep(places, [index])), ir.IntType(64))
            lanes = builder.insert_element(lanes, builder.load(builder.gep(data, [place])), index)
        return lanes

    return _LanesType(array.dtype)(array, indices, types.intp), emit


@_primitive
def filled(_: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _converted(context, builder, values[0], number, signature.return_type)

    return _LanesType(number)(number), emit


@_primitive
def lane(_: Any, lanes: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.extract_element(*values)

    return lanes.dtype(lanes, types.intp), emit


@_primitive
def preceding(_: Any, before: Any, lanes: Any) -> Any:
    """What comes before each lane, where `lanes` follow on from `before`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _shuffled(builder, values[0], values[1], list(range(LANES - 1, 2 * LANES - 1)))

    return lanes(lanes, lanes), emit


@_primitive
def bits(_: Any, truths: Any) -> Any:
    """A comparison's results as one number, with the first lane's in its lowest bit."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.zext(builder.bitcast(values[0], ir.IntType(LANES)), ir.IntType(64))

    return types.int64(truths), emit


@_primitive
def lowest_bit(_: Any, number: Any) -> Any:
    """It is 64 for 0."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], ir.IntType(1)(0))

    return types.int64(types.int64), emit


@_primitive
def count_bits(_: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.ctpop(values[0])

    return types.int64(types.int64), emit


def _choice(sign: str) -> Callable[..., Any]:
    def choose(_: Any, a: Any, b: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            first, second = _operands(context, builder, signature, values)
            return builder.select(_compare(builder, sign, first, second), first, second)

        return _common(a, b)(a, b), emit

    return _primitive(choose)


def _conversion(instruction: str, dtype: Any) -> Callable[..., Any]:
    def convert(_: Any, value: Any) -> Any:
        result = _LanesType(dtype) if isinstance(value, _LanesType) else dtype

        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return getattr(builder, instruction)(values[0], context.get_value_type(result))

        return result(value), emit

    return _primitive(convert)


# These four take single 32-bit numbers too, so one formula serves a row and its last few cells.
lesser, greater = _choice("<"), _choice(">")
"""Where either is not a number, they give the second."""
as_float, truncated = _conversion("sitofp", types.float32), _conversion("fptosi", types.int32)


@_primitive
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Starts to fetch `array[index]` into the cache. It changes nothing, whatever the index."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = context.make_array(array)(context, builder, values[0]).data
        place = builder.bitcast(builder.gep(data, [values[1]]), ir.IntType(8).as_pointer())
        shape = ir.FunctionType(ir.VoidType(), [place.type, _INDEX, _INDEX, _INDEX])
        function = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
        reading, nearest_cache, as_data = _INDEX(0), _INDEX(3), _INDEX(1)
        builder.call(function, [place, reading, nearest_cache, as_data])
        return context.get_dummy_value()

    return types.none(array, types.intp), emit
