"""Ranks the moves at the root, so that a search of any depth among the best of them keeps the result, and wins a win.

DTZ is the number of plies to the next capture, pawn move or mate. Always taking the lowest wins, but gives away a queen
rather than mate in two. So while the fifty-move rule is far off, all wins rank alike and the search chooses. When it
comes near, or a position has been repeated, only the lowest DTZ ranks best, and that falls with every move.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import chess

from lancehead.compiled.board.draws import FIFTY_MOVES
from lancehead.compiled.tablebase.probe import DRAW, UNKNOWN, WIN, probe_wdl
from lancehead.engine.probes.tablebases.syzygy import SyzygyFiles
from lancehead.native.bridge import to_position

_UNHURRIED = FIFTY_MOVES - 4  # DTZ may be a ply short, and some referees call the draw a ply early
_RESULT_STEP = 1 << 20  # more than any DTZ


class RankedMove(NamedTuple):
    move: chess.Move
    rank: int  # higher is better
    wdl: int  # -2 to 2 for the player of the move, given the clock and the game so far
    dtz: int | None  # counting the move itself; None for a draw, or if it was not probed


class RootRanking(NamedTuple):
    moves: list[RankedMove]  # best first, and among equals the most direct first
    used_dtz: bool  # if not, the best moves keep the result, but progress is up to the search
    probes: int

    @property
    def best(self) -> list[chess.Move]:
        return [ranked.move for ranked in self.moves if ranked.rank == self.moves[0].rank]


@dataclass
class _Candidate:
    move: chess.Move
    after: chess.Board
    wdl: int  # as the tables have it, with the clock at 0
    is_final: bool  # the move mates or resets the clock
    dtz: int | None = None


def rank_moves(
    files: SyzygyFiles,
    board: chess.Board,
    moves: Iterable[chess.Move],
    use_rule50: bool,
    should_stop: Callable[[], bool],
) -> RootRanking | None:
    """None if a WDL table is missing or damaged."""
    seen = _positions_since_reset(board)
    repeated = {position for position, count in seen.items() if count > 1}
    candidates = []
    for move in moves:
        after = board.copy(stack=False)
        after.push(move)
        if (reply := probe_wdl(files.compiled, to_position(after))) == UNKNOWN:
            return None
        is_mate = after.is_checkmate()
        is_drawn = not is_mate and _allows_threefold(after, repeated, by_reply=reply < DRAW)
        wdl = WIN if is_mate else DRAW if is_drawn else -reply
        candidates.append(_Candidate(move, after, wdl, is_final=is_mate or after.halfmove_clock == 0))
    if not candidates:
        return None

    candidates.sort(key=lambda candidate: -candidate.wdl)  # if time runs out, it does so among the worse moves
    probes = len(candidates) + _measure(files, candidates, should_stop)
    used_dtz = all(c.dtz is not None or c.wdl == DRAW for c in candidates if c.wdl == candidates[0].wdl)
    if not used_dtz:
        for candidate in candidates:
            candidate.dtz = None
    ranked = [_rank(candidate, board.halfmove_clock, use_rule50, bool(repeated)) for candidate in candidates]
    ranked.sort(key=lambda move: (-move.rank, move.wdl * (move.dtz or 0)))
    return RootRanking(ranked, used_dtz, probes)


def _measure(files: SyzygyFiles, candidates: list[_Candidate], should_stop: Callable[[], bool]) -> int:
    """Fill in DTZ for as long as time and the tables allow, and return the number of probes."""
    probes = 0
    for candidate in candidates:
        if candidate.wdl == DRAW:
            continue
        if candidate.is_final:
            candidate.dtz = 1 if abs(candidate.wdl) == WIN else FIFTY_MOVES + 1
            continue
        if should_stop() or (dtz := files.probe_dtz(candidate.after, -candidate.wdl)) is None:
            break
        candidate.dtz = dtz + 1
        probes += 1
    return probes


def _rank(candidate: _Candidate, clock: int, use_rule50: bool, has_repeated: bool) -> RankedMove:
    wdl, dtz = candidate.wdl, candidate.dtz
    sign = (wdl > 0) - (wdl < 0)
    clock_at_reset = clock + (dtz or 2)  # without DTZ, all that is known is that this move does not reset it
    if not use_rule50:
        wdl = sign * WIN
    elif clock_at_reset > FIFTY_MOVES and not candidate.is_final:
        wdl = sign
    is_urgent = clock_at_reset > _UNHURRIED or (has_repeated and wdl > 0)
    delay = dtz if dtz and is_urgent else 0
    return RankedMove(candidate.move, wdl * _RESULT_STEP - sign * delay, wdl, dtz)


def _positions_since_reset(board: chess.Board) -> Counter[object]:
    earlier = board.copy(stack=board.halfmove_clock)
    seen = Counter([_identity(earlier)])
    while earlier.move_stack:
        earlier.pop()
        seen[_identity(earlier)] += 1
    return seen


def _allows_threefold(board: chess.Board, repeated: set[object], by_reply: bool) -> bool:
    """Whether this position is on the board for the third time or, if `by_reply`, one move can bring that about."""
    if not repeated:
        return False
    if _identity(board) in repeated:
        return True
    for reply in list(board.legal_moves) if by_reply else ():
        board.push(reply)
        repeats = _identity(board) in repeated
        board.pop()
        if repeats:
            return True
    return False


def _identity(board: chess.Board) -> object:
    pieces = (board.pawns, board.knights, board.bishops, board.rooks, board.queens, *board.occupied_co)
    return pieces, board.turn, board.castling_rights, board.has_legal_en_passant()
