"""Reads PGN as people have it. A game is read whole and right, or it is reported as broken: never in part.

python-chess's own reader skips whatever it does not recognise, which can turn a damaged game into a different, legal
one. So the text is cut up here, and python-chess only judges the moves and builds the tree.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import chess
import chess.pgn

from lancehead.errors import InputError
from lancehead.files.inputs import OnBytes
from lancehead.files.text import read_lines
from lancehead.formats.fen import parse_fen
from lancehead.formats.pgn.split import split_games, tag_name
from lancehead.formats.pgn.tokens import GLYPHS, Token

MAX_VARIATION_DEPTH = 100
MAX_COMMENTS_PER_MOVE = 1000
_STANDARD_NAMES = {"", "?", "standard", "chess", "normal", "classical", "fromposition"}
_CHESS960_NAMES = {"chess960", "960", "frc", "fischerandom", "fischerrandom", "freestyle"}
_BINDING_TAGS = {name.lower(): name for name in ("FEN", "Variant", "Result")}  # they change what the moves mean
_RESULTS = {"10": "1-0", "01": "0-1", "½": "1/2-1/2", "½½": "1/2-1/2", "*": "*"}
_NOT_SAN = re.compile(r"^P|[:/()+#\s]|e\.p\.?|ep")
_MOVE_THEN_BRACE = re.compile(r"(?:[a-h][1-8]|O-O)[+#!?]*\s*\{")
# python-chess 2 holds tag values unescaped and escapes them on export; version 1 does neither.
_UNESCAPE_TAGS = '\\"' in str(chess.pgn.Game({"Event": '"'}))


@dataclass(frozen=True)
class GoodGame:
    """A game whose position passed `parse_fen`, and whose main line holds legal moves only."""

    number: int  # from 1, counting broken games too
    line: int  # where it begins
    game: chess.pgn.Game


@dataclass(frozen=True)
class BrokenGame:
    """A game that cannot be read. `str` gives the line to show to the user."""

    path: Path
    number: int
    line: int  # where the fault is
    cause: str
    text: str  # the whole game as the file has it

    def __str__(self) -> str:
        return f"{self.path}, game {self.number}, line {self.line}: {self.cause}"


def read_games(
    path: Path, on_bytes: OnBytes | None = None, encoding: str | None = None
) -> Iterator[GoodGame | BrokenGame]:
    """Yield the games of a file, streaming. Raise InputError if it is no text, or holds no game at all."""
    return parse_games(read_lines(path, on_bytes, encoding), path)


def parse_games(lines: Iterable[str], path: Path) -> Iterator[GoodGame | BrokenGame]:
    """The same for a file that is open already."""
    number = 0
    for number, tokens in enumerate(split_games(lines, str(path)), 1):
        parser = _Parser()
        try:
            game = parser.parse(tokens)
        except InputError as error:
            yield BrokenGame(path, number, parser.line, str(error), "".join(token.source for token in tokens).strip())
        else:
            yield GoodGame(number, tokens[0].line, game)
    if not number:
        raise InputError(f"{path}: there are no PGN games in this file")


class _Parser:
    """Turns one game's tokens into a tree, or raises InputError with `line` at the fault."""

    def __init__(self) -> None:
        self.line = 0
        self._builder: chess.pgn.GameBuilder[chess.pgn.Game] = chess.pgn.GameBuilder()
        self._builder.begin_game()
        self._game = self._builder.result()
        self._boards: list[chess.Board] = []  # the main line's, then one for each open variation
        self._comments = 0  # since the last move
        self._move_is_due = False  # after a move number

    def parse(self, tokens: list[Token]) -> chess.pgn.Game:
        self._read_tags([token for token in tokens if token.kind == "tag"])
        if self._game.headers["Result"] == tokens[-1].text == "0-0":  # both players forfeited; nobody castled
            tokens = tokens[:-1]
        self._game.headers["Result"] = _parse_result(self._game.headers["Result"]) or "*"
        for token in tokens:
            self.line = token.line
            self._read(token)
        if len(self._boards) > 1:
            raise InputError("a variation is not closed")
        if self._move_is_due:
            raise InputError("the game is cut off after a move number")
        return self._game

    def _read_tags(self, tags: list[Token]) -> None:
        binding: dict[str, str] = {}
        for token in tags:
            name, value = _parse_tag(token)
            if name in _BINDING_TAGS.values():
                self.line = token.line
                if binding.setdefault(name, value) != value:
                    raise InputError(f"there are two different {name} tags")
            try:
                self._game.headers[name] = value
            except ValueError:
                raise InputError(f"bad tag name {name[:40]!r}") from None
        self._boards.append(_set_up(self._game))

    def _read(self, token: Token) -> None:
        match token.kind:
            case "move" | "null":
                self._play(token)
            case "number":
                self._check_number(int(token.text.partition(".")[0]))
                self._move_is_due = True
            case "comment":
                self._add_comment(_parse_comment(token))
            case "glyph":
                self._builder.visit_nag(GLYPHS.get(token.text) or int(token.text[1:]))
            case "open":
                self._open_variation()
            case "close" if len(self._boards) > 1:
                self._boards.pop()
                self._builder.end_variation()
            case "result":
                self._finish(_parse_result(token.text) or "*")
            case "tag" | "dots" | "escape":
                pass
            case "unclosed":
                raise InputError("a comment is not closed")
            case "bad_tag":
                raise InputError(f"bad tag {token.text[:60]!r}")
            case _:
                raise InputError(f"{token.source.strip()[:40]!r} is not a move")

    def _play(self, token: Token) -> None:
        board = self._boards[-1]
        if token.kind == "null" and (len(self._boards) == 1 or board.is_check()):
            raise InputError(f"null move at move {board.fullmove_number}")
        try:
            move = chess.Move.null() if token.kind == "null" else board.parse_san(_plain_san(token.text))
        except ValueError as error:
            fault = "ambiguous" if isinstance(error, chess.AmbiguousMoveError) else "illegal"
            raise InputError(
                f"{fault} move {board.fullmove_number}{'.' if board.turn else '...'} {token.text}"
            ) from None
        self._builder.visit_move(board, move)
        board.push(move)
        self._comments, self._move_is_due = 0, False

    def _add_comment(self, comment: str) -> None:
        self._comments += 1
        if self._comments > MAX_COMMENTS_PER_MOVE:  # python-chess takes quadratic time over them
            raise InputError(f"a move has more than {MAX_COMMENTS_PER_MOVE} comments")
        self._builder.visit_comment(comment)

    def _check_number(self, number: int) -> None:
        """Lost moves can leave a game legal, but not its numbering. Set-up games are numbered too freely to tell."""
        if number != (expected := self._boards[-1].fullmove_number) and "FEN" not in self._game.headers:
            raise InputError(f"move number {number} stands where {expected} is due")

    def _open_variation(self) -> None:
        if not self._boards[-1].move_stack:
            raise InputError("a variation stands before the move that it replaces")
        if len(self._boards) > MAX_VARIATION_DEPTH:
            raise InputError(f"variations are nested more than {MAX_VARIATION_DEPTH} deep")
        board = self._boards[-1].copy(stack=1)
        board.pop()
        self._boards.append(board)
        self._builder.begin_variation()

    def _finish(self, result: str) -> None:
        self._move_is_due = False
        if len(self._boards) > 1 or result == "*":
            return
        if (tagged := self._game.headers["Result"]) not in ("*", result):
            raise InputError(f"the Result tag says {tagged}, but the moves end in {result}")
        self._game.headers["Result"] = result


