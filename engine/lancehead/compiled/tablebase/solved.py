"""Looks a position up in the built-in tables."""

from lancehead.compiled.board.bitboards import bit, relative_square
from lancehead.compiled.board.make import play
from lancehead.compiled.board.movegen import MoveList, list_legal_moves
from lancehead.compiled.board.pieces import PAWN, color_of, other, type_of
from lancehead.compiled.board.position import Position, occupied, pieces, straight_sliders
from lancehead.compiled.intrinsics import local, lowest_bit, popcount
from lancehead.compiled.jit import compiled, inline
from lancehead.compiled.memory import Pointer, Struct
from lancehead.compiled.tablebase.cells import DRAWN, MATED, UNSOLVED, Ending, best_of, cell_of, moved
from lancehead.compiled.tablebase.records import material_key


class SolvedEndings(Struct):
    endings: Pointer[Ending]  # one that has not been read yet is all zeros
    count: int
    most_pieces: int  # larger endings are not to be used


@compiled
def solved_value(solved: SolvedEndings, position: Position) -> int:
    """A value as `cells` defines it, or UNSOLVED. Castling and the fifty-move rule are not considered."""
    piece_count = popcount(occupied(position))
    if piece_count > solved.most_pieces:
        return UNSOLVED
    if piece_count <= 3 and not position.by_type[PAWN] | straight_sliders(position):
        return DRAWN
    key = material_key(position)
    for index in range(solved.count):
        ending = solved.endings[index]
        for swap in (position.side, other(position.side)):  # between equal armies, White is always to move
            if ending.material_keys[swap] == key:
                if position.en_passant or not ending.holds_side[position.side ^ swap]:
                    return _value_of_best_move(solved, position)
                return _stored_value(ending, position, swap)
    return UNSOLVED


@inline
def value_without_moves(position: Position, legal: MoveList) -> int:
    """Where the choice of a move starts: any move is better than being mated, and stalemate is final."""
    return MATED if legal.count or position.checkers else DRAWN


@compiled
def _value_of_best_move(solved: SolvedEndings, position: Position) -> int:
    legal, child = local(MoveList), local(Position)
    list_legal_moves(position, legal)
    value = value_without_moves(position, legal)
    for index in range(legal.count):
        play(position, legal.moves[index], child)
        reply = solved_value(solved, child)
        if reply == UNSOLVED:
            return UNSOLVED
        value = best_of(value, reply)
    return value


@inline
def _stored_value(ending: Ending, position: Position, swap: int) -> int:
    placement, placed = 0, 0
    for index in range(ending.piece_count):
        piece = ending.pieces[index]
        square = lowest_bit(pieces(position, color_of(piece) ^ swap, type_of(piece)) & ~placed)
        placement, placed = moved(placement, index, relative_square(swap, square)), placed | bit(square)
    cell = cell_of(ending, position.side ^ swap, placement)
    if ending.only_draws:
        return DRAWN if ending.cells[cell // 8] & bit(cell % 8) else UNSOLVED
    return ending.cells[cell]
