"""Solves an ending of three or four pieces, by working backwards from the mates.

A position is won once one move leads to a loss, and lost once every move leads to a win. Captures and pawn moves cannot
be taken back, so what they lead to is solved first: smaller endings, and then this one with its pawns further advanced.
"""

from lancehead.compiled.board.attacks import piece_attacks
from lancehead.compiled.board.bitboards import bit, relative_rank
from lancehead.compiled.board.make import play, set_up_pieces
from lancehead.compiled.board.movegen import MoveList, list_legal_moves
from lancehead.compiled.board.moves import CAPTURE, origin_of
from lancehead.compiled.board.pieces import BLACK, PAWN, WHITE, color_of, type_of
from lancehead.compiled.board.position import Position, occupied
from lancehead.compiled.intrinsics import local, popcount, set_bits
from lancehead.compiled.jit import compiled, entry, inline
from lancehead.compiled.memory import U8, U32, Pointer, Struct
from lancehead.compiled.tablebase.cells import (
    DRAWN,
    MATED,
    TRIANGLE,
    Ending,
    best_of,
    cell_of,
    cells_per_side,
    is_loss,
    lowest_reflection,
    moved,
    square_of,
    transposed,
)
from lancehead.compiled.tablebase.solved import SolvedEndings, solved_value, value_without_moves

_FURTHEST_ADVANCE = 12  # two pawns on the seventh rank


class Problem(Struct):
    placement: U32
    cell: U32


class Solver(Struct):
    """Each array has room for all the cells of the ending."""

    solved: SolvedEndings  # includes the ending itself
    hopes: Pointer[U8]  # by cell: its reversible moves that are not yet known to lose, each times `_weight`
    problems: Pointer[Problem]  # the legal positions whose pawns have advanced equally far
    problem_count: int
    longest: int  # the highest value among them so far


@entry
def solve(solver: Solver, ending: Ending) -> None:
    """Fill in the cells of the legal positions, for both sides to move."""
    for advance in range(_FURTHEST_ADVANCE if ending.king_squares != TRIANGLE else 0, -1, -1):
        solver.problem_count = solver.longest = 0
        for placement in range(1 << 6 * ending.piece_count):
            if placement == lowest_reflection(ending, placement) and _advance(ending, placement) == advance:
                _pose(solver, ending, WHITE, placement)
                _pose(solver, ending, BLACK, placement)
        _work_backwards(solver, ending)


@compiled
def _pose(solver: Solver, ending: Ending, side: int, placement: int) -> None:
    """If the position is legal, look up its irreversible moves, and count the others."""
    position, child, legal = local(Position), local(Position), local(MoveList)
    position.side = side
    for index in range(ending.piece_count):
        position.piece_on[square_of(placement, index)] = ending.pieces[index]
    if not set_up_pieces(position) or popcount(occupied(position)) < ending.piece_count:
        return
    list_legal_moves(position, legal)
    value, hopes = value_without_moves(position, legal), 0
    for index in range(legal.count):
        move = legal.moves[index]
        if move & CAPTURE or type_of(position.piece_on[origin_of(move)]) == PAWN:
            play(position, move, child)
            value = best_of(value, solved_value(solver.solved, child))
        else:
            hopes += _weight(ending, placement)

    problem = solver.problems[solver.problem_count]
    problem.placement, problem.cell = placement, cell_of(ending, side, placement)
    ending.cells[problem.cell], solver.hopes[problem.cell] = value, hopes
    solver.problem_count += 1
    solver.longest = max(solver.longest, value)


@compiled
def _work_backwards(solver: Solver, ending: Ending) -> None:
    """Each round settles the positions that are one ply further from mate. What is never settled is drawn."""
    value = MATED
    while value <= solver.longest:
        for index in range(solver.problem_count):
            problem = solver.problems[index]
            if ending.cells[problem.cell] == value and not (is_loss(value) and solver.hopes[problem.cell]):
                mover = BLACK if problem.cell < cells_per_side(ending) else WHITE
                _take_back_moves(solver, ending, mover, problem.placement, value)
        value += 1
    for index in range(solver.problem_count):
        cell = solver.problems[index].cell
        if is_loss(ending.cells[cell]) and solver.hopes[cell]:
            ending.cells[cell] = DRAWN


@compiled
def _take_back_moves(solver: Solver, ending: Ending, mover: int, placement: int, value: int) -> None:
    """Tell each position that leads here what its move is worth."""
    blockers = 0
    for index in range(ending.piece_count):
        blockers |= bit(square_of(placement, index))
    for index in range(ending.piece_count):
        piece = ending.pieces[index]
        if color_of(piece) == mover and type_of(piece) != PAWN:
            for origin in set_bits(piece_attacks(type_of(piece), square_of(placement, index), blockers) & ~blockers):
                cell = cell_of(ending, mover, moved(placement, index, origin))
                if solver.hopes[cell]:  # an illegal position has none
                    ending.cells[cell] = best_of(ending.cells[cell], value)
                    solver.hopes[cell] -= 0 if is_loss(value) else _weight(ending, placement)
    solver.longest = max(solver.longest, value + 1)


@inline
def _weight(ending: Ending, placement: int) -> int:
    """With every piece on the diagonal, a cell stands for half as many positions, so its moves count half."""
    return 1 if ending.king_squares == TRIANGLE and placement == transposed(placement) else 2


@inline
def _advance(ending: Ending, placement: int) -> int:
    ranks = 0
    for index in range(ending.piece_count):
        if type_of(ending.pieces[index]) == PAWN:
            ranks += relative_rank(color_of(ending.pieces[index]), square_of(placement, index))
    return ranks
