"""Makes a book from games. Only a tally for each position and move is kept, never the games."""

import itertools
from collections import Counter
from dataclasses import dataclass, field

import chess
import chess.pgn
import chess.polyglot

from lancehead.probes.book.polyglot import encode_move

# A move that only ever lost still gets weight 1, since 0 would bar it. The points are large enough to outweigh that.
WIN, DRAW = 20, 10
_POINTS = {"1-0": {chess.WHITE: WIN, chess.BLACK: 0}, "0-1": {chess.WHITE: 0, chess.BLACK: WIN}}
_DRAWN = dict.fromkeys(chess.COLORS, DRAW)  # an unknown result too, so that a list of openings makes a book


@dataclass
class BookBuilder:
    depth: int  # in plies from each game's first move
    min_games: int = 1
    min_rating: int = 0
    _games: Counter[tuple[int, int]] = field(default_factory=Counter, init=False)
    _points: Counter[tuple[int, int]] = field(default_factory=Counter, init=False)

    def add(self, game: chess.pgn.Game) -> bool:
        """Tally a game's main line, unless a player is rated too low. Return whether it was taken."""
        if min(_rating(game, "WhiteElo"), _rating(game, "BlackElo")) < self.min_rating:
            return False
        points = _POINTS.get(game.headers["Result"], _DRAWN)
        board = game.board()
        earned = {}  # by position and move, so that one repeated in a game counts once
        for move in itertools.islice(game.mainline_moves(), self.depth):
            earned[chess.polyglot.zobrist_hash(board), encode_move(board, move)] = points[board.turn]
            board.push(move)
        self._games.update(earned.keys())
        self._points.update(earned)
        return True

    def weights(self) -> dict[tuple[int, int], int]:
        """The weight of each (key, move) that was played often enough."""
        return {pair: max(1, self._points[pair]) for pair, games in self._games.items() if games >= self.min_games}


def _rating(game: chess.pgn.Game, tag: str) -> int:
    """A player's rating, or 0 if unknown. A question mark after it means provisional."""
    try:
        return max(0, int(game.headers.get(tag, "").strip(" ?")))
    except ValueError:
        return 0