def _parse_tag(token: Token) -> tuple[str, str]:
    name = tag_name(token)
    value = token.source[-len(token.text) :][token.text.index('"') + 1 : token.text.rindex('"')]
    if _UNESCAPE_TAGS:
        value = re.sub(r'\\([\\"])', r"\1", value)
    return _BINDING_TAGS.get(name.lower(), name), value


def _parse_comment(token: Token) -> str:
    source = token.source.strip().lstrip("\ufeff")
    if source.startswith(";"):
        return source[1:].strip()
    if _MOVE_THEN_BRACE.search(source):  # it has swallowed the moves up to the end of the next comment
        raise InputError("a comment is not closed")
    return source[1:-1].strip()


def _parse_result(text: str) -> str | None:
    return _RESULTS.get(re.sub(r"[^\d½*]", "", re.sub(r"1/2|0\.5", "½", text)))


def _plain_san(text: str) -> str:
    san = _NOT_SAN.sub("", text)
    return san.upper().replace("0", "O") if san[0] in "O0o" else san


def _set_up(game: chess.pgn.Game) -> chess.Board:
    """The first position. Tags that would make `game.board()` give another are corrected."""
    variant = re.sub(r"[\s_-]", "", game.headers.get("Variant", "").lower())
    if variant not in _STANDARD_NAMES | _CHESS960_NAMES:
        raise InputError(f"the variant {game.headers['Variant'][:40]!r} is not supported")
    if "FEN" not in game.headers and "Variant" not in game.headers:
        return chess.Board()
    fen = game.headers.get("FEN", "").strip() or chess.STARTING_FEN
    shuffled = parse_fen(fen, chess960=True).chess960_pos() not in (None, chess.Board().chess960_pos())
    board = parse_fen(fen, chess960=True if shuffled or variant in _CHESS960_NAMES else None)
    with suppress(ValueError):
        tagged = game.board()
        if (tagged.chess960, tagged.fen(), tagged.is_valid()) == (board.chess960, board.fen(), board.is_valid()):
            return board
    game.setup(board)
    return board
