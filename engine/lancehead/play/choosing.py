"""Decides which game to play: a new one, or the one that a file holds."""

from typing import NamedTuple

import chess

from lancehead.errors import InputError
from lancehead.play.clock import TimeControl
from lancehead.play.game import VERSION_TAG, Game, start_position
from lancehead.play.game_file import GameFile


class Wishes(NamedTuple):
    """What was asked for. None leaves it to the saved game, or to the default."""

    person: chess.Color | None = None
    elo: int | None = None
    control: TimeControl | None = None
    fen: str | None = None
    chess960: bool = False
    number: int | None = None  # of a Chess960 position
    is_new: bool = False

    def start(self) -> chess.Board:
        return start_position(self.fen, self.chess960, self.number)


def choose_game(file: GameFile, wishes: Wishes) -> Game:
    saved = None if wishes.is_new else file.unfinished
    if saved and VERSION_TAG in saved.headers:
        try:
            game = Game(saved)
        except InputError as error:
            raise InputError(f"{file.path}: {error}") from None
    else:  # another program's game stays as it is, and a copy goes on
        board = saved.end().board() if saved else wishes.start()
        game = Game.begin(board, board.turn if wishes.person is None else wishes.person, wishes.control)
    if saved and (difference := _difference(game, wishes)):
        raise InputError(f"{file.path} holds an unfinished game with another {difference}; add --new to begin afresh")
    if wishes.elo:
        game.set_elo(wishes.elo)
    file.reserve(game)
    return game


def _difference(game: Game, wishes: Wishes) -> str | None:
    """The command that began a game also resumes it, but no wish is silently dropped."""
    names_a_start = wishes.fen is not None or wishes.number is not None
    if (names_a_start and wishes.start().epd() != game.pgn.board().epd()) or (
        wishes.chess960 and not game.board.chess960
    ):
        return "starting position"
    if wishes.person not in (None, game.person):
        return "colour for you"
    return "time control" if wishes.control not in (None, game.control) else None
