"""Plays quick games against itself, and keeps positions from them with a label.

A label is the score of our own search, or the teacher's static score. The teacher's costs far less than choosing a
move, so it also gets positions a random move away from the game, or else positions from inside the searches.
"""

from lancehead.compiled.board.draws import FIFTY_MOVES, is_draw
from lancehead.compiled.board.exchange import wins_at_least
from lancehead.compiled.board.make import play
from lancehead.compiled.board.movegen import MoveList, add_noisy_moves, list_legal_moves
from lancehead.compiled.board.moves import NO_MOVE, Move, is_noisy
from lancehead.compiled.board.pieces import WHITE
from lancehead.compiled.board.position import Position, occupied
from lancehead.compiled.intrinsics import copy, multiply_high, popcount, shift_right
from lancehead.compiled.jit import compiled, entry, inline
from lancehead.compiled.learning.records import DRAWN, LOSS, WIN, Record, pack
from lancehead.compiled.learning.teacher import PAWN_VALUE, Teacher, teacher_value
from lancehead.compiled.memory import Array, Pointer, Struct, sized
from lancehead.compiled.search.root import search_root, set_root
from lancehead.compiled.search.sampling import MAX_SAMPLES, Samples
from lancehead.compiled.search.state import Searcher, frame_at
from lancehead.compiled.search.values import DRAW, INFINITE, MATE

MAX_PLIES = 240
DETOURS = 6  # at each ply
MAX_RECORDS = MAX_PLIES * max(1 + DETOURS, MAX_SAMPLES)
MAX_LABEL = 2500
_STALLED_PLIES = 24  # without a capture or a pawn move
_HOPELESS, _WINNING = 1100, 400  # a game stops at the first score; one that stops otherwise is won from the second
_TEACHERS_PAWN = 120  # on our scale

# While sampling, a few searches go deeper and give most of the positions, as theirs are more like a real search's.
_DEEPEST = 12
_DEEP_SAMPLING_ODDS, _SHALLOW_SAMPLING_ODDS = 3, 8
_BARE_PIECES, _BARE_STOPPING_ODDS = 8, 4  # bare endings last long and teach little


class Style(Struct):
    plies: int  # at most MAX_PLIES
    varied_plies: int  # at first, both sides overlook many moves
    skipped_plies: int  # at first, no position is kept
    random_move_odds: int  # against the leader's score
    deepening_odds: int
    deep_nodes: int


class Game(Struct):
    style: Style
    depth: int
    is_taught: bool
    teacher: Pointer[Teacher]
    samples: Samples  # for the searcher to fill, if it is sampling
    number: int
    random: int  # any seed but 0
    position: Position  # Python sets the first
    following: Position
    captures: MoveList
    count: int
    records: Array[Record] = sized(MAX_RECORDS)


@entry
def play_game(game: Game, searcher: Searcher) -> None:
    """Leaves `count` records."""
    position, legal, style = game.position, searcher.root.moves, game.style
    game.count = lead = 0
    for ply in range(style.plies):
        list_legal_moves(position, legal)
        if legal.count == 0 or is_draw(position, searcher.keys, FIFTY_MOVES, 0):
            lead = _for_white(position, -MATE) if legal.count == 0 and position.checkers else DRAW
            break
        # The teacher's labels do not depend on the play, so the leader may be careless. That keeps games close.
        is_careless = game.is_taught and _for_white(position, lead) >= 0
        score = _think(game, searcher, 2 if ply < style.varied_plies else 4 if is_careless else 0)
        move, lead = frame_at(searcher, 0).pv[0], _for_white(position, score)
        if abs(score) >= _HOPELESS or position.halfmove_clock >= _STALLED_PLIES:
            break
        if ply >= style.skipped_plies:
            _keep_positions(game, searcher, move, score)
        is_bare = searcher.is_sampling and popcount(occupied(position)) <= _BARE_PIECES
        if is_bare and not _below(game, _BARE_STOPPING_ODDS):
            break
        is_random = is_careless and _below(game, style.random_move_odds) < score
        _advance(game, searcher, _any_move(game, legal) if is_random else move)
    for index in range(game.count):
        game.records[index].result = WIN if lead >= _WINNING else LOSS if lead <= -_WINNING else DRAWN


