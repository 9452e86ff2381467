"""A vector type for kernels: one row of `LANES` numbers, held in registers.

numba's arrays would allocate for `a[i] + b[j]`, and whether a plain loop is vectorised depends on its length.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from lancehead.compiled.intrinsics import CACHE_LINE
from lancehead.compiled.vectors import emit_pair_products

LANES = 64
_WORDS = ir.VectorType(ir.IntType(32), LANES)
_FUSABLE = ("contract",)  # a product and a sum may become one instruction


class Lanes(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Lanes({dtype})")


@register_model(Lanes)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        super().__init__(manager, lanes, ir.VectorType(manager.lookup(lanes.dtype).get_value_type(), LANES))


def _row(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    array, vector = signature.args[0], context.get_value_type(Lanes(signature.args[0].dtype))
    data = context.make_array(array)(context, builder, args[0]).data
    return builder.gep(builder.bitcast(data, vector.as_pointer()), [args[1]])


@intrinsic
def load(typing: Any, array: Any, row: Any) -> Any:
    """`array[row]`, of a contiguous array whose rows have `LANES` numbers."""
    return Lanes(array.dtype)(array, types.intp), lambda *call: call[1].load(_row(*call), align=1)


@intrinsic
def store(typing: Any, array: Any, row: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _row(context, builder, signature, args), align=1)

    return types.none(array, types.intp, Lanes(array.dtype)), emit


@intrinsic
def prefetch(typing: Any, array: Any, row: Any) -> Any:
    """Start fetching `array[row]` into the processor's cache. Any row is safe."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        byte, word = ir.IntType(8).as_pointer(), _WORDS.element
        prototype = ir.FunctionType(ir.VoidType(), [byte, word, word, word])
        fetch = builder.module.declare_intrinsic("llvm.prefetch", [byte], fnty=prototype)
        start = builder.bitcast(_row(context, builder, signature, args), byte)
        for offset in range(0, LANES * array.dtype.bitwidth // 8, CACHE_LINE):
            builder.call(fetch, [builder.gep(start, [word(offset)]), word(0), word(3), word(1)])  # read, keep, data

    return types.none(array, types.intp), emit


def _broadcast(context: Any, builder: Any, value: Any, source: Any, lanes: Lanes) -> Any:
    if isinstance(source, Lanes):
        return value
    number, vector = context.cast(builder, value, source, lanes.dtype), context.get_value_type(lanes)
    single = builder.insert_element(vector(None), number, _WORDS.element(0))
    return builder.shuffle_vector(single, single, _WORDS(None))


def _define(function: Callable[..., Any], emit: Callable[[Any, bool, Any, Any], Any]) -> None:
    """`function(lanes, other)` works lane by lane. `other` may be one number."""

    def typer(left: Any, right: Any) -> Any:
        return left if isinstance(left, Lanes) and (right == left or isinstance(right, types.Number)) else None

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lanes, other = signature.args
        right = _broadcast(context, builder, args[1], other, lanes)
        return emit(builder, isinstance(lanes.dtype, types.Float), args[0], right)

    type_callable(function)(lambda context: typer)
    lower_builtin(function, Lanes, types.Any)(lower)


def _arithmetic(name: str) -> Callable[[Any, bool, Any, Any], Any]:
    def emit(builder: Any, is_float: bool, left: Any, right: Any) -> Any:
        return getattr(builder, "f" * is_float + name)(left, right, flags=_FUSABLE * is_float)

    return emit


def _choice(relation: str, otherwise: Callable[[Any], Any]) -> Callable[[Any, bool, Any, Any], Any]:
    def emit(builder: Any, is_float: bool, left: Any, right: Any) -> Any:
        holds = (builder.fcmp_ordered if is_float else builder.icmp_signed)(relation, left, right)
        return builder.select(holds, left, otherwise(right))

    return emit


def at_least(lanes: Any, floor: float) -> Any:
    """Only in a kernel, like the next two."""


def at_most(lanes: Any, ceiling: float) -> Any: ...


def only_below(lanes: Any, limit: float) -> Any:
    """Zero in the other lanes."""


for _name in ("add", "sub", "mul"):
    _define(getattr(operator, _name), _arithmetic(_name))
_define(at_least, _choice(">", lambda bound: bound))
_define(at_most, _choice("<", lambda bound: bound))
_define(only_below, _choice("<", lambda bound: bound.type(None)))


@intrinsic
def convert(typing: Any, lanes: Any, dtype: Any) -> Any:
    """Floats become the nearest integers, and integers that do not fit wrap around."""
    source, target = lanes.dtype, dtype.instance_type

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        value, wanted = args[0], context.get_value_type(signature.return_type)
        if isinstance(source, types.Float):
            words = builder.fptosi(_call(builder, "rint", "f32", value.type, value), _WORDS)
        else:
            words = builder.sext(value, _WORDS) if source.signed else builder.zext(value, _WORDS)
        return builder.sitofp(words, wanted) if isinstance(target, types.Float) else builder.trunc(words, wanted)

    return Lanes(target)(lanes, dtype), emit


@intrinsic
def dot(typing: Any, left: Any, right: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _call(builder, "vector.reduce.add", "i32", _WORDS.element, emit_pair_products(builder, *args))

    return types.int32(Lanes(types.int16), Lanes(types.int16)), emit


@intrinsic
def saturating_add(typing: Any, left: Any, right: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _call(builder, "sadd.sat", "i16", args[0].type, *args)

    return Lanes(types.int16)(Lanes(types.int16), Lanes(types.int16)), emit


def _call(builder: Any, name: str, item: str, returned: Any, *args: Any) -> Any:
    prototype = ir.FunctionType(returned, [arg.type for arg in args])
    function = builder.module.declare_intrinsic(f"llvm.{name}.v{args[0].type.count}{item}", fnty=prototype)
    return builder.call(function, args)
