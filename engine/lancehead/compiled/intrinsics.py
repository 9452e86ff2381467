"""What processors do in an instruction or two, and Python cannot say. LLVM finds the best form for each CPU."""

import ctypes
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from llvmlite import ir

from lancehead.compiled.jit import inline, intrinsic, per_processor
from lancehead.compiled.memory import Array, Struct, clear
from lancehead.compiled.target import Processor, this_processor

S = TypeVar("S", bound=Struct)
T = TypeVar("T")
CACHE_LINE = 64  # bytes
_MASK = (1 << 64) - 1
_SCRAMBLER = 0x9E3779B97F4A7C15  # the golden ratio's fraction, whose multiples spread most evenly
_NEVER_ZERO = ir.IntType(1)(1)


def signed(bits: int) -> int:
    """A 64-bit pattern as compiled code holds it: negative if its top bit is set."""
    return (bits & _MASK) - ((bits & 1 << 63) << 1)


@intrinsic(lambda builder, bits: builder.ctpop(bits))
def popcount(bits: int) -> int:
    return (bits & _MASK).bit_count()


@intrinsic(lambda builder, bits: builder.cttz(bits, _NEVER_ZERO))
def lowest_bit(bits: int) -> int:
    """The index of the lowest set bit. There must be one."""
    return (bits & -bits).bit_length() - 1


@intrinsic(lambda builder, bits: builder.xor(builder.ctlz(bits, _NEVER_ZERO), bits.type(63)))
def highest_bit(bits: int) -> int:
    """The index of the highest set bit. There must be one."""
    return (bits & _MASK).bit_length() - 1


@intrinsic(lambda builder, bits: builder.and_(bits, builder.sub(bits, bits.type(1))))
def without_lowest_bit(bits: int) -> int:
    """Use this instead of `bits - 1`, which numba assumes never to overflow."""
    return signed(bits & (bits - 1))


@intrinsic(lambda builder, bits, count: builder.lshr(bits, count))
def shift_right(bits: int, count: int) -> int:
    """Shift zeros in, where `>>` would copy the top bit."""
    return signed((bits & _MASK) >> count)


@intrinsic(lambda builder, bits: builder.bswap(bits))
def swap_bytes(bits: int) -> int:
    return int.from_bytes((bits & _MASK).to_bytes(8, "little"), "big", signed=True)


def _emit_multiply_high(builder: Any, left: Any, right: Any) -> Any:
    wide = ir.IntType(128)
    product = builder.mul(builder.zext(left, wide), builder.zext(right, wide))
    return builder.trunc(builder.lshr(product, wide(64)), left.type)


@intrinsic(_emit_multiply_high)
def multiply_high(left: int, right: int) -> int:
    """The upper half of the unsigned 128-bit product."""
    return signed((left & _MASK) * (right & _MASK) >> 64)


def _emit_scramble(builder: Any, bits: Any) -> Any:
    factor = bits.type(_SCRAMBLER)
    return builder.xor(builder.mul(bits, factor), _emit_multiply_high(builder, bits, factor))


@intrinsic(_emit_scramble)
def scramble(bits: int) -> int:
    """A quick hash: the two halves of a wide product, folded together."""
    return signed(bits * _SCRAMBLER) ^ multiply_high(bits, _SCRAMBLER)


@per_processor(lambda builder, processor: ir.IntType(1)(int(processor.gathers_bits_quickly)))
def gathers_bits_quickly() -> bool:
    """A constant, so only one branch of a test on it becomes machine code."""
    return this_processor().gathers_bits_quickly


def _emit_x86(name: str) -> Callable[..., Any]:
    def emit(builder: Any, processor: Processor, bits: Any, mask: Any) -> Any:
        if not processor.gathers_bits_quickly:
            return bits.type(ir.Undefined)
        prototype = ir.FunctionType(bits.type, [bits.type, mask.type])
        return builder.call(builder.module.declare_intrinsic(f"llvm.x86.bmi.{name}.64", fnty=prototype), [bits, mask])

    return emit


@per_processor(_emit_x86("pext"))
def gather_bits(bits: int, mask: int) -> int:
    """The bits under the mask, packed at the low end. Only where `gathers_bits_quickly()`."""
    return sum((bits >> index & 1) << place for place, index in enumerate(set_bits(mask)))


@per_processor(_emit_x86("pdep"))
def scatter_bits(bits: int, mask: int) -> int:
    """The inverse of `gather_bits`."""
    return signed(sum((bits >> place & 1) << index for place, index in enumerate(set_bits(mask))))


@inline
def clamp(value: int, low: int, high: int) -> int:
    return min(max(value, low), high)


# The rest take or give more than integers, so `toolchain` teaches them to numba one by one.


def set_bits(bits: int) -> Iterator[int]:
    """The indexes of the set bits, lowest first: `for square in set_bits(knights)`."""
    while bits:
        yield lowest_bit(bits)
        bits = without_lowest_bit(bits)


def local(struct: type[S]) -> S:
    """A zeroed struct on the stack, gone when the function returns. Once inlined, its fields are registers."""
    return struct()


def starting_at(array: Array[T], index: int) -> Array[T]:
    """The rest of an array, not copied: a row of a table whose width is not known until the engine runs."""
    item = array._type_  # type: ignore[attr-defined]
    address = ctypes.cast(array, ctypes.c_void_p).value + index * ctypes.sizeof(item)  # type: ignore[arg-type, operator]
    return ctypes.cast(address, ctypes.POINTER(item))  # type: ignore[no-any-return]


def prefetch(memory: Struct | Array[Any]) -> None:
    """Start fetching this memory into the processor's cache."""


def copy(source: S, target: S) -> None:
    """Overwrite one struct with another."""
    memoryview(target).cast("B")[:] = memoryview(source).cast("B")  # type: ignore[arg-type]


def zero(struct: Struct) -> None:
    clear(struct)
