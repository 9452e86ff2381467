"""Options in the protocol's words. This imports little, as it is needed before `uciok`."""

import re
from collections.abc import Iterable, Iterator

from lancehead.errors import InputError
from lancehead.options import BUTTONS, EMPTY, Option

_SET_OPTION = re.compile(r"(?:.*?\s)??name\s+(.+?)(?:\s+value(?:\s+(.*))?)?", re.IGNORECASE | re.DOTALL)


def parse_option(text: str) -> tuple[str, str]:
    """The name and the value, whose inner spaces are kept, since it may be a path."""
    if not (found := _SET_OPTION.fullmatch(text[:10_000])) or len(text) > 10_000:
        raise InputError("setoption needs 'name NAME', and then may have 'value VALUE'")
    return found[1], found[2] or ""


def option_lines(options: Iterable[Option]) -> Iterator[str]:
    yield from map(_advertised, options)
    yield from (f"option name {button} type button" for button in BUTTONS)


def _advertised(option: Option) -> str:
    if isinstance(option.default, bool):
        return f"option name {option.name} type check default {str(option.default).lower()}"
    if isinstance(option.default, int):
        return f"option name {option.name} type spin default {option.default} min {option.low} max {option.high}"
    return f"option name {option.name} type string default {option.default or EMPTY}"
