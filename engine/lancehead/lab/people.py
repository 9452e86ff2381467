"""The moves that rated people chose, to fit the sparring levels to and to measure them by."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import chess
import chess.pgn

from lancehead.errors import InputError
from lancehead.formats.pgn.games import GoodGame, read_games
from lancehead.formats.players import side_name

_HURRIED = 30  # seconds on the clock


class Choice(NamedTuple):
    board: chess.Board  # with the game's moves
    move: chess.Move


def choices_in(path: Path, lowest: int, highest: int) -> Iterator[Choice]:
    """The moves of players rated so, but not those of bots, of bullet, in time trouble, or without a choice."""
    is_any = False
    for entry in read_games(path):
        if isinstance(entry, GoodGame) and "bullet" not in entry.game.headers["Event"].lower():
            sides = [side for side in chess.COLORS if _is_rated(entry.game.headers, side, lowest, highest)]
            for choice in _choices(entry.game, sides) if sides else ():
                is_any = True
                yield choice
    if not is_any:
        raise InputError(f"{path}: there are no moves by players rated from {lowest} to {highest}")


def _is_rated(tags: chess.pgn.Headers, side: chess.Color, lowest: int, highest: int) -> bool:
    elo, title = (tags.get(f"{side_name(side)}{tag}", "") for tag in ("Elo", "Title"))
    return elo.isdecimal() and lowest <= int(elo) <= highest and title != "BOT"


def _choices(game: chess.pgn.Game, sides: list[chess.Color]) -> Iterator[Choice]:
    board = game.board()
    for node in game.mainline():
        is_hurried = (clock := node.clock()) is not None and clock < _HURRIED
        if board.turn in sides and not is_hurried and board.legal_moves.count() > 1:
            yield Choice(board.copy(), node.move)
        board.push(node.move)
