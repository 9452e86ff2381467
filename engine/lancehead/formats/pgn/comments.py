"""A move's comments, which python-chess 1 keeps as one string and 2 as a list."""

import chess.pgn

_HAS_COMMENT_LISTS = hasattr(chess.pgn.Game(), "comments")


def comments_of(node: chess.pgn.GameNode) -> list[str]:
    comments = node.comments if _HAS_COMMENT_LISTS else [getattr(node, "comment", "")]
    return [comment for comment in comments if comment]


def starting_comments_of(node: chess.pgn.GameNode) -> list[str]:
    """Those that stand before the first move of a variation."""
    comments = getattr(node, "starting_comments", []) if _HAS_COMMENT_LISTS else [getattr(node, "starting_comment", "")]
    return [comment for comment in comments if comment]


def set_comments(node: chess.pgn.GameNode, comments: list[str]) -> None:
    text = " ".join(filter(None, comments))  # as one, since some readers keep only one comment for a move
    setattr(node, *(("comments", [text] if text else []) if _HAS_COMMENT_LISTS else ("comment", text)))
