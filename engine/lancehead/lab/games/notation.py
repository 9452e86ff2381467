"""Engines' words and scores, as match runners write them."""

import chess.engine

from lancehead.errors import printable

_LOOKALIKES = str.maketrans('"\\{}', "'/()")


def plain(text: str) -> str:
    """Text that can end neither a tag nor a comment, and that every reader takes the same way."""
    return " ".join(printable(text).translate(_LOOKALIKES).split())[:200]


def format_score(score: chess.engine.Score, mate_in_plies: bool = False) -> str:
    """`+0.31`, or `+M3` for a mate in three moves. In PGN, match runners count its five plies instead."""
    if (mate := score.mate()) is None:
        return f"{(score.score() or 0) / 100:+.2f}"
    length = 2 * abs(mate) - (mate > 0) if mate_in_plies else abs(mate)
    return f"{'+' if mate > 0 else '-'}M{length}"
