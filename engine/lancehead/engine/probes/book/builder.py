"""Makes a book from games. Only a tally for each position and move is kept, never the games."""

import itertools
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

import chess
import chess.pgn
import chess.polyglot

from lancehead.compiled.board.pieces import BLACK, WHITE
from lancehead.compiled.book.replay import Choice, Replay, replay_game
from lancehead.compiled.memory import size_of
from lancehead.engine.probes.book.polyglot import encode_move
from lancehead.engine.probes.book.tally import Tally
from lancehead.formats.pgn.plain import PlainGame
from lancehead.formats.players import Roster, side_of
from lancehead.native.bridge import to_position

# A move that only ever lost still gets weight 1, since 0 would bar it. The points are large enough to outweigh that.
WIN, DRAW = 20, 10
_POINTS = {"1-0": (WIN, 0), "0-1": (0, WIN)}  # White's and Black's
_DRAWN = (DRAW, DRAW)  # an unknown result too, so that a list of openings makes a book
_OTHER_PLAYERS = "of other players"


class Opponent(NamedTuple):
    """The player whom a book is to prepare for."""

    name: str
    color: chess.Color | None = None  # None is either


class BookBuilder:
    """Tallies the first `depth` plies of each game's main line. The machine code must be loaded."""

    def __init__(self, depth: int, min_rating: int = 0, opponent: Opponent | None = None) -> None:
        self.tally = Tally()
        self.games = Counter[str](used=0)  # by what became of them
        self.other_players = Roster()
        self._min_rating, self._opponent = min_rating, opponent
        self._replay = Replay()
        self._replay.start, self._replay.depth = to_position(chess.Board()), depth
        choices: Any = self._replay.choices
        self._choices = memoryview(choices).cast("B")

    def add(self, game: chess.pgn.Game) -> None:
        """Take any game, up to its first null move."""
        if not self._admit(game.headers):
            return
        board, points_of = game.board(), self._points(game.headers)
        earned = {}  # by position and move, so that one repeated in a game counts once
        for move in itertools.takewhile(bool, itertools.islice(game.mainline_moves(), self._replay.depth)):
            if board.turn in points_of:
                earned[chess.polyglot.zobrist_hash(board), encode_move(board, move)] = points_of[board.turn]
            board.push(move)
        for (key, code), points in earned.items():
            self.tally.add(key, code, points)

    def add_plain(self, game: PlainGame) -> bool:
        """Do the same far faster. False if the full reader must take the game, as it does a faulty one."""
        if self._opponent:  # one player has few games, and the others' need no replay
            if self._fate(game.tags) == "used":
                return False
            self._admit(game.tags)
            return True
        replay = self._replay
        replay.points[WHITE], replay.points[BLACK] = _POINTS.get(game.result, _DRAWN)
        text: Any = game.moves.encode(errors="replace")
        if not replay_game(replay, text, len(text)):
            return False
        if self._admit(game.tags):
            self.tally.add_packed(self._choices[: replay.count * size_of(Choice)])
        return True

    def _points(self, tags: Mapping[str, str]) -> dict[chess.Color, int]:
        """What a move earns, for each side whose moves are taken."""
        points = dict(zip(chess.COLORS, _POINTS.get(tags["Result"], _DRAWN), strict=True))
        if not self._opponent or (side := side_of(self._opponent.name, tags)) is None:
            return points
        habits = {side: DRAW}  # what matters is how often they play a move, however badly it goes
        # In a book of both colours, the replies could not be told from their own moves.
        return habits if self._opponent.color is None else points | habits

    def _admit(self, tags: Mapping[str, str]) -> bool:
        self.games[fate := self._fate(tags)] += 1
        if fate == _OTHER_PLAYERS:
            self.other_players.add(tags)
        return fate == "used"

    def _fate(self, tags: Mapping[str, str]) -> str:
        if self._opponent:
            if (side := side_of(self._opponent.name, tags)) is None:
                return _OTHER_PLAYERS
            if self._opponent.color not in (None, side):
                return "with the other colour"
        is_weak = self._min_rating and min(_rating(tags, "WhiteElo"), _rating(tags, "BlackElo")) < self._min_rating
        return "below --min-rating" if is_weak else "used"


def _rating(tags: Mapping[str, str], name: str) -> int:
    """A player's rating, or 0 if unknown. A question mark after it means provisional."""
    try:
        return max(0, int(tags.get(name, "").strip(" ?")))
    except ValueError:
        return 0
