"""Scores and feature vectors of many boards in one call, for the library.

Each function returns how many boards it has done: fewer than `count` if it met an impossible one.
"""

from lancehead.compiled.board.bitboards import Bitboard, bit, contains, rank_squares
from lancehead.compiled.board.make import set_up_pieces
from lancehead.compiled.board.pieces import BLACK, KING, PAWN, ROOK, WHITE, make_piece
from lancehead.compiled.board.position import Position, king_square, occupied
from lancehead.compiled.board.views import PIECES_ON_SQUARES, orientation, piece_on_square
from lancehead.compiled.evaluation.evaluate import Evaluator, scale_for, trace_features
from lancehead.compiled.evaluation.features import FEATURE_COUNT
from lancehead.compiled.evaluation.pairs import pair_table_for, score_pairs
from lancehead.compiled.evaluation.scores import FULL_PHASE, FULL_SCALE, taper
from lancehead.compiled.evaluation.trace import MAX_TERMS
from lancehead.compiled.intrinsics import local, set_bits, zero
from lancehead.compiled.jit import compiled, entry, inline
from lancehead.compiled.memory import I16, I32, Array, Pointer, Struct, sized
from lancehead.compiled.search.node import evaluation_of
from lancehead.compiled.search.state import Searcher, frame_at

MAX_NAMED_ENTRIES, MAX_PAIR_ENTRIES = 2 * 2 * MAX_TERMS, 32 * 33  # in a row
_PAIRS_IN_TABLE = PIECES_ON_SQUARES * (PIECES_ON_SQUARES + 1) // 2
_FEATURE_WORDS = FEATURE_COUNT // 64 + 1
_PIECES_WORDS = PIECES_ON_SQUARES // 64


class PackedBoard(Struct):
    by_type: Array[Bitboard] = sized(KING)  # from the pawns on
    black: Bitboard
    castling_rooks: Bitboard
    side: int
    material: int


class Rows(Struct):
    """Feature vectors for White, end to end. Feature n has column 2n for the middlegame, and 2n + 1 for the endgame."""

    columns: Pointer[I32]  # rising within each row
    amounts: Pointer[I16]  # a count times its share of FULL_PHASE
    ends: Pointer[I32]
    scales: Pointer[I32]  # of FULL_SCALE, for each row
    length: int
    counts: Array[I16] = sized(FEATURE_COUNT)  # zeros between rows
    is_counted: Array[int] = sized(_FEATURE_WORDS)  # a bit for each feature, which sorts them at no cost


class _Pieces(Struct):
    is_there: Array[int] = sized(_PIECES_WORDS)
    in_order: Array[I32] = sized(32)


@entry
def evaluate_boards(searcher: Searcher, boards: Array[PackedBoard], count: int, values: Array[I32]) -> int:
    """For White, by the evaluation that the searcher uses."""
    position = frame_at(searcher, 0).position
    for index in range(count):
        if not _unpack(boards[index], position):
            return index
        value = evaluation_of(searcher, 0)
        values[index] = value if position.side == WHITE else -value
    return count


@entry
def list_features(evaluator: Evaluator, boards: Array[PackedBoard], count: int, rows: Rows) -> int:
    position, trace = local(Position), evaluator.trace
    rows.length = 0
    for index in range(count):
        if not _unpack(boards[index], position):
            return index
        trace_features(evaluator, position)
        lead = _list_named(evaluator, rows)
        if evaluator.pairs.is_used and not trace.is_mating:
            _list_pairs(position, trace.phase, rows)
            lead += score_pairs(evaluator.pairs, position)
        tapered = taper(lead if position.side == WHITE else -lead, trace.phase)
        rows.scales[index] = FULL_SCALE if trace.is_mating else scale_for(evaluator, position, tapered)
        rows.ends[index] = rows.length
    return count


@compiled
def _unpack(board: PackedBoard, position: Position) -> bool:
    """Safe for any bitboards."""
    zero(position)
    for piece_type in range(PAWN, KING + 1):
        for square in set_bits(board.by_type[piece_type - PAWN]):
            position.piece_on[square] = make_piece(BLACK if contains(board.black, square) else WHITE, piece_type)
    at_home = rank_squares(WHITE, 0) & ~board.black | rank_squares(BLACK, 0) & board.black
    position.castling_rooks = board.castling_rooks & board.by_type[ROOK - PAWN] & at_home
    position.side = board.side
    return set_up_pieces(position)


@inline
def _list_named(evaluator: Evaluator, rows: Rows) -> int:
    """Merges the two sides' terms, and returns their weighted sum."""
    trace, lead, length = evaluator.trace, 0, rows.length
    for color in (WHITE, BLACK):
        for index in range(trace.lengths[color]):
            term = trace.terms[color][index]
            rows.counts[term.feature] += term.count if color == WHITE else -term.count
            rows.is_counted[term.feature >> 6] |= bit(term.feature & 63)
    for word in range(_FEATURE_WORDS):
        for place in set_bits(rows.is_counted[word]):
            feature = 64 * word + place
            if rows.counts[feature]:
                lead += rows.counts[feature] * evaluator.weights[feature]
                length = _append(rows.columns, rows.amounts, length, feature, rows.counts[feature], trace.phase)
                rows.counts[feature] = 0
        rows.is_counted[word] = 0
    rows.length = length
    return lead


@inline
def _list_pairs(position: Position, phase: int, rows: Rows) -> None:
    """Numbered after the named features, in the order in which a weights file holds them."""
    pieces, turn, count = local(_Pieces), orientation(WHITE, king_square(position, WHITE)), 0
    for square in set_bits(occupied(position)):
        piece = piece_on_square(position, square, WHITE, turn)
        pieces.is_there[piece >> 6] |= bit(piece & 63)
    for word in range(_PIECES_WORDS):
        for place in set_bits(pieces.is_there[word]):
            pieces.in_order[count] = 64 * word + place
            count += 1
    table = FEATURE_COUNT + pair_table_for(position) * _PAIRS_IN_TABLE
    columns, amounts, length = rows.columns, rows.amounts, rows.length
    for first in range(count):
        piece = pieces.in_order[first]
        row = table + piece * PIECES_ON_SQUARES - piece * (piece + 1) // 2
        for second in range(first, count):
            length = _append(columns, amounts, length, row + pieces.in_order[second], 1, phase)
    rows.length = length


@inline
def _append(columns: Array[I32], amounts: Array[I16], length: int, feature: int, count: int, phase: int) -> int:
    """Returns the new length."""
    if phase > 0:
        columns[length], amounts[length] = 2 * feature, count * phase
        length += 1
    if phase < FULL_PHASE:
        columns[length], amounts[length] = 2 * feature + 1, count * (FULL_PHASE - phase)
        length += 1
    return length
