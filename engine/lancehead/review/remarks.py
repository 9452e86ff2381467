"""The shapes of our remarks in PGN. Each is signed, so that a later review can take out these and nothing else."""

import re

import chess.pgn

from lancehead.coach.marks import MARKS
from lancehead.formats.pgn.comments import comments_of, set_comments

VERSION_TAG = "LanceheadReview"
_KINDS_OF_0_1 = (
    "allowed mate|missed mate|hung man|losing trade|ignored threat|fork|pin|skewer|discovered attack|trapped man|"
    "promotion|combination|missed capture|missed tactic|stalemate|repetition|ending|positional|unexplained|"
    "only move|sacrifice"
)


def _pattern(text: str) -> re.Pattern[str]:
    """Other programs wrap comments at any space."""
    return re.compile(text.replace(" ", r"\s+"))


_SENTENCE = r"(?:[^.]|\.(?=\S))+"
VERDICT = _pattern(
    rf"\s?Lancehead: (?P<mark>{'|'.join(mark.name for mark in MARKS)})(?: \((?P<symbol>[?!]+)\))?"
    rf"(?:\. (?P<claim>{_SENTENCE})\.(?!\S)|,(?=\s))(?: \S+ was better\.)?"
)
LINE_END = _pattern(
    r"Lancehead: (?P<score>[-+#\d.]+|tablebase win for (?:White|Black))"
    rf"(?:, (?:(?P<kind>{_KINDS_OF_0_1})|the line behind \S+))?"
)
_ASIDE = _pattern(rf"\s?Lancehead: (?:tablebase win for|leaves the|play might go) {_SENTENCE}\.(?!\S)")
_COMMAND = _pattern(r"\s?\[%(?:eval|lancehead) [^\[\]]*\]")


def copy_of(game: chess.pgn.Game) -> chess.pgn.Game:
    """`copy.deepcopy` would recurse once for each move."""
    return game.accept(chess.pgn.GameBuilder())


def without_our_remarks(game: chess.pgn.Game) -> chess.pgn.Game:
    """A copy without the marks, scores, sentences and lines of an earlier review."""
    game = copy_of(game)
    game.headers.pop(VERSION_TAG, None)
    for node in (game, *game.mainline()):
        comments = comments_of(node)
        symbols = [verdict["symbol"] for verdict in VERDICT.finditer(" ".join(comments))]
        node.nags -= {mark.nag for mark in MARKS if mark.symbol in symbols}
        set_comments(node, [VERDICT.sub("", _ASIDE.sub("", _COMMAND.sub("", each))).strip() for each in comments])
        node.variations[1:] = [line for line in node.variations[1:] if not is_our_line(line)]
    return game


def is_our_line(line: chess.pgn.ChildNode) -> bool:
    """A line that someone has since added to is theirs."""
    nodes = [line, *line.mainline()]
    prefaced = any(getattr(line, name, None) for name in ("starting_comment", "starting_comments", "starting_nags"))
    if prefaced or any(node.nags or len(node.variations) > 1 for node in nodes) or any(map(comments_of, nodes[:-1])):
        return False
    return bool(LINE_END.fullmatch(" ".join(comments_of(nodes[-1]))))


def own_words(node: chess.pgn.GameNode) -> str:
    """A move's comment without commands such as [%clk ...]."""
    return " ".join(re.sub(r"\[%[^\[\]]*\]", " ", " ".join(comments_of(node))).split())
