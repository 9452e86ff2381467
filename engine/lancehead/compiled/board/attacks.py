"""The squares that each piece attacks, from tables.

A slider's attacks depend on the blockers along its rays. Multiplying those by a magic number gathers them in the top
bits, which then index the square's own stretch of one big table.
"""

from itertools import accumulate

from lancehead.compiled.board import geometry
from lancehead.compiled.board.bitboards import Bitboard, beside, forward
from lancehead.compiled.board.magics import BISHOP_MAGICS, ROOK_MAGICS
from lancehead.compiled.board.pieces import BISHOP, KING, KNIGHT, ROOK
from lancehead.compiled.intrinsics import shift_right
from lancehead.compiled.jit import inline
from lancehead.compiled.memory import Array, table

_SQUARES = range(64)
_MASK, _MAGIC, _SHIFT, _OFFSET = range(4)
_SLIDERS = [
    (square, steps, magics[square])
    for steps, magics in ((geometry.BISHOP_STEPS, BISHOP_MAGICS), (geometry.ROOK_STEPS, ROOK_MAGICS))
    for square in _SQUARES
]


def _slider_lookups() -> list[tuple[int, int, int, int]]:
    masks = [geometry.blocker_mask(square, steps) for square, steps, _ in _SLIDERS]
    offsets = accumulate((1 << mask.bit_count() for mask in masks), initial=0)
    return [
        (mask, magic, 64 - mask.bit_count(), offset)
        for (_, _, magic), mask, offset in zip(_SLIDERS, masks, offsets, strict=False)
    ]


def _slider_attacks() -> list[Bitboard]:
    attacks: list[Bitboard] = []
    for (square, steps, _), (mask, magic, shift, offset) in zip(_SLIDERS, _slider_lookups(), strict=True):
        attacks += [0] * (1 << mask.bit_count())
        for blockers in geometry.subsets(mask):
            attacks[offset + shift_right(blockers * magic, shift)] = geometry.slides(square, steps, blockers)
    return attacks


_LOOKUPS: Array[Array[int]] = table(int, _slider_lookups)
_SLIDER_ATTACKS: Array[Bitboard] = table(int, _slider_attacks)

KNIGHT_ATTACKS: Array[Bitboard] = table(int, lambda: [geometry.leaps(s, geometry.KNIGHT_STEPS) for s in _SQUARES])
KING_ATTACKS: Array[Bitboard] = table(int, lambda: [geometry.leaps(s, geometry.KING_STEPS) for s in _SQUARES])
PAWN_ATTACKS: Array[Array[Bitboard]] = table(
    int, lambda: [[geometry.leaps(s, steps) for s in _SQUARES] for steps in geometry.PAWN_STEPS]
)
DIAGONALS: Array[Bitboard] = table(int, lambda: [geometry.slides(s, geometry.BISHOP_STEPS) for s in _SQUARES])
STRAIGHTS: Array[Bitboard] = table(int, lambda: [geometry.slides(s, geometry.ROOK_STEPS) for s in _SQUARES])
BETWEEN: Array[Array[Bitboard]] = table(int, lambda: [[geometry.between(a, b) for b in _SQUARES] for a in _SQUARES])
RAY: Array[Array[Bitboard]] = table(int, lambda: [[geometry.ray_through(a, b) for b in _SQUARES] for a in _SQUARES])


@inline
def _slide(lookup: Array[int], occupied: Bitboard) -> Bitboard:
    return _SLIDER_ATTACKS[lookup[_OFFSET] + shift_right((occupied & lookup[_MASK]) * lookup[_MAGIC], lookup[_SHIFT])]


@inline
def bishop_attacks(square: int, occupied: Bitboard) -> Bitboard:
    return _slide(_LOOKUPS[square], occupied)


@inline
def rook_attacks(square: int, occupied: Bitboard) -> Bitboard:
    return _slide(_LOOKUPS[64 + square], occupied)


@inline
def piece_attacks(piece_type: int, square: int, occupied: Bitboard) -> Bitboard:
    """For any piece but a pawn."""
    if piece_type == KNIGHT:
        return KNIGHT_ATTACKS[square]
    if piece_type == BISHOP:
        return bishop_attacks(square, occupied)
    if piece_type == ROOK:
        return rook_attacks(square, occupied)
    if piece_type == KING:
        return KING_ATTACKS[square]
    return bishop_attacks(square, occupied) | rook_attacks(square, occupied)


@inline
def pawn_attacks(color: int, pawns: Bitboard) -> Bitboard:
    return beside(forward(color, pawns))
