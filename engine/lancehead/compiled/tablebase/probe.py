"""What the search asks of the tablebases. Nothing here writes to shared memory, so any thread may ask."""

from lancehead.compiled.board.bitboards import edge_distance, file_of
from lancehead.compiled.board.make import play
from lancehead.compiled.board.movegen import MoveList, add_noisy_moves, list_legal_moves
from lancehead.compiled.board.moves import CAPTURE, EN_PASSANT, kind_of
from lancehead.compiled.board.pieces import PAWN
from lancehead.compiled.board.position import Position
from lancehead.compiled.intrinsics import local
from lancehead.compiled.jit import compiled, entry, inline
from lancehead.compiled.memory import Pointer, Struct
from lancehead.compiled.tablebase.cells import UNSOLVED, is_loss
from lancehead.compiled.tablebase.numbering import index_with_pawns, index_without_pawns, leading_pawn
from lancehead.compiled.tablebase.records import Listing, material_key
from lancehead.compiled.tablebase.solved import SolvedEndings, solved_value
from lancehead.compiled.tablebase.stream import value_at

# A cursed win and a blessed loss are drawn by the fifty-move rule.
LOSS, BLESSED_LOSS, DRAW, CURSED_WIN, WIN = range(-2, 3)
UNKNOWN = 1000


class Tablebases(Struct):
    """All zeros means no tables."""

    largest: int  # the most pieces of any Syzygy table
    listings: Pointer[Listing]  # sorted by key
    listing_count: int
    built_in: SolvedEndings


@entry
def probe_mate(tables: Tablebases, position: Position) -> int:
    """The plies to mate plus one, negated if the side to move loses: -1 is mated, and 2 mates in one move.

    0 is a draw. It is UNKNOWN if the built-in tables do not say. Castling and the fifty-move rule are not considered.
    """
    value = solved_value(tables.built_in, position)
    return UNKNOWN if value == UNSOLVED else -value if is_loss(value) else value


@entry
def probe_wdl(tables: Tablebases, position: Position) -> int:
    """LOSS to WIN for the side to move, with the half-move clock at 0. UNKNOWN if a table is missing or damaged.

    The position must have no castling rights, and at most `tables.largest` pieces.
    """
    return _resolve(tables, position, LOSS, WIN)


@compiled
def _resolve(tables: Tablebases, position: Position, alpha: int, beta: int) -> int:
    """Where a capture is best, a table holds whichever value compresses well, if no higher. So search the captures."""
    noisy, child = local(MoveList), local(Position)
    add_noisy_moves(position, noisy)
    for index in range(noisy.count):
        if noisy.moves[index] & CAPTURE:
            play(position, noisy.moves[index], child)
            reply = _resolve(tables, child, -beta, -alpha)
            if reply == UNKNOWN:
                return UNKNOWN
            alpha = max(alpha, -reply)
            if alpha >= beta:
                return alpha
    if position.en_passant and _must_take_en_passant(position):  # the table knows no en passant, and sees stalemate
        return alpha
    stored = _look_up(tables, position)
    return UNKNOWN if stored == UNKNOWN else max(alpha, stored)


@compiled
def _must_take_en_passant(position: Position) -> bool:
    legal, others = local(MoveList), 0
    list_legal_moves(position, legal)
    for index in range(legal.count):
        others += kind_of(legal.moves[index]) != EN_PASSANT
    return others == 0


@compiled
def _look_up(tables: Tablebases, position: Position) -> int:
    key = material_key(position)
    if key == 0:
        return DRAW
    place = _first_listing_from(tables, key)
    if place == tables.listing_count or tables.listings[place].key != key:
        return UNKNOWN

    table = tables.listings[place].table
    swap = position.side if table.sides == 1 else 1 if tables.listings[place].swaps_colors else 0
    side = position.side ^ swap
    if position.by_type[PAWN]:
        leader = leading_pawn(table.sections[0].numbering, position, swap)
        section = table.sections[table.sides * edge_distance(file_of(leader)) + side]
        index = index_with_pawns(section.numbering, position, swap, leader)
    else:
        section = table.sections[side]
        index = index_without_pawns(section.numbering, position, swap)
    value = LOSS + value_at(table.mapping, section.stream, index)
    return value if LOSS <= value <= WIN else UNKNOWN


@inline
def _first_listing_from(tables: Tablebases, key: int) -> int:
    low, high = 0, tables.listing_count
    while low < high:
        middle = (low + high) >> 1
        if tables.listings[middle].key < key:
            low = middle + 1
        else:
            high = middle
    return low
