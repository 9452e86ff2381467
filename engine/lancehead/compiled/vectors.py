"""Sums of rows and of products, in vector instructions.

LLVM vectorises a plain loop that adds arrays, but a plain dot product would widen to 64-bit lanes. These are written
in LLVM's portable vectors, which become `vpmaddwd` on x86 and `smlal` on ARM, with the same result everywhere.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir

from lancehead.compiled.intrinsics import clamp
from lancehead.compiled.jit import intrinsic
from lancehead.compiled.memory import I8, I16, Array, Struct, sized

LANES = 32  # a length must be a multiple of this, and a sum must fit in 32 bits
_SHORTS, _SUMS = ir.VectorType(ir.IntType(16), LANES), ir.VectorType(ir.IntType(32), LANES // 2)

TILE = 128  # 16-bit sums that fill half of AVX2's registers
_TILE_OF_SHORTS, _TILE_OF_BYTES = ir.VectorType(ir.IntType(16), TILE), ir.VectorType(ir.IntType(8), TILE)


class Tile(Struct):
    """As a `local`, it stays in registers."""

    sums: Array[I16] = sized(TILE)


def _load(builder: Any, array: Any, vector: Any) -> Any:
    return builder.load(builder.bitcast(array, vector.as_pointer()), align=1)


def _store(builder: Any, value: Any, array: Any) -> Any:
    builder.store(value, builder.bitcast(array, value.type.as_pointer()), align=1)
    return array.type(None)  # None, to numba


def _in_every_lane(builder: Any, value: Any, vector: Any) -> Any:
    single = builder.insert_element(vector(None), builder.trunc(value, vector.element), value.type(0))
    return builder.shuffle_vector(single, single, ir.VectorType(ir.IntType(32), vector.count)(None))


@intrinsic(lambda builder, source, target: _store(builder, _load(builder, source, _TILE_OF_SHORTS), target))
def copy_tile(source: Array[I16], target: Array[I16]) -> None:
    for index in range(TILE):
        target[index] = source[index]


def _emit_add(row_type: Any) -> Callable[..., Any]:
    def emit(builder: Any, sums: Any, row: Any, factor: Any) -> Any:
        widened = builder.sext(_load(builder, row, row_type), _TILE_OF_SHORTS)
        multiple = builder.mul(widened, _in_every_lane(builder, factor, _TILE_OF_SHORTS))
        return _store(builder, builder.add(_load(builder, sums, _TILE_OF_SHORTS), multiple), sums)

    return emit


@intrinsic(_emit_add(_TILE_OF_SHORTS))
def add_shorts(sums: Array[I16], row: Array[I16], factor: int) -> None:
    for index in range(TILE):
        sums[index] += factor * row[index]


@intrinsic(_emit_add(_TILE_OF_BYTES))
def add_bytes(sums: Array[I16], row: Array[I8], factor: int) -> None:
    for index in range(TILE):
        sums[index] += factor * row[index]


def emit_pair_products(builder: Any, left: Any, right: Any) -> Any:
    """Shorts are multiplied lane by lane, and each product is added to its neighbour. On x86 that is one step."""
    count = left.type.count
    wide, half = ir.VectorType(_SUMS.element, count), ir.VectorType(_SUMS.element, count // 2)
    products = builder.mul(builder.sext(left, wide), builder.sext(right, wide))
    halves = (builder.shuffle_vector(products, products, half(list(range(first, count, 2)))) for first in (0, 1))
    return builder.add(*halves)


def _emit_sum_of_products(builder: Any, length: Any, factors: Callable[[Callable[..., Any]], tuple[Any, Any]]) -> Any:
    """`factors(load)` gives the two vectors to multiply, where `load(array)` reads the next lanes of an array."""
    before, loop, after = builder.block, builder.append_basic_block(), builder.append_basic_block()
    builder.branch(loop)
    builder.position_at_end(loop)
    step, sums = builder.phi(length.type), builder.phi(_SUMS)

    def load(array: Any, item: Any = _SHORTS.element) -> Any:
        vector = ir.VectorType(item, LANES)
        lanes = builder.load(builder.gep(builder.bitcast(array, vector.as_pointer()), [step]), align=1)
        return builder.sext(lanes, _SHORTS)

    next_step = builder.add(step, length.type(1))
    next_sums = builder.add(sums, emit_pair_products(builder, *factors(load)))
    for variable, start, following in ((step, length.type(0), next_step), (sums, _SUMS(None), next_sums)):
        variable.add_incoming(start, before)
        variable.add_incoming(following, loop)
    builder.cbranch(builder.icmp_unsigned("<", next_step, builder.udiv(length, length.type(LANES))), loop, after)

    builder.position_at_end(after)
    prototype = ir.FunctionType(_SUMS.element, [_SUMS])
    add_lanes = builder.module.declare_intrinsic(f"llvm.vector.reduce.add.v{_SUMS.count}i32", fnty=prototype)
    return builder.sext(builder.call(add_lanes, [next_sums]), length.type)


def _emit_dot(builder: Any, left: Any, right: Any, length: Any) -> Any:
    return _emit_sum_of_products(builder, length, lambda load: (load(left), load(right)))


@intrinsic(_emit_dot)
def dot(left: Array[I16], right: Array[I16], length: int) -> int:
    return sum(left[index] * right[index] for index in range(length))


def _emit_clipped_square_dot(builder: Any, values: Any, limit: Any, weights: Any, length: Any) -> Any:
    floor, ceiling = _SHORTS(None), _in_every_lane(builder, limit, _SHORTS)

    def factors(load: Callable[..., Any]) -> tuple[Any, Any]:
        clipped = load(values)
        for beyond, bound in (("<", floor), (">", ceiling)):
            clipped = builder.select(builder.icmp_signed(beyond, clipped, bound), bound, clipped)
        return clipped, builder.mul(clipped, load(weights, _TILE_OF_BYTES.element))

    return _emit_sum_of_products(builder, length, factors)


@intrinsic(_emit_clipped_square_dot)
def clipped_square_dot(values: Array[I16], limit: int, weights: Array[I8], length: int) -> int:
    """A weight times `limit` must fit in 16 bits: the square would not, so the weight is multiplied in first."""
    return sum(clamp(values[index], 0, limit) ** 2 * weights[index] for index in range(length))
