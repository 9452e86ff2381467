"""Reads PGN as people have it. A game is read whole and right, or it is reported as broken: never in part.

python-chess's own reader skips whatever it does not recognise, which can turn a damaged game into a different, legal
one. So the text is cut up here, and python-chess only judges the moves and builds the tree.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import chess
import chess.pgn

from lancehead.errors import InputError
from lancehead.files.inputs import OnBytes
from lancehead.files.text import read_lines
from lancehead.formats.pgn.parser import GameParser
from lancehead.formats.pgn.plain import PlainGame, parse_plain
from lancehead.formats.pgn.split import last_word, split_games
from lancehead.formats.pgn.tags import agreed_result, parse_result, parse_tag
from lancehead.formats.pgn.tokens import Token, cut_up

_NO_MOVES = {"PlyCount": "0"}


@dataclass(frozen=True)
class GoodGame:
    """A game whose position passed `parse_fen`, and whose main line holds legal moves only, unless asked otherwise."""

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


def parse_games(
    lines: Iterable[str],
    path: Path,
    *,
    chess960: bool = False,
    null_moves: bool = False,
    shortcut: Callable[[PlainGame], bool] | None = None,
) -> Iterator[GoodGame | BrokenGame]:
    """The same for a file that is open already.

    `chess960` reads every game as Chess960, and `null_moves` lets a main line pass. `shortcut` is offered each plain
    game before it is parsed; if it answers that it has dealt with the game, that one is not yielded.
    """
    for number, tokens in _numbered_games(lines, path, whole_games=bool(shortcut)):
        if not (shortcut and (plain := _as_plain(tokens)) and shortcut(plain)):
            yield _parse_game(list(cut_up(tokens)), path, number, chess960, null_moves)


def read_tags(
    path: Path, on_bytes: OnBytes | None = None, encoding: str | None = None
) -> Iterator[Mapping[str, str] | BrokenGame]:
    """Yield only each game's tags, which always include `Result`. This is quick, as no move is judged.

    A game without moves has a `PlyCount` of 0, unless its own tag says otherwise.
    """
    for number, tokens in _numbered_games(read_lines(path, on_bytes, encoding), path, whole_games=True):
        if plain := _as_plain(tokens):
            yield ({} if plain.has_moves else _NO_MOVES) | plain.tags | {"Result": plain.result}
        else:
            yield _parse_tags(list(cut_up(tokens)), path, number)


def _numbered_games(lines: Iterable[str], path: Path, whole_games: bool) -> Iterator[tuple[int, list[Token]]]:
    number = 0
    for number, tokens in enumerate(split_games(lines, str(path), whole_games), 1):
        yield number, tokens
    if not number:
        raise InputError(f"{path}: there are no PGN games in this file")


def _as_plain(tokens: list[Token]) -> PlainGame | None:
    return parse_plain(tokens[0].text) if len(tokens) == 1 and tokens[0].kind == "game" else None


def _parse_game(
    tokens: list[Token], path: Path, number: int, chess960: bool, null_moves: bool
) -> GoodGame | BrokenGame:
    parser = GameParser(chess960, null_moves)
    try:
        return GoodGame(number, tokens[0].line, parser.parse(tokens))
    except InputError as error:
        cause = str(error)
    if parser.failed_to_castle:  # `KQkq` with a king or rook out of place was not stale, then
        with suppress(InputError):
            return GoodGame(number, tokens[0].line, GameParser(True, null_moves).parse(tokens))
    return BrokenGame(path, number, parser.line, cause, _source(tokens))


def _parse_tags(tokens: list[Token], path: Path, number: int) -> Mapping[str, str] | BrokenGame:
    if bad := next((token for token in tokens if token.kind == "bad_tag"), None):
        return BrokenGame(path, number, bad.line, f"bad tag {bad.text[:60]!r}", _source(tokens))
    tags, last = dict(parse_tag(token) for token in tokens if token.kind == "tag"), last_word(tokens)
    ending = parse_result(last.text) if last.kind == "result" else "*"
    if not any(token.kind == "move" for token in tokens):
        tags = _NO_MOVES | tags
    try:
        return tags | {"Result": agreed_result(parse_result(tags.get("Result", "")), ending)}
    except InputError as error:
        return BrokenGame(path, number, last.line, str(error), _source(tokens))


def _source(tokens: list[Token]) -> str:
    return "".join(token.source for token in tokens).strip()
