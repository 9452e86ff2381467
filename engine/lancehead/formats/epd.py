"""The one reader for files of positions: test suites, perft counts and openings, written as EPD or as plain FENs."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import chess

from lancehead.errors import InputError
from lancehead.files.text import read_lines
from lancehead.formats.fen import parse_fen
from lancehead.formats.moves import parse_move

_COMMENT_MARKS = ("#", "//", "%", ";")
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|\u201c[^\u201d]*\u201d|;|[^\s;]+')
_OPCODE = re.compile(r"[A-Za-z]\w*")
_PERFT_OPCODE = re.compile(r"d([0-9]{1,3})")
_INTEGER = re.compile(r"[+-]?[0-9]{1,30}")
_ANNOTATIONS = "+#!?,"


@dataclass(frozen=True)
class EpdRecord:
    """One line. An operation is checked when it is asked for, so a file of openings may carry any."""

    path: Path
    line: int
    board: chess.Board
    operations: dict[str, list[str]]
    """The operands of each opcode, which is in lower case."""

    @property
    def name(self) -> str:
        return " ".join(self.operations.get("id", ())) or f"line {self.line}"

    def moves(self, opcode: str) -> list[chess.Move]:
        """The moves of `bm` or `am`, written in SAN or as coordinates."""
        with _blaming(self.path, self.line):
            words = [word for word in self.operations.get(opcode, ()) if not _is_mate_length(word)]
            texts = [text.rstrip(_ANNOTATIONS) for word in words for text in re.split(r"[,\s]", word)]
            return [parse_move(self.board, text) for text in texts if text not in ("", "e.p.", "ep")]

    def mate(self) -> int | None:
        """The moves to mate, from `dm 3` or `bm #3`; negative if the side to move is the one mated."""
        lengths = [word[1:] for word in self.operations.get("bm", ()) if _is_mate_length(word)]
        if "dm" not in self.operations and not lengths:
            return None
        with _blaming(self.path, self.line):
            if not (moves := _integer("the mate's length", self.operations.get("dm", lengths))):
                raise InputError("the mate's length must not be 0")
            return moves

    def perft_counts(self) -> dict[int, int]:
        """The node count at each depth, from operations such as `D1 48`, shallowest first."""
        with _blaming(self.path, self.line):
            counts = {
                int(depth[1]): _integer(opcode.upper(), operands)
                for opcode, operands in self.operations.items()
                if (depth := _PERFT_OPCODE.fullmatch(opcode))
            }
        return dict(sorted(counts.items()))


def read_epd(path: Path, chess960: bool | None = None, encoding: str | None = None) -> Iterator[EpdRecord]:
    """Yield every position of a file. `chess960` is as for `parse_fen`. A file without any position is an error."""
    for number, text in position_lines(path, read_lines(path, encoding=encoding)):
        yield parse_epd(path, number, text, chess960)


def position_lines(path: Path, lines: Iterable[str] | None = None) -> Iterator[tuple[int, str]]:
    """Yield the number and text of each line that is neither blank nor a comment. Pass `lines` if the file is open."""
    found = False
    for number, line in enumerate(read_lines(path) if lines is None else lines, start=1):
        if holds_position(text := line.strip()):
            found = True
            yield number, text
    if not found:
        raise InputError(f"{path}: there are no positions in this file")


def holds_position(stripped_line: str) -> bool:
    return bool(stripped_line) and not stripped_line.startswith(_COMMENT_MARKS)


def parse_epd(path: Path, number: int, text: str, chess960: bool | None = None) -> EpdRecord:
    with _blaming(path, number):
        tokens = _TOKEN.findall(text)
        while tokens[4:5] == ["-"]:  # some suites have a dash too many
            del tokens[4]
        length = _fen_length(tokens)
        board = parse_fen(" ".join(tokens[:length]), chess960)
        operations = _operations(tokens[length:])
        if "hmvc" in operations:
            board.halfmove_clock = max(0, _integer("hmvc", operations["hmvc"]))
        if "fmvn" in operations:
            board.fullmove_number = max(1, _integer("fmvn", operations["fmvn"]))
    return EpdRecord(path, number, board, operations)


def _fen_length(tokens: list[str]) -> int:
    """How many tokens the position takes: four fields, then the move counters if they are there."""
    for index, token in enumerate(tokens[:6]):
        if token == ";" or (index >= 4 and not _INTEGER.fullmatch(token)):
            return index
    return min(len(tokens), 6)


def _operations(tokens: list[str]) -> dict[str, list[str]]:
    operations: dict[str, list[str]] = {}
    operands: list[str] | None = None
    if tokens and _INTEGER.fullmatch(tokens[0]):  # then the numbers before it may not be the move counters
        raise InputError(f"expected an operation such as bm or id, not {tokens[0]!r}")
    for token in tokens:
        if token == ";":
            operands = None
        elif operands is not None:
            operands.append(_unquoted(token))
        elif token.startswith(_COMMENT_MARKS):
            break
        elif _OPCODE.fullmatch(token):
            operands = operations.setdefault(token.lower(), [])
        else:
            operands = []  # other programs' notes, such as a time, are skipped up to their semicolon
    return operations


def _unquoted(token: str) -> str:
    if len(token) > 1 and token[0] + token[-1] in ('""', "\u201c\u201d"):
        return re.sub(r'\\(["\\])', r"\1", token[1:-1])
    return token


def _is_mate_length(word: str) -> bool:
    return word.startswith("#") and bool(_INTEGER.fullmatch(word[1:]))


def _integer(what: str, operands: list[str]) -> int:
    if len(operands) != 1 or not _INTEGER.fullmatch(operands[0]):
        raise InputError(f"{what} must be one whole number, not {' '.join(operands)[:40]!r}")
    return int(operands[0])


@contextmanager
def _blaming(path: Path, number: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}, line {number}: {error}") from None
