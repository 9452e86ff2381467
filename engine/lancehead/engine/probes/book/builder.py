"""Makes a book from games. Only a tally for each position and move is kept, never the games."""

import itertools
from collections import Counter
from collections.abc import Mapping
from typing import Any

import chess
import chess.pgn
import chess.polyglot

from lancehead.compiled.board.pieces import BLACK, WHITE
from lancehead.compiled.book.replay import Choice, Replay, replay_game
from lancehead.compiled.memory import size_of
from lancehead.engine.probes.book.polyglot import encode_move
from lancehead.engine.probes.book.tally import Tally
from lancehead.formats.pgn.plain import PlainGame
from lancehead.native.bridge import to_position

# A move that only ever lost still gets weight 1, since 0 would bar it. The points are large enough to outweigh that.
WIN, DRAW = 20, 10
_POINTS = {"1-0": (WIN, 0), "0-1": (0, WIN)}  # White's and Black's
_DRAWN = (DRAW, DRAW)  # an unknown result too, so that a list of openings makes a book


class BookBuilder:
    """Tallies the first `depth` plies of each game's main line. The machine code must be loaded."""

    def __init__(self, depth: int, min_rating: int = 0) -> None:
        self.tally = Tally()
        self.games = Counter[str](used=0)  # by what became of them
        self._min_rating = min_rating
        self._replay = Replay()
        self._replay.start, self._replay.depth = to_position(chess.Board()), depth
        choices: Any = self._replay.choices
        self._choices = memoryview(choices).cast("B")

    def add(self, game: chess.pgn.Game) -> None:
        """Take any game, up to its first null move."""
        if not self._admit(game.headers):
            return
        white_points, black_points = _POINTS.get(game.headers["Result"], _DRAWN)
        board = game.board()
        earned = {}  # by position and move, so that one repeated in a game counts once
        for move in itertools.takewhile(bool, itertools.islice(game.mainline_moves(), self._replay.depth)):
            pair = chess.polyglot.zobrist_hash(board), encode_move(board, move)
            earned[pair] = white_points if board.turn else black_points
            board.push(move)
        for (key, code), points in earned.items():
            self.tally.add(key, code, points)

    def add_plain(self, game: PlainGame) -> bool:
        """Do the same far faster. False if the game is faulty: the full reader will say how."""
        replay = self._replay
        replay.points[WHITE], replay.points[BLACK] = _POINTS.get(game.result, _DRAWN)
        text: Any = game.moves.encode(errors="replace")
        if not replay_game(replay, text, len(text)):
            return False
        if self._admit(game.tags):
            self.tally.add_packed(self._choices[: replay.count * size_of(Choice)])
        return True

    def _admit(self, tags: Mapping[str, str]) -> bool:
        is_used = not self._min_rating or min(_rating(tags, "WhiteElo"), _rating(tags, "BlackElo")) >= self._min_rating
        self.games["used" if is_used else "below --min-rating"] += 1
        return is_used


def _rating(tags: Mapping[str, str], name: str) -> int:
    """A player's rating, or 0 if unknown. A question mark after it means provisional."""
    try:
        return max(0, int(tags.get(name, "").strip(" ?")))
    except ValueError:
        return 0
