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

_RAYS: Array[Bitboard] = table(int, lambda: [geometry.slides(*slider) for slider in _SLIDERS])
_MASKS: Array[Bitboard] = table(int, lambda: [geometry.blocker_mask(*slider) for slider in _SLIDERS])
_OFFSETS: Array[int] = table(int, lambda: [0, *accumulate(1 << _MASKS[i].bit_count() for i in range(len(_SLIDERS)))])


@cache
def _every_attack_set() -> list[tuple[int, Bitboard, Bitboard]]:
    return [
        (slider, blockers, geometry.slides(square, steps, blockers))
        for slider, (square, steps) in enumerate(_SLIDERS)
        for blockers in geometry.subsets(_MASKS[slider])
    ]


_PACKED: Array[U16] = table(U16, lambda: [gather_bits(attacks, _RAYS[i]) for i, _, attacks in _every_attack_set()])
_MAGICS: Array[int] = table(int, lambda: BISHOP_MAGICS + ROOK_MAGICS)
_SHIFTS: Array[int] = table(int, lambda: [64 - _MASKS[i].bit_count() for i in range(len(_SLIDERS))])


@inline
def _magic_index(slider: int, occupied: Bitboard) -> int:
    return _OFFSETS[slider] + shift_right((occupied & _MASKS[slider]) * _MAGICS[slider], _SHIFTS[slider])


def _hashed_attack_sets() -> list[Bitboard]:
    found = {_magic_index(slider, blockers): attacks for slider, blockers, attacks in _every_attack_set()}
    return [found.get(index, 0) for index in range(_OFFSETS[len(_SLIDERS)])]


_HASHED: Array[Bitboard] = table(int, _hashed_attack_sets)


@inline
def _slide(slider: int, occupied: Bitboard) -> Bitboard:
    if gathers_bits_quickly():
        return scatter_bits(_PACKED[_OFFSETS[slider] + gather_bits(occupied, _MASKS[slider])], _RAYS[slider])
    return _HASHED[_magic_index(slider, occupied)]


@inline
def bishop_attacks(square: int, occupied: Bitboard) -> Bitboard:
    return _slide(square, occupied)


@inline
def rook_attacks(square: int, occupied: Bitboard) -> Bitboard:
    return _slide(_ROOKS + square, occupied)
