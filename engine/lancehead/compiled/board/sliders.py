"""A slider's attacks, which depend on the blockers along its rays, from one table for all squares and blockers.

The blockers must be gathered into an index. Where the processor has a quick instruction for that, it is used, and
its inverse lets the table be a quarter of the size. Elsewhere, multiplying by a magic number does the gathering.
"""

from functools import cache
from itertools import accumulate

from lancehead.compiled.board import geometry
from lancehead.compiled.board.bitboards import Bitboard
from lancehead.compiled.board.magics import BISHOP_MAGICS, ROOK_MAGICS
from lancehead.compiled.intrinsics import gather_bits, gathers_bits_quickly, scatter_bits, shift_right
from lancehead.compiled.jit import inline
from lancehead.compiled.memory import U16, Array, table

_SLIDERS = [(square, steps) for steps in (geometry.BISHOP_STEPS, geometry.ROOK_STEPS) for square in range(64)]
_ROOKS = 64  # where they begin in each table
_MASK, _RAYS, _OFFSET, _MAGIC = range(4)


def _facts() -> list[tuple[Bitboard, Bitboard, int, int]]:
    masks = [geometry.blocker_mask(*slider) for slider in _SLIDERS]
    rays = [geometry.slides(*slider) for slider in _SLIDERS]
    offsets = accumulate((1 << mask.bit_count() for mask in masks[:-1]), initial=0)
    return list(zip(masks, rays, offsets, BISHOP_MAGICS + ROOK_MAGICS, strict=True))


_FACTS: Array[Array[int]] = table(int, _facts)  # side by side, so that a lookup needs only one address


@cache
def _every_attack_set() -> list[tuple[int, Bitboard, Bitboard]]:
    return [
        (slider, blockers, geometry.slides(square, steps, blockers))
        for slider, (square, steps) in enumerate(_SLIDERS)
        for blockers in geometry.subsets(_FACTS[slider][_MASK])
    ]


def _packed_attack_sets() -> list[int]:
    return [gather_bits(attacks, _FACTS[slider][_RAYS]) for slider, _, attacks in _every_attack_set()]


_PACKED: Array[U16] = table(U16, _packed_attack_sets)
_SHIFTS: Array[int] = table(int, lambda: [64 - mask.bit_count() for mask, *_ in _facts()])


@inline
def _magic_index(slider: int, occupied: Bitboard) -> int:
    facts = _FACTS[slider]
    return facts[_OFFSET] + shift_right((occupied & facts[_MASK]) * facts[_MAGIC], _SHIFTS[slider])


def _hashed_attack_sets() -> list[Bitboard]:
    found = {_magic_index(slider, blockers): attacks for slider, blockers, attacks in _every_attack_set()}
    return [found.get(index, 0) for index in range(len(_every_attack_set()))]


_HASHED: Array[Bitboard] = table(int, _hashed_attack_sets)


@inline
def _slide(slider: int, occupied: Bitboard) -> Bitboard:
    if gathers_bits_quickly():
        facts = _FACTS[slider]
        return scatter_bits(_PACKED[facts[_OFFSET] + gather_bits(occupied, facts[_MASK])], facts[_RAYS])
    return _HASHED[_magic_index(slider, occupied)]


@inline
def bishop_attacks(square: int, occupied: Bitboard) -> Bitboard:
    return _slide(square, occupied)


@inline
def rook_attacks(square: int, occupied: Bitboard) -> Bitboard:
    return _slide(_ROOKS + square, occupied)
