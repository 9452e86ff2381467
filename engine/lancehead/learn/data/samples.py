"""Reads labelled positions from `FEN | score | result` lines or from PGN games."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import chess
import chess.pgn

from lancehead.compiled.board.make import set_up_pieces
from lancehead.compiled.board.pieces import BLACK, EMPTY, WHITE, make_piece
from lancehead.compiled.board.position import Position
from lancehead.engine.evaluation.quiet import is_quiet
from lancehead.errors import InputError
from lancehead.files.text import peek_line
from lancehead.formats.fen import parse_fen
from lancehead.formats.pgn.games import BrokenGame, parse_games
from lancehead.native.bridge import to_position

FORMAT, VERSION = "lancehead-positions", 1
HEADER = f"# {FORMAT} {VERSION}"  # optional: a file without it is version 1
OPENING_PLIES = 8  # these say little about the result of a game
_RESULTS = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}
_SIDES = {"w": WHITE, "b": BLACK}
_RIGHTS = {"-": 0, "K": chess.BB_H1, "Q": chess.BB_A1, "k": chess.BB_H8, "q": chess.BB_A8}


class Sample(NamedTuple):
    position: Position
    score: float | None  # centipawns, for White
    result: float  # for White
    starts_game: bool


def read_samples(lines: Iterable[str], path: Path, on_skip: Callable[[str], object]) -> Iterator[Sample]:
    first, lines = peek_line(lines, lambda line: line and not line.startswith(("#", "%", ";")))
    if "|" in first and not first.startswith("["):
        return _read_lines(lines, path)
    if first.partition(" ")[0].count("/") == 7:
        raise InputError(f"{path}: positions need labels, as in 'FEN | score | result'")
    return _read_pgn(lines, path, on_skip)


def _read_pgn(lines: Iterable[str], path: Path, on_skip: Callable[[str], object]) -> Iterator[Sample]:
    for entry in parse_games(lines, path):
        if isinstance(entry, BrokenGame):
            on_skip(str(entry))
        elif (result := _RESULTS.get(entry.game.headers["Result"])) is None:
            on_skip(f"{path}, game {entry.number}, line {entry.line}: it has no result")
        else:
            yield from _game_samples(entry.game, result)


def _game_samples(game: chess.pgn.Game, result: float) -> Iterator[Sample]:
    board, starts_game = game.board(), True
    for node in game.mainline():
        if board.ply() >= OPENING_PLIES and is_quiet(board, node.move):
            score = node.parent.eval()
            yield Sample(to_position(board), score.white().score() if score else None, result, starts_game)
            starts_game = False
        board.push(node.move)


def _read_lines(lines: Iterable[str], path: Path) -> Iterator[Sample]:
    """The lines do not name their game. One begins where the result changes, pieces come back or time runs back."""
    last_result, last_count, last_move = math.nan, 0, 0
    for number, line in enumerate(lines, start=1):
        try:
            if line.startswith(f"# {FORMAT}") and line.split() != HEADER.split():
                raise InputError(f"this release reads positions of version {VERSION} only")
            if not (line := line.strip()) or line.startswith("#"):
                continue
            if len(parts := line.split("|")) != 3:
                raise InputError("expected 'FEN | score | result'")
            fields = parts[0].split()
            position = _read_position_quickly(fields) or to_position(parse_fen(parts[0]))
            score, result = _parse_score(parts[1]), _parse_result(parts[2])
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
        count = 64 - bytes(position.piece_on).count(EMPTY)  # type: ignore[call-overload]
        move = int(fields[5]) if len(fields) == 6 else 0
        yield Sample(position, score, result, result != last_result or count > last_count or move < last_move)
        last_result, last_count, last_move = result, count, move


def _read_position_quickly(fields: list[str]) -> Position | None:
    """python-chess would take most of a fit's time. Anything unusual returns None, and is left to it."""
    if len(fields) != 6 or fields[1] not in _SIDES or not (fields[4] + fields[5]).isdecimal() or len(fields[5]) > 9:
        return None
    ranks = [_rank_pieces(text) for text in reversed(fields[0].split("/"))]
    if [len(rank) for rank in ranks] != [8] * 8 or not _RIGHTS.keys() >= set(fields[2]):
        return None
    position = Position()
    memoryview(position.piece_on).cast("B")[:] = b"".join(ranks)  # type: ignore[arg-type]
    position.side = _SIDES[fields[1]]
    position.castling_rooks = sum(_RIGHTS[right] for right in set(fields[2]))
    return position if set_up_pieces(position) else None


@lru_cache(maxsize=1 << 16)
def _rank_pieces(text: str) -> bytes:
    pieces = []
    for symbol in text:
        if symbol in "12345678":
            pieces += [EMPTY] * int(symbol)
        elif symbol in "PNBRQKpnbrqk":
            pieces.append(make_piece(WHITE if symbol.isupper() else BLACK, chess.PIECE_SYMBOLS.index(symbol.lower())))
        else:
            return b""
    return bytes(pieces)


def _parse_score(text: str) -> float:
    if not math.isfinite(score := _number(text)):
        raise InputError(f"the score {text.strip()[:20]!r} is not a number of centipawns")
    return score


def _parse_result(text: str) -> float:
    if not 0 <= (result := _RESULTS.get(text.strip(), _number(text))) <= 1:
        raise InputError(f"the result {text.strip()[:20]!r} is not 1.0, 0.5 or 0.0")
    return result


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan
