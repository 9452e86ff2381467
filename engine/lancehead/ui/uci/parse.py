"""Reads the arguments of `position`, `go` and `setoption`."""

import re
from collections.abc import Callable
from itertools import takewhile

import chess

from lancehead.engine.search.limits import Limits
from lancehead.errors import InputError
from lancehead.formats.fen import parse_fen

_NUMBERS = {"wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime", "perft"}
_KEYWORDS = _NUMBERS | {"searchmoves", "ponder", "infinite"}
_LARGEST = 10**15


class PositionReader:
    """A GUI sends the whole game before every move. This plays only the moves that are new."""

    def __init__(self) -> None:
        self._start: tuple[list[str], bool] | None = None
        self._moves: list[str] = []
        self._board = chess.Board()

    def read(self, words: list[str], chess960: bool) -> chess.Board:
        """The board is valid until the next call."""
        lowered = [word.lower() for word in words]
        split = lowered.index("moves") if "moves" in lowered else len(words)
        moves = lowered[split + 1 :]
        if self._start != (words[:split], chess960):
            self._board = _start_position(words[:split], chess960)
            self._start, self._moves = (words[:split], chess960), []
        shared = sum(takewhile(bool, map(str.__eq__, self._moves, moves)))
        while len(self._moves) > shared:
            self._board.pop()
            self._moves.pop()
        for text in moves[len(self._moves) :]:
            self._board.push(_parse_move(self._board, text, number=len(self._moves) + 1))
            self._moves.append(text)
        return self._board


def _start_position(words: list[str], chess960: bool) -> chess.Board:
    if len(words) == 1 and words[0].lower() == "startpos":
        return chess.Board(chess960=chess960)
    if words and words[0].lower() == "fen":
        return parse_fen(" ".join(words[1:]), chess960)
    raise InputError("position needs 'startpos' or 'fen FEN', and then may have 'moves'")


def _parse_move(board: chess.Board, text: str, number: int) -> chess.Move:
    """Some GUIs pass the turn with 0000 while analysing, which is fine unless in check."""
    try:
        if (move := board.parse_uci(text)) or not board.is_check():
            return move
    except ValueError:
        pass
    raise InputError(f"illegal move {text[:20]!r}, number {number} in the list, in {board.fen()}")


def parse_numbers(words: list[str], warn: Callable[[str], object]) -> dict[str, int]:
    numbers = {}
    for word, text in zip(words, [*words[1:], ""], strict=False):
        if word in _NUMBERS:
            if re.fullmatch(r"[+-]?[0-9]+(\.[0-9]*)?", text):
                numbers[word] = int(min(max(float(text), -_LARGEST), _LARGEST))
            else:
                warn(f"go {word} needs a number, not {text[:20]!r}; ignoring it")
    return numbers


def parse_go(words: list[str], board: chess.Board, warn: Callable[[str], object]) -> Limits:
    numbers = parse_numbers(words, warn)
    ours, theirs = "wb" if board.turn == chess.WHITE else "bw"
    clock = numbers.get(f"{ours}time", numbers.get(f"{theirs}time"))  # any clock is better than none

    def at_least_one(name: str) -> int | None:
        return max(numbers[name], 1) if name in numbers else None

    return Limits(
        depth=at_least_one("depth"),
        nodes=at_least_one("nodes"),
        mate=at_least_one("mate"),
        move_time=max(numbers["movetime"], 0) / 1000 if "movetime" in numbers else None,
        clock=None if clock is None else max(clock, 0) / 1000,
        increment=max(numbers.get(f"{ours}inc", 0), 0) / 1000,
        moves_to_go=max(numbers.get("movestogo", 0), 0) or None,
        infinite="infinite" in words,
        root_moves=_search_moves(words, board, warn) if "searchmoves" in words else (),
    )


def _search_moves(words: list[str], board: chess.Board, warn: Callable[[str], object]) -> list[chess.Move]:
    moves = []
    for text in takewhile(lambda word: word not in _KEYWORDS, words[words.index("searchmoves") + 1 :]):
        try:
            moves.append(board.parse_uci(text))
        except ValueError:
            warn(f"ignoring {text[:20]!r} in searchmoves, which is not a legal move")
    return [move for move in dict.fromkeys(moves) if move]
