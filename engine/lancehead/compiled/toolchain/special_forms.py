"""Teaches numba `set_bits`, `local`, `starting_at`, `copy`, `zero`, `prefetch` and `Grid`."""

import ctypes
import operator
from typing import Any

from llvmlite import ir
from numba import TypingError, types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin, models, register_model, type_callable, typeof_impl

from lancehead.compiled.intrinsics import copy, local, prefetch, set_bits, starting_at, zero
from lancehead.compiled.memory import Grid, Struct
from lancehead.compiled.toolchain.checks import check_index
from lancehead.compiled.toolchain.references import BYTE_POINTER, WORD, Reference

_STACK_PAGE = 4096  # on Windows, a larger stack frame needs a call into the C runtime, which the loader may not find


class _BitIterator(types.SimpleIteratorType):
    """Points to the bits that have not been visited yet."""


class _Known(types.Dummy):
    """A Python object that matters only while compiling."""

    def __init__(self, value: Any) -> None:
        self.value = value
        super().__init__(f"known({id(value)})")


register_model(_BitIterator)(models.OpaqueModel)
register_model(_Known)(models.OpaqueModel)
typeof_impl.register(Grid)(lambda grid, context: _Known(grid))
typeof_impl.register(type(Struct))(lambda struct, context: _Known(struct))

type_callable(set_bits)(lambda context: lambda bits: _BitIterator("set_bits", types.int64)(types.int64))
type_callable(starting_at)(lambda context: lambda array, index: Reference(array.item * 0)(array, types.int64))
type_callable(copy)(lambda context: lambda source, target: types.none if source == target else None)
type_callable(zero)(lambda context: lambda struct: types.none)
type_callable(prefetch)(lambda context: lambda struct: types.none)


@lower_builtin(set_bits, types.int64)
def _set_bits(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.bitcast(cgutils.alloca_once_value(builder, args[0]), BYTE_POINTER)


@lower_builtin("iternext", _BitIterator)
@iternext_impl(RefType.UNTRACKED)
def _next_bit(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    remaining = builder.bitcast(args[0], WORD.as_pointer())
    bits = builder.load(remaining)
    any_left = builder.icmp_unsigned("!=", bits, WORD(0))
    result.set_valid(any_left)
    result.yield_(builder.cttz(bits, cgutils.true_bit))
    builder.store(builder.and_(bits, builder.sub(bits, WORD(1))), remaining)


@type_callable(local)
def _type_local(context: Any) -> Any:
    def typer(struct: Any) -> Any:
        if (size := ctypes.sizeof(struct.value)) >= _STACK_PAGE:
            raise TypingError(f"a local must be under {_STACK_PAGE} bytes, but {struct.value.__name__} has {size}")
        return Reference(struct.value)

    return typer


@lower_builtin(local, _Known)
def _local(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    size = ctypes.sizeof(signature.return_type.ctype)
    with builder.goto_entry_block():
        words = builder.alloca(ir.ArrayType(WORD, -(-size // 8)))
    cgutils.memset(builder, words, WORD(size), 0)
    return builder.bitcast(words, BYTE_POINTER)


@lower_builtin(starting_at, Reference, types.int64)
def _starting_at(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.gep(args[0], [builder.mul(args[1], WORD(ctypes.sizeof(signature.args[0].item)))], inbounds=True)


@lower_builtin(copy, Reference, Reference)
def _copy(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    cgutils.raw_memcpy(builder, args[1], args[0], WORD(ctypes.sizeof(signature.args[0].ctype)), 1)
    return context.get_dummy_value()


@lower_builtin(zero, Reference)
def _zero(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    cgutils.memset(builder, args[0], WORD(ctypes.sizeof(signature.args[0].ctype)), 0)
    return context.get_dummy_value()


@lower_builtin(prefetch, Reference)
def _prefetch(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    flag = ir.IntType(32)
    prototype = ir.FunctionType(ir.VoidType(), [BYTE_POINTER, flag, flag, flag])
    for_reading, into_every_level, as_data = flag(0), flag(3), flag(1)
    function = cgutils.get_or_insert_function(builder.module, prototype, "llvm.prefetch.p0")
    builder.call(function, [args[0], for_reading, into_every_level, as_data])
    return context.get_dummy_value()


@type_callable(operator.getitem)
def _type_grid_cell(context: Any) -> Any:
    def typer(grid: Any, cell: Any) -> Any:
        if isinstance(grid, _Known) and isinstance(grid.value, Grid):
            rank = len(grid.value.axes)
            return types.int64(grid, types.int64 if rank == 1 else types.UniTuple(types.int64, rank))
        return None

    return typer


@lower_builtin(operator.getitem, _Known, types.Any)
def _grid_cell(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    grid = signature.args[0].value
    cell = args[1:] if len(grid.axes) == 1 else cgutils.unpack_tuple(builder, args[1])
    index = WORD(0)
    for axis, coordinate in zip(grid.axes, cell, strict=True):
        step = builder.sub(coordinate, WORD(axis.start))
        check_index(builder, step, len(axis))
        index = builder.add(builder.mul(index, WORD(len(axis))), step)
    return builder.add(index, WORD(grid.offset))
