"""Each part of the dialect, compiled alone. These tests fail first when numba or llvmlite changes."""

import ctypes
import itertools
import random

import pytest

from lancehead.compiled import intrinsics
from lancehead.compiled.intrinsics import copy, gathers_bits_quickly, local, prefetch, set_bits, signed, zero
from lancehead.compiled.jit import compiled, entry, inline
from lancehead.compiled.memory import I8, I16, I32, U8, U16, U32, Array, Grid, Pointer, Struct, new_array, sized, table
from lancehead.compiled.target import this_processor
from lancehead.errors import CompileError
from small_builds import build

WORDS = [1, -1, signed(1 << 63), (1 << 63) - 1, *(signed(random.Random(seed).getrandbits(64)) for seed in range(20))]
SQUARES = table(I16, lambda: [[row * row - column for column in range(3)] for row in range(4)])
GRID = Grid(10, range(1, 4), range(5))


class Widths(Struct):
    i8: I8
    u8: U8
    i16: I16
    u16: U16
    i32: I32
    u32: U32
    flag: bool
    word: int


class Nested(Struct):
    inner: Widths
    rows: Array[Array[I16]] = sized(2, 3)
    elsewhere: Pointer[U8]


@inline
def scaled(value: int, factor: int = 2, offset: int = 0) -> int:
    return value * factor + offset


@compiled
def is_even(number: int) -> bool:
    return number == 0 or is_odd(number - 1)


@entry
def is_odd(number: int) -> bool:
    return number != 0 and is_even(number - 1)


def test_calls_take_defaults_and_keywords():
    @entry
    def call(value: int) -> int:
        return scaled(value) + scaled(value, offset=1000, factor=3)

    build(call, scaled)
    assert call(7) == 14 + 1021


def test_functions_may_call_each_other():
    build(is_even, is_odd)
    assert [is_odd(number) for number in range(4)] == [False, True, False, True]


def test_division_rounds_down():
    @entry
    def divide(left: int, right: int) -> int:
        return 100 * (left // right) + left % right

    build(divide)
    for left, right in itertools.product((7, -7), (2, -2)):
        assert divide(left, right) == 100 * (left // right) + left % right


def test_fields_wrap_at_their_width_and_are_read_with_their_sign():
    @entry
    def fill(it: Widths, value: int) -> int:
        it.i8 = it.u8 = it.i16 = it.u16 = it.i32 = it.u32 = it.word = value
        it.flag = value < 0
        return it.i8 + it.u8 + it.i16 + it.u16 + it.i32 + it.u32 + it.flag

    build(fill)
    for value in WORDS:
        found, expected = Widths(), Widths()
        assert fill(found, value) == fill.source(expected, value)
        assert bytes(found) == bytes(expected)


def test_arrays_and_pointers_share_pythons_memory():
    @entry
    def spread(nested: Nested, values: Array[I32]) -> None:
        prefetch(nested.rows[1])
        nested.rows[1][2] = values[0]
        nested.elsewhere[3] = values[1]
        nested.inner.i16 = nested.rows[0][1]

    build(spread)
    nested, elsewhere = Nested(), new_array(U8, 4)
    nested.elsewhere, nested.rows[0][1] = elsewhere, -9
    spread(nested, (ctypes.c_int32 * 2)(-5, 200))
    assert [list(row) for row in nested.rows] == [[0, -9, 0], [0, 0, -5]]
    assert (list(elsewhere), nested.inner.i16) == ([0, 0, 0, 200], -9)


def test_locals_start_as_zeros_and_structs_are_copied_and_cleared():
    @entry
    def move_out(source: Widths, target: Nested) -> int:
        spare = local(Widths)
        fresh = spare.word
        copy(source, spare)
        zero(source)
        target.inner = spare
        spare.word = 1
        return fresh

    build(move_out)
    for _ in range(2):
        source, target = Widths(i8=-3, word=1 << 40), Nested()
        assert move_out(source, target) == 0
        assert (bytes(source), bytes(target.inner)) == (bytes(Widths()), bytes(Widths(i8=-3, word=1 << 40)))


def test_tables_and_grids_are_indexed_as_in_python():
    @entry
    def look_up(row: int, column: int) -> int:
        return 1000 * GRID[row, column] + SQUARES[row][column]

    build(look_up)
    for row, column in itertools.product(range(1, 4), range(3)):
        assert look_up(row, column) == 1000 * (10 + 5 * (row - 1) + column) + row * row - column


def test_set_bits_visits_each_bit_lowest_first():
    @entry
    def list_bits(bits: int, found: Array[U8]) -> int:
        count = 0
        for index in set_bits(bits):
            found[count] = index
            count += 1
        return count

    build(list_bits)
    found = new_array(U8, 64)
    for bits in [0, *WORDS]:
        assert found[: list_bits(bits, found)] == [index for index in range(64) if bits >> index & 1]


@pytest.mark.parametrize(
    "name", ["popcount", "lowest_bit", "highest_bit", "without_lowest_bit", "swap_bytes", "scramble"]
)
def test_an_intrinsic_of_one_word_matches_its_python_body(name):
    intrinsic = getattr(intrinsics, name)

    @entry
    def apply(bits: int) -> int:
        return intrinsic(bits)

    build(apply)
    assert [apply(bits) for bits in WORDS] == [intrinsic(bits) for bits in WORDS]


@pytest.mark.parametrize("name", ["shift_right", "multiply_high", "gather_bits", "scatter_bits"])
def test_an_intrinsic_of_two_words_matches_its_python_body(name):
    if name.endswith("_bits") and not gathers_bits_quickly():
        pytest.skip("this processor does without")
    intrinsic = getattr(intrinsics, name)

    @entry
    def apply(left: int, right: int) -> int:
        return intrinsic(left, right)

    build(apply, intrinsic)
    for left, right in itertools.product(WORDS, range(64) if name == "shift_right" else WORDS):
        assert apply(left, right) == signed(intrinsic(left, right))


@pytest.mark.parametrize("is_quick", [False, True])
def test_a_per_processor_function_follows_the_processor_built_for(is_quick):
    @entry
    def which() -> int:
        return 1 if gathers_bits_quickly() else 2

    build(which, gathers_bits_quickly, processor=this_processor()._replace(gathers_bits_quickly=is_quick))
    assert which() == (1 if is_quick else 2)


def makes_a_float(value: int) -> int:
    return int(value / 3)


def calls_python(value: int) -> int:
    print(value)
    return value


def misspells_a_field(it: Widths) -> int:
    return it.wrod


def passes_another_struct(it: Widths) -> int:
    return scaled(it)


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (makes_a_float, "makes a float"),
        (calls_python, "may not raise, allocate or call Python"),
        (misspells_a_field, "wrod"),
        (passes_another_struct, "cannot compile .*passes_another_struct"),
    ],
)
def test_what_the_dialect_lacks_is_refused(function, cause):
    with pytest.raises(CompileError, match=cause):
        build(entry(function), scaled)


def test_a_local_must_be_under_4_kb():
    def with_local_of(size):
        class Buffer(Struct):
            items: Array[U8] = sized(size)

        @entry
        def last_item() -> int:
            return local(Buffer).items[size - 1]

        build(last_item)
        return last_item()

    assert with_local_of(4095) == 0
    with pytest.raises(CompileError, match="under 4096 bytes, but Buffer has 4096"):
        with_local_of(4096)
