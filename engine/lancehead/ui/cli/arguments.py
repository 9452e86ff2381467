"""Arguments and their types that several commands share."""

import argparse
import math
from collections.abc import Callable


def whole_number(low: int, high: int) -> Callable[[str], int]:
    """An argparse type for an integer from `low` to `high`."""

    def parse(text: str) -> int:
        try:
            if low <= (value := int(text)) <= high:
                return value
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {low} to {high}")

    return parse


def real_number(low: float, high: float) -> Callable[[str], float]:
    """An argparse type for a number from `low` to `high`."""

    def parse(text: str) -> float:
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not low <= value <= high:
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from {low:g} to {high:g}")
        return value

    return parse


def player_name(text: str) -> str:
    """An argparse type. A name without a word would match every game whose players are unknown."""
    if not text.strip(" \t,.?"):
        raise argparse.ArgumentTypeError(f"{text!r} is not a name")
    return text


def add_encoding(parser: argparse._ActionsContainer) -> None:
    """Add `--encoding`, whose value goes to `read_lines`, `read_games` or `read_epd`."""
    meaning = "the encoding of the input, such as windows-1250 (default: Unicode, or else a guess)"
    parser.add_argument("--encoding", type=_text_encoding, metavar="NAME", help=meaning)


def _text_encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise argparse.ArgumentTypeError(f"{name!r} is not an encoding, as utf-8 and windows-1250 are") from None
    return name
