"""What the network is told of a position: where each piece stands, and how it stands if it is attacked.

An input is numbered as White sees it on an unmirrored board. XOR with a side's `flip` gives that side's number.
"""

from lancehead.compiled.board.attacks import KING_ATTACKS, KNIGHT_ATTACKS, pawn_attacks
from lancehead.compiled.board.bitboards import Bitboard, contains
from lancehead.compiled.board.pieces import BISHOP, BLACK, KING, KNIGHT, PAWN, QUEEN, ROOK, WHITE, other
from lancehead.compiled.board.position import Position, king_square, occupied, pieces
from lancehead.compiled.board.sliders import bishop_attacks, rook_attacks
from lancehead.compiled.board.views import PIECES_ON_SQUARES, changed_squares, orientation, piece_on_square
from lancehead.compiled.intrinsics import copy, set_bits
from lancehead.compiled.jit import inline
from lancehead.compiled.memory import I16, U16, Array, Struct, sized

ATTACK_INPUTS = 4 * PIECES_ON_SQUARES  # defended or not, and attacked by a cheaper piece or not
MAX_CHANGES = 64  # of each kind: every input of one position goes, and every input of another comes


class Inputs(Struct):
    """Zeros stand for an empty board."""

    position: Position
    attacks: Array[Bitboard] = sized(2)  # the squares that each colour attacks
    attacked: Bitboard  # pieces, but not kings; the next two are parts of these
    defended: Bitboard
    outweighing: Bitboard  # worth more than one of their attackers


class Changes(Struct):
    """Inputs of one kind, each with 1 if it comes or -1 if it goes."""

    count: int
    inputs: Array[U16] = sized(MAX_CHANGES)
    signs: Array[I16] = sized(MAX_CHANGES)


class Difference(Struct):
    pieces: Changes
    attacks: Changes


@inline
def find_inputs(position: Position, with_attacks: bool, inputs: Inputs) -> None:
    copy(position, inputs.position)
    inputs.attacked = inputs.defended = inputs.outweighing = 0
    if with_attacks:
        _find_attacks(position, WHITE, inputs)
        _find_attacks(position, BLACK, inputs)
        protected = inputs.attacks[WHITE] & position.by_color[WHITE] | inputs.attacks[BLACK] & position.by_color[BLACK]
        inputs.defended = inputs.attacked & protected


@inline
def _find_attacks(position: Position, color: int, inputs: Inputs) -> None:
    """From the cheapest pieces up. Knights and bishops count as equals."""
    victims = position.by_color[other(color)] & ~position.by_type[KING]
    attacks = pawn_attacks(color, pieces(position, color, PAWN))
    outweighing = attacks & ~position.by_type[PAWN]
    for square in set_bits(pieces(position, color, KNIGHT)):
        attacks |= KNIGHT_ATTACKS[square]
    for square in set_bits(pieces(position, color, BISHOP)):
        attacks |= bishop_attacks(square, occupied(position))
    outweighing |= attacks & position.by_type[ROOK]
    for square in set_bits(pieces(position, color, ROOK)):
        attacks |= rook_attacks(square, occupied(position))
    outweighing |= attacks & position.by_type[QUEEN]
    for square in set_bits(pieces(position, color, QUEEN)):
        attacks |= bishop_attacks(square, occupied(position)) | rook_attacks(square, occupied(position))
    inputs.attacks[color] = attacks = attacks | KING_ATTACKS[king_square(position, color)]
    inputs.attacked |= attacks & victims
    inputs.outweighing |= outweighing & victims


@inline
def flip_for(position: Position, color: int) -> int:
    return 64 * color | orientation(color, king_square(position, color))


@inline
def find_difference(before: Inputs, after: Inputs, difference: Difference) -> None:
    changed = changed_squares(before.position, after.position)
    difference.pieces.count = difference.attacks.count = 0
    _list_pieces(before, changed, -1, difference.pieces)
    _list_pieces(after, changed, 1, difference.pieces)
    changed |= before.attacked ^ after.attacked
    changed |= before.defended ^ after.defended | before.outweighing ^ after.outweighing
    _list_attacked(before, changed, -1, difference.attacks)
    _list_attacked(after, changed, 1, difference.attacks)


@inline
def _list_pieces(inputs: Inputs, squares: Bitboard, sign: int, changes: Changes) -> None:
    for square in set_bits(squares & occupied(inputs.position)):
        _append(changes, piece_on_square(inputs.position, square, WHITE, 0), sign)


@inline
def _list_attacked(inputs: Inputs, squares: Bitboard, sign: int, changes: Changes) -> None:
    for square in set_bits(squares & inputs.attacked):
        plight = contains(inputs.defended, square) + 2 * contains(inputs.outweighing, square)
        _append(changes, plight * PIECES_ON_SQUARES + piece_on_square(inputs.position, square, WHITE, 0), sign)


@inline
def _append(changes: Changes, number: int, sign: int) -> None:
    changes.inputs[changes.count], changes.signs[changes.count] = number, sign
    changes.count += 1