@inline
def _think(game: Game, searcher: Searcher, oversight_odds: int) -> int:
    """For variety, each quiet move is overlooked at these odds, or never at 0."""
    root = searcher.root
    set_root(searcher, game.position)
    spared = _any_move(game, root.moves)
    may_overlook = oversight_odds > 0 and not game.position.checkers
    for index in range(root.moves.count):
        move = root.moves.moves[index]
        root.skipped[index] = (
            may_overlook and move != spared and not is_noisy(move) and not _below(game, oversight_odds)
        )
    root.is_whole = not may_overlook
    return _deepen(game, searcher)


@inline
def _deepen(game: Game, searcher: Searcher) -> int:
    is_deep = searcher.is_sampling and not _below(game, game.style.deepening_odds)
    game.samples.count, game.samples.salt = 0, game.random
    game.samples.odds = _DEEP_SAMPLING_ODDS if is_deep else _SHALLOW_SAMPLING_ODDS
    score, best, depth = DRAW, NO_MOVE, game.depth if game.depth <= 2 else 1
    while depth <= game.depth or (is_deep and searcher.nodes <= game.style.deep_nodes and depth <= _DEEPEST):
        searcher.root.depth = depth
        score = search_root(searcher, depth, -INFINITE, INFINITE, best)
        best, depth = frame_at(searcher, 0).pv[0], depth + 1
    return score


@inline
def _keep_positions(game: Game, searcher: Searcher, best: Move, score: int) -> None:
    if searcher.is_sampling:
        for index in range(game.samples.count):
            _ask_teacher(game, game.samples.positions[index])
    elif game.is_taught:
        _keep_with_detours(game, searcher.root.moves, best)
    elif not is_noisy(best) and _is_quiet(game, game.position):
        _keep(game, game.position, score)


@inline
def _keep_with_detours(game: Game, legal: MoveList, best: Move) -> None:
    if _is_quiet(game, game.position):
        _ask_teacher(game, game.position)
    first, count = _below(game, legal.count), min(DETOURS, legal.count)
    for detour in range(count):  # spread over the list, so that different pieces move
        move = legal.moves[(first + detour * legal.count // count) % legal.count]
        if move != best:
            play(game.position, move, game.following)
            if _is_quiet(game, game.following):
                _ask_teacher(game, game.following)


@compiled
def _ask_teacher(game: Game, position: Position) -> None:
    _keep(game, position, (teacher_value(game.teacher[0], position) * _TEACHERS_PAWN + PAWN_VALUE // 2) // PAWN_VALUE)


@compiled
def _is_quiet(game: Game, position: Position) -> bool:
    """No check, and no capture that wins material: a search would not stop in such a position."""
    if position.checkers:
        return False
    game.captures.count = 0
    add_noisy_moves(position, game.captures)
    for index in range(game.captures.count):  # noqa: SIM110 (the dialect has no generators)
        if wins_at_least(position, game.captures.moves[index], 1):
            return False
    return True


@compiled
def _keep(game: Game, position: Position, score: int) -> None:
    if abs(score) <= MAX_LABEL:
        record = game.records[game.count]
        pack(position, record)
        record.game, record.score = game.number, _for_white(position, score)
        game.count += 1


@inline
def _advance(game: Game, searcher: Searcher, move: Move) -> None:
    for index in range(FIFTY_MOVES - _STALLED_PLIES, FIFTY_MOVES):
        searcher.keys[index - 1] = searcher.keys[index]
    searcher.keys[FIFTY_MOVES - 1] = game.position.key
    play(game.position, move, game.following)
    copy(game.following, game.position)


@inline
def _for_white(position: Position, score: int) -> int:
    return score if position.side == WHITE else -score


@inline
def _any_move(game: Game, legal: MoveList) -> Move:
    return legal.moves[_below(game, legal.count)]


@inline
def _below(game: Game, bound: int) -> int:
    """A random number from 0, by xorshift."""
    game.random ^= game.random << 13
    game.random ^= shift_right(game.random, 7)
    game.random ^= game.random << 17
    return multiply_high(game.random, bound)
