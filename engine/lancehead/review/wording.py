"""Small pieces of text that several outputs share."""

from collections.abc import Mapping


def tag(headers: Mapping[str, str], name: str) -> str:
    """Without the question marks that stand for what is not known."""
    return headers.get(name, "").replace(".??", "").strip("? ")


def players(headers: Mapping[str, str]) -> str:
    return " - ".join(tag(headers, side) or side for side in ("White", "Black"))
