"""Ends a game early: by the engines' scores, or by a tablebase."""

import os
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import chess
import chess.syzygy

from lancehead.errors import InputError
from lancehead.formats.players import side_name
from lancehead.lab.players.player import Reply
from lancehead.play.rules import Ending

RESIGN_MOVES = 3
DRAW_MOVES = 8
DRAW_FROM_MOVE = 40
_MATE_SCORE = 1_000_000
_MAX_TABLEBASE_PIECES = 7


@dataclass(frozen=True)
class Adjudication:
    resign_score: int | None = None
    """Won when both engines see the same side this many centipawns ahead, for `RESIGN_MOVES` moves each."""
    draw_score: int | None = None
    """Drawn when both see no more than this for `DRAW_MOVES` moves each, from move `DRAW_FROM_MOVE` on."""
    syzygy: str | None = None
    """Folders of tablebases, joined as in PATH."""


def adjudicate(board: chess.Board, replies: Sequence[Reply], rules: Adjudication) -> Ending | None:
    if rules.syzygy and (ending := _by_tablebase(board, open_tablebase(rules.syzygy))):
        return ending
    if rules.resign_score is not None and (scores := _recent_scores(board, replies, RESIGN_MOVES)):
        for side, lead in ((chess.WHITE, min(scores)), (chess.BLACK, -max(scores))):
            if lead >= rules.resign_score:
                return Ending(side, f"{side_name(side)} wins by adjudication", adjudicated=True)
    if rules.draw_score is not None and board.fullmove_number >= DRAW_FROM_MOVE:
        scores = _recent_scores(board, replies, DRAW_MOVES)
        if scores and max(map(abs, scores)) <= rules.draw_score:
            return Ending(None, "Draw by adjudication", adjudicated=True)
    return None


@cache
def open_tablebase(folders: str) -> chess.syzygy.Tablebase:
    tablebase = chess.syzygy.Tablebase()
    for folder in filter(None, folders.split(os.pathsep)):
        path = Path(folder).expanduser()
        if not path.is_dir() or not tablebase.add_directory(str(path), load_dtz=False):
            raise InputError(f"{folder}: there are no Syzygy tables (.rtbw) in this folder")
    return tablebase


def _by_tablebase(board: chess.Board, tablebase: chess.syzygy.Tablebase) -> Ending | None:
    if board.castling_rights or board.occupied.bit_count() > _MAX_TABLEBASE_PIECES:
        return None
    try:
        wdl = tablebase.get_wdl(board)
    except (OSError, ValueError, IndexError, struct.error) as error:
        raise InputError(f"a Syzygy table for {board.board_fen()} is damaged: {error}") from None
    if wdl is None:
        return None
    if abs(wdl) < 2:
        return Ending(None, "Draw by tablebase", adjudicated=True)
    if board.halfmove_clock:  # the tables promise a win within fifty moves only from a fresh count
        return None
    winner = board.turn == (wdl > 0)
    return Ending(winner, f"{side_name(winner)} wins by tablebase", adjudicated=True)


def _recent_scores(board: chess.Board, replies: Sequence[Reply], moves: int) -> list[int]:
    """The scores of each engine's last `moves` moves, from White's side; none unless all are there."""
    scores = []
    mover = not board.turn
    for reply in reversed(replies[-2 * moves :]):
        if reply.score is not None:
            score = reply.score.score(mate_score=_MATE_SCORE)
            scores.append(score if mover == chess.WHITE else -score)
        mover = not mover
    return scores if len(scores) == 2 * moves else []
