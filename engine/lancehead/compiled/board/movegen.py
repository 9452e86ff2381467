"""Generates legal moves, and only those: pins and checks restrict the targets before any move is written."""

from lancehead.compiled.board.attacks import KING_ATTACKS, KNIGHT_ATTACKS, PAWN_ATTACKS, RAY
from lancehead.compiled.board.bitboards import Bitboard, bit, east, forward, pawn_step, rank_squares, west
from lancehead.compiled.board.legality import can_castle, can_take_en_passant, evasion_targets
from lancehead.compiled.board.moves import (
    CAPTURE,
    CASTLING,
    EN_PASSANT,
    MAX_MOVES,
    QUIET,
    Move,
    make_move,
    promotion_to,
)
from lancehead.compiled.board.pieces import BISHOP, BLACK, KNIGHT, PAWN, QUEEN, ROOK, WHITE, other
from lancehead.compiled.board.position import (
    Position,
    diagonal_sliders,
    is_attacked,
    king_square,
    occupied,
    pieces,
    straight_sliders,
)
from lancehead.compiled.board.sliders import bishop_attacks, rook_attacks
from lancehead.compiled.intrinsics import local, lowest_bit, popcount, set_bits
from lancehead.compiled.jit import compiled, entry, inline
from lancehead.compiled.memory import U16, Array, Struct, sized

_COUNT_ONLY = -1  # in place of a kind of move: both kinds in one pass, with no list worth reading


class MoveList(Struct):
    count: int
    moves: Array[U16] = sized(MAX_MOVES)


@entry
def list_legal_moves(position: Position, found: MoveList) -> None:
    found.count = 0
    add_noisy_moves(position, found)
    add_quiet_moves(position, found)


@compiled
def count_legal_moves(position: Position) -> int:
    """Nothing reads the list, so the compiler drops it."""
    found = local(MoveList)
    _add_moves_by_color(position, found, _COUNT_ONLY)
    return found.count


@compiled
def add_noisy_moves(position: Position, found: MoveList) -> None:
    """Captures and promotions."""
    _add_moves_by_color(position, found, CAPTURE)


@compiled
def add_quiet_moves(position: Position, found: MoveList) -> None:
    _add_moves_by_color(position, found, QUIET)


@inline
def _add_moves_by_color(position: Position, found: MoveList, kind: int) -> None:
    """Two copies, each with its colour as a constant. LLVM would merge the two branches of an `else`."""
    if position.side == WHITE:
        _add_moves(position, found, WHITE, kind)
    if position.side == BLACK:
        _add_moves(position, found, BLACK, kind)


@inline
def _add_moves(position: Position, found: MoveList, us: int, kind: int) -> None:
    king, blockers = king_square(position, us), occupied(position)
    landings = (0 if kind == QUIET else position.by_color[other(us)]) | (0 if kind == CAPTURE else ~blockers)
    allowed = evasion_targets(position, king)

    free = position.by_color[us] & ~position.pinned
    _add_pawn_moves(position, found, us, kind, free & position.by_type[PAWN], allowed)
    for origin in set_bits(free & position.by_type[KNIGHT]):
        _add_each(found, origin, KNIGHT_ATTACKS[origin] & landings & allowed, kind)
    _add_slider_moves(position, found, kind, free, landings & allowed)

    for origin in set_bits(position.pinned):
        along_pin = allowed & RAY[king][origin]
        _add_pawn_moves(position, found, us, kind, bit(origin) & position.by_type[PAWN], along_pin)
        _add_slider_moves(position, found, kind, bit(origin), landings & along_pin)

    for target in set_bits(KING_ATTACKS[king] & landings):
        _add_if(
            found, make_move(king, target, kind), not is_attacked(position, other(us), target, blockers ^ bit(king))
        )

    if kind != CAPTURE:
        for rook in set_bits(position.castling_rooks & position.by_color[us] & rook_attacks(king, blockers)):
            _add_if(found, make_move(king, rook, CASTLING), can_castle(position, king, rook))
    if kind != QUIET and position.en_passant:
        target = lowest_bit(position.en_passant)
        for origin in set_bits(PAWN_ATTACKS[other(us)][target] & pieces(position, us, PAWN)):
            _add_if(found, make_move(origin, target, EN_PASSANT), can_take_en_passant(position, origin, bit(target)))


@inline
def _add_slider_moves(position: Position, found: MoveList, kind: int, movers: Bitboard, targets: Bitboard) -> None:
    for origin in set_bits(movers & diagonal_sliders(position)):
        _add_each(found, origin, bishop_attacks(origin, occupied(position)) & targets, kind)
    for origin in set_bits(movers & straight_sliders(position)):
        _add_each(found, origin, rook_attacks(origin, occupied(position)) & targets, kind)


@inline
def _add_pawn_moves(
    position: Position, found: MoveList, us: int, kind: int, pawns: Bitboard, allowed: Bitboard
) -> None:
    """All the pawns at once: shift them to their targets, then read each origin back from the size of the step."""
    step, empty, last_rank = pawn_step(us), ~occupied(position), rank_squares(us, 7)
    advanced = forward(us, pawns)
    if kind != CAPTURE:
        double_steps = forward(us, advanced & empty & rank_squares(us, 2))
        _add_pawn_steps(found, advanced & empty & allowed & ~last_rank, step, kind)
        _add_pawn_steps(found, double_steps & empty & allowed, 2 * step, kind)
    if kind == QUIET:
        return
    victims = position.by_color[other(us)] & allowed
    _add_pawn_steps(found, west(advanced) & victims & ~last_rank, step - 1, kind)
    _add_pawn_steps(found, east(advanced) & victims & ~last_rank, step + 1, kind)
    promoting = advanced & last_rank
    if promoting:
        _add_promotions(found, west(promoting) & victims, step - 1, CAPTURE)
        _add_promotions(found, east(promoting) & victims, step + 1, CAPTURE)
        _add_promotions(found, promoting & empty & allowed, step, QUIET)


@inline
def _add_pawn_steps(found: MoveList, targets: Bitboard, step: int, kind: int) -> None:
    if kind == _COUNT_ONLY:
        found.count += popcount(targets)
        return
    for target in set_bits(targets):
        _add_if(found, make_move(target - step, target, kind), True)


@inline
def _add_promotions(found: MoveList, targets: Bitboard, step: int, kind: int) -> None:
    for piece_type in (QUEEN, KNIGHT, ROOK, BISHOP):
        _add_pawn_steps(found, targets, step, kind | promotion_to(piece_type))


@inline
def _add_each(found: MoveList, origin: int, targets: Bitboard, kind: int) -> None:
    if kind == _COUNT_ONLY:
        found.count += popcount(targets)
        return
    for target in set_bits(targets):
        _add_if(found, make_move(origin, target, kind), True)


@inline
def _add_if(found: MoveList, move: Move, is_legal: bool) -> None:
    """Writing first and counting afterwards avoids a branch that the processor could not predict."""
    found.moves[found.count] = move
    found.count += is_legal
