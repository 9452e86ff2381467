"""Finds the best of a list of scores in vector instructions, with no branch that depends on the scores."""

from typing import Any

from llvmlite import ir

from lancehead.compiled.jit import intrinsic
from lancehead.compiled.memory import I32, Array

LANES = 16  # so many items past the end are read, and ignored
_INDEX_BITS = 9  # the index rides below the score, which must fit in the other 23
_VECTOR = ir.VectorType(ir.IntType(32), LANES)
_LOWEST = _VECTOR([-(1 << 31)] * LANES)


def _emit_index_of_best(builder: Any, scores: Any, first: Any, stop: Any) -> Any:
    def in_every_lane(value: Any) -> Any:
        single = builder.insert_element(_VECTOR(None), builder.trunc(value, _VECTOR.element), value.type(0))
        return builder.shuffle_vector(single, single, _VECTOR(None))

    before, loop, after = builder.block, builder.append_basic_block(), builder.append_basic_block()
    builder.branch(loop)
    builder.position_at_end(loop)
    start, best = builder.phi(first.type), builder.phi(_VECTOR)
    address = builder.gep(builder.bitcast(scores, _VECTOR.element.as_pointer()), [start])
    loaded = builder.load(builder.bitcast(address, _VECTOR.as_pointer()), align=4)
    indexes = builder.add(in_every_lane(start), _VECTOR(list(range(LANES))))
    keys = builder.or_(builder.shl(loaded, _VECTOR([_INDEX_BITS] * LANES)), indexes)
    keys = builder.select(builder.icmp_signed("<", indexes, in_every_lane(stop)), keys, _LOWEST)
    next_best = builder.select(builder.icmp_signed(">", keys, best), keys, best)
    next_start = builder.add(start, start.type(LANES))
    for variable, initial, following in ((start, first, next_start), (best, _LOWEST, next_best)):
        variable.add_incoming(initial, before)
        variable.add_incoming(following, loop)
    builder.cbranch(builder.icmp_signed("<", next_start, stop), loop, after)

    builder.position_at_end(after)
    prototype = ir.FunctionType(_VECTOR.element, [_VECTOR])
    greatest_lane = builder.module.declare_intrinsic(f"llvm.vector.reduce.smax.v{LANES}i32", fnty=prototype)
    key = builder.zext(builder.call(greatest_lane, [next_best]), first.type)
    return builder.and_(key, first.type((1 << _INDEX_BITS) - 1))


@intrinsic(_emit_index_of_best)
def index_of_best(scores: Array[I32], first: int, stop: int) -> int:
    """The index of the highest of `scores[first:stop]`, and of equals the last."""
    return max(range(first, stop), key=lambda index: (scores[index], index))
