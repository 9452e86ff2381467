"""Where generated games begin: in an opening, in Chess960, an ending or a lopsided position, or in a real game."""

import hashlib
import random
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import chess
import numpy as np

from lancehead.engine.probes.book import Book
from lancehead.learn.data.corpus import open_corpus
from lancehead.learn.data.layouts import Records

MAX_STARTS = 20_000_000
_CHESS960_SHARE, _ENDING_SHARE, _LOPSIDED_SHARE = 0.06, 0.2, 0.08
_HOME = chess.BB_RANK_1 | chess.BB_RANK_2 | chess.BB_RANK_3
_OFFICERS = (chess.KNIGHT, chess.BISHOP, chess.ROOK, chess.QUEEN)
_TRADES = (([chess.QUEEN], (0, 1, 1, 1, 1)), ([chess.ROOK], (0, 1, 1, 2)), ([chess.KNIGHT, chess.BISHOP], (2, 3, 3, 4)))


class RealGames:
    """Positions of games that were played well. Quick games seldom come to their like."""

    def __init__(self, paths: list[Path]) -> None:
        with ExitStack() as files:
            self._records = open_corpus(paths, None, files).first(MAX_STARTS)
        self._firsts = np.flatnonzero(np.diff(self._records["game"], prepend=-1, append=-1))  # and the last one's end
        self.fingerprint = hashlib.sha256(self._records.data).hexdigest()

    def draw(self, count: int, seed: list[int]) -> Records:
        """Each game is as likely as any other: a long one is mostly shuffling."""
        rng = np.random.default_rng(seed)
        games = rng.integers(len(self._firsts) - 1, size=count)
        return self._records[rng.integers(self._firsts[games], self._firsts[games + 1])]


def choose_start(rng: random.Random, opening: chess.Board | None) -> chess.Board:
    """Without an opening, one is taken from the built-in book."""
    luck = rng.random()
    if luck < _CHESS960_SHARE:
        return chess.Board.from_chess960_pos(rng.randrange(960))
    opening = opening or rng.choice(_book_positions())
    board = opening.copy(stack=False)
    if luck < _CHESS960_SHARE + _ENDING_SHARE:
        _trade_down(board, rng)
    elif luck < _CHESS960_SHARE + _ENDING_SHARE + _LOPSIDED_SHARE:
        _unbalance(board, rng)
    else:
        return board
    board.ep_square, board.castling_rights = None, board.clean_castling_rights()
    return board if board.is_valid() else opening


def _trade_down(board: chess.Board, rng: random.Random) -> None:
    """Each side loses pieces of the same worth, and its king steps out."""
    for kinds, choices in _TRADES:
        trades = rng.choice(choices)
        _remove(board, rng, kinds, trades, trades)
    pawns = rng.randint(1, 5)
    _remove(board, rng, [chess.PAWN], pawns + (rng.random() < 0.25), pawns + (rng.random() < 0.25))
    for color, home in ((chess.WHITE, _HOME), (chess.BLACK, chess.flip_vertical(_HOME))):
        king = board.remove_piece_at(chess.lsb(board.pieces_mask(chess.KING, color)))
        board.set_piece_at(rng.choice(list(chess.SquareSet(home & ~board.occupied))), king)
    board.castling_rights = chess.BB_EMPTY


def _unbalance(board: chess.Board, rng: random.Random) -> None:
    """One side loses a piece, and the other a few lesser pieces."""
    lost, color = rng.choice(_OFFICERS), rng.choice(chess.COLORS)
    _remove(board, rng, [lost], color == chess.WHITE, color == chess.BLACK)
    count = rng.randint(1, 3)
    _remove(board, rng, list(range(chess.PAWN, lost)), count * (color == chess.BLACK), count * (color == chess.WHITE))


def _remove(board: chess.Board, rng: random.Random, kinds: list[chess.PieceType], white: int, black: int) -> None:
    for color, count in ((chess.WHITE, white), (chess.BLACK, black)):
        squares = [square for kind in kinds for square in board.pieces(kind, color)]
        for square in rng.sample(squares, min(count, len(squares))):
            board.remove_piece_at(square)


@cache
def _book_positions() -> list[chess.Board]:
    book, boards, seen = Book(), [chess.Board()], set()
    for board in boards:
        for entry in book.moves(board):
            (after := board.copy(stack=False)).push(entry.move)
            if (key := after.epd()) not in seen:
                seen.add(key)
                boards.append(after)
    return boards
