"""The clocks in a game's comments, as boards, sites and people write them."""

import re
from collections.abc import Mapping

import chess.pgn

from lancehead.formats.pgn.comments import comments_of

_COMMAND = re.compile(r"\[%\s*cl(?:oc)?k\s*([^\[\]]*?)\s*\]", re.IGNORECASE)
_TIME = re.compile(r"(-?)(\d{1,6}(?::\d{1,2}){0,2})([.,]\d{1,9})?", re.ASCII)
_FIRST_PERIOD = re.compile(r"(?:\d+/|\*)?(\d{1,8})(?:$|[+:])", re.ASCII)
_HOUR = 3600


def clocks_of(game: chess.pgn.Game) -> list[float | None]:
    """The seconds left after each move of the main line; None where there is no clock that can be read."""
    times = [_TIME.fullmatch(text or "") for text in _clock_texts(game)]
    # 1:30 is a minute and a half, unless the game began with about an hour and a half.
    short = [_seconds(time) for time in times if time and time[2].count(":") == 1]
    start = starting_time(game.headers) or 0
    is_hours = bool(short) and start >= _HOUR and 30 * max(short) <= start
    return [time and _seconds(time) * (60 if is_hours and time[2].count(":") == 1 else 1) for time in times]


def unreadable_clocks(game: chess.pgn.Game) -> list[str]:
    """The values of the main line's `[%clk]` commands that are no times."""
    return [text for text in _clock_texts(game) if text is not None and not _TIME.fullmatch(text)]


def starting_time(headers: Mapping[str, str]) -> int | None:
    """The seconds of the `TimeControl` tag's first period, if it has one."""
    period = _FIRST_PERIOD.match(headers.get("TimeControl", "").strip())
    return int(period[1]) if period else None


def _clock_texts(game: chess.pgn.Game) -> list[str | None]:
    commands = (_COMMAND.search(" ".join(comments_of(node))) for node in game.mainline())
    return [command and command[1] for command in commands]


def _seconds(time: re.Match[str]) -> float:
    sign, fields, fraction = time.groups("")
    whole = sum(int(field) * 60**place for place, field in enumerate(reversed(fields.split(":"))))
    return 0.0 if sign else float(f"{whole}{fraction.replace(',', '.')}")  # a fallen flag may show less than nothing
