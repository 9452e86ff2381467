"""The file of annotated games. It grows a game at a time, and is all that a run needs to resume."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import chess.pgn

from lancehead.errors import InputError
from lancehead.files.journal import append_and_sync
from lancehead.files.resuming import check_settings
from lancehead.formats.pgn.games import BrokenGame, GoodGame, parse_games
from lancehead.formats.pgn.torn import is_torn_game
from lancehead.review import released, stored
from lancehead.review.pgn import beginning_of, review_pgn
from lancehead.review.record import Review
from lancehead.review.remarks import VERSION_TAG

_TAGS = re.compile(rb"^(?:\xef\xbb\xbf)?\[|\Z", re.MULTILINE)
_UP_TO_A_RESULT = rb"(?:\xef\xbb\xbf)?(?>(?:\[[^\n]*+\s++)+)(?:\{[^}]*+\}|;[^\n]*+|[^\s{;]++|\s++)*?(?:%s)(?![^\s\0])"
_RESULTS = ("1-0", "0-1", "1/2-1/2", "*")


class MismatchError(InputError):
    """The file to resume was not made from these games, or not in this way."""


def entry(text: str) -> bytes:
    return f"{text}\n\n".encode(errors="replace")


class Journal:
    """Unless it resumes, what the file held goes when the first new game comes, and no sooner.

    Finished games stay as they are, with whatever a person has since written in them or between them.
    """

    def __init__(self, stream: BinaryIO, path: Path, resume: bool, settings: Mapping[str, object]) -> None:
        self._stream, self._path, self._settings = stream, path, settings
        stream.seek(0)
        self._earlier = stream.read() if resume else b""
        self._length = 0  # of what is to be kept
        self._gap = b""  # the blank line after that, if an editor has trimmed it
        self._has_met_old_review = False

    def holds(self, record: BrokenGame) -> bool:
        """Whether an earlier run has copied this game. Like `recall`, it must be asked in the input's order."""
        if not self._earlier:
            return False
        data = entry(record.text)
        copy = re.compile(rb"\s+".join(map(re.escape, data.split()))).search(self._earlier, self._length)
        if not copy or copy.start() > self._next_tags():
            self._end_earlier_run(record.number, lambda rest: data.startswith(rest.rstrip(b"\0")))
            return False
        self._length = copy.end()
        return True

    def recall(self, record: GoodGame) -> Review | None:
        """An earlier run's review of this game, if it finished it. Raises MismatchError if it did something else."""
        if not self._earlier:
            return None
        results = b"|".join(re.escape(each.encode()) for each in (*_RESULTS, record.game.headers["Result"]))
        if not (whole := re.compile(_UP_TO_A_RESULT % results).match(self._earlier, self._next_tags())):
            self._end_earlier_run(record.number, lambda rest: _is_torn_review(rest, record))
            return None
        review = self._review_in(whole[0].decode("utf-8-sig", errors="replace"), record)
        self._check_settings(review)
        self._length = whole.end()
        return review

    def add(self, text: str) -> None:
        self._append(self._gap + entry(text))

    def finish(self) -> None:
        """Call this when every game of the input is in the file. It restores a last blank line that was trimmed."""
        if self._length and self._earlier and not self._earlier[self._length :].strip():
            self._keep(len(self._earlier))
            if self._gap:
                self._append(self._gap)

    def _append(self, data: bytes) -> None:
        self._stream.truncate(self._length)
        append_and_sync(self._stream, data)
        self._length, self._gap = self._length + len(data), b""

    def _review_in(self, text: str, record: GoodGame) -> Review:
        found, *more = parse_games(text.splitlines(), self._path)
        if more or isinstance(found, BrokenGame) or _identity(found.game) != _identity(record.game):
            raise self._mismatch(record.number)
        if VERSION_TAG in found.game.headers or stored.COMMAND.search(text):
            try:
                stored.check_version(found.game)
                return stored.unpack(text, record.game, record.number)
            except InputError as error:
                raise MismatchError(f"{self._path}: cannot resume from game {record.number}, as {error}") from None
        if not (review := released.old_review(found.game, record.game, record.number)):
            raise self._mismatch(record.number)
        return review

    def _check_settings(self, review: Review) -> None:
        if review.settings or not self._has_met_old_review:
            try:
                check_settings(self._path, self._settings, review.settings, () if review.settings else self._settings)
            except InputError as error:
                raise MismatchError(str(error)) from None
        self._has_met_old_review |= not review.settings

    def _end_earlier_run(self, number: int, is_torn: Callable[[bytes], bool]) -> None:
        """A power cut may have left part of a game, which is dropped. Anything else is not ours to drop."""
        earlier = self._earlier
        after_the_gap = len(earlier) - len(earlier[self._length :].lstrip())
        ends = (end for end in (after_the_gap, self._next_tags()) if is_torn(earlier[end:]))
        end = next(ends, None)
        if end is None or (not self._length and end > after_the_gap):
            raise self._mismatch(number)
        self._keep(end)

    def _keep(self, length: int) -> None:
        kept, self._earlier, self._length = self._earlier[:length], b"", length
        self._gap = b"\n" * (2 - kept[len(kept.rstrip()) :].count(b"\n")) if kept.strip() else b""

    def _next_tags(self) -> int:
        """Where the next game's tags begin, or else the file's end."""
        tags = _TAGS.search(self._earlier, self._length)
        assert tags
        return tags.start()

    def _mismatch(self, number: int) -> MismatchError:
        return MismatchError(f"{self._path}: cannot resume, as it is no review of the same games (see game {number})")


def _is_torn_review(rest: bytes, record: GoodGame) -> bool:
    """The record comes first. Once that is whole, every byte after it is known."""
    with suppress(InputError):
        review = stored.unpack(rest.decode(errors="replace"), record.game, record.number)
        return entry(review_pgn(review)).startswith(rest.rstrip(b"\0"))
    beginnings = (beginning_of(record.game), released.old_beginning(record.game))
    return any(is_torn_game(rest, beginning.encode(errors="replace")) for beginning in beginnings)


def _identity(game: chess.pgn.Game) -> object:
    return game.headers["White"], game.headers["Black"], game.headers.get("FEN"), list(game.mainline_moves())
