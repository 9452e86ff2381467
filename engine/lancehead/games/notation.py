"""Engines' words and scores, as match runners write them."""

import chess.engine

from lancehead.errors import printable

_LOOKALIKES = str.maketrans('"\\{}', "'/()")


def plain(text: str) -> str:
    """Text that can end neither a tag nor a comment, and that every reader takes the same way."""
    return " ".join(printable(text).translate(_LOOKALIKES).split())[:200]


def format_score(score: chess.engine.Score) -> str:
    if (mate := score.mate()) is not None:
        return f"{'+' if mate > 0 else '-'}M{abs(mate)}"
    return f"{(score.score() or 0) / 100:+.2f}"
