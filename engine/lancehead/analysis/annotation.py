"""Writes a review into its game. Every remark is signed, so that a later run can replace it and nothing else."""

import re

import chess.pgn
from chess.engine import PovScore

from lancehead.analysis.review import SEVERITIES, Fault, Review
from lancehead.analysis.wording import score_text
from lancehead.formats.pgn.comments import comments_of, set_comments

_MOVE_NAGS = set(range(chess.pgn.NAG_GOOD_MOVE, chess.pgn.NAG_DUBIOUS_MOVE + 1))
_EVAL = re.compile(r"\s?\[%eval\s[^\[\]]*\]")
_VERDICT = re.compile(r"\s?Lancehead:\s+(?:inaccuracy|mistake|blunder)(?:\s+\((\?[?!]?)\))?,\s+\S+\s+was\s+better\.")
_LINE_END = re.compile(r"Lancehead:\s+[-+#\d.]+")


def annotate(review: Review) -> str:
    """Change the review's game, and return it as PGN."""
    game = review.game
    game.headers.setdefault("Annotator", "Lancehead")
    for index, node in enumerate(game.mainline()):
        _remove_earlier_review(node)
        remarks = [_eval_command(review.scores[index + 1])]
        if fault := review.faults.get(index):
            remarks.append(_mark(node, fault))
            _add_better_line(node.parent, fault)
        set_comments(node, [" ".join(remarks), *comments_of(node)])
    return game.accept(chess.pgn.StringExporter(columns=80))


def _eval_command(score: PovScore) -> str:
    """python-chess's `set_eval` would leave out the move that mates."""
    return f"[%eval {score_text(score).removeprefix('+')}]"


def _mark(node: chess.pgn.ChildNode, fault: Fault) -> str:
    """A person's own mark stands. The verdict shows the symbol only if it is ours."""
    symbol = ""
    if not node.nags & _MOVE_NAGS:
        node.nags.add(fault.severity.nag)
        symbol = f" ({fault.severity.symbol})"
    return f"Lancehead: {fault.severity.name}{symbol}, {fault.board.san(fault.better.moves[0])} was better."


def _add_better_line(parent: chess.pgn.GameNode, fault: Fault) -> None:
    moves = fault.better.moves
    if not any([line.move, *line.mainline_moves()][: len(moves)] == moves for line in parent.variations[1:]):
        parent.add_line(moves, comment=f"Lancehead: {score_text(fault.better.score)}")


def _remove_earlier_review(node: chess.pgn.ChildNode) -> None:
    comments = comments_of(node)
    symbols = _VERDICT.findall(" ".join(comments))
    node.nags -= {severity.nag for severity in SEVERITIES if severity.symbol in symbols}
    set_comments(node, [_VERDICT.sub("", _EVAL.sub("", comment)).strip() for comment in comments])
    node.parent.variations[1:] = [line for line in node.parent.variations[1:] if not _is_ours(line)]


def _is_ours(line: chess.pgn.ChildNode) -> bool:
    """A line that someone has since added to is theirs."""
    nodes = [line, *line.mainline()]
    prefaced = any(getattr(line, name, None) for name in ("starting_comment", "starting_comments", "starting_nags"))
    if prefaced or any(node.nags or len(node.variations) > 1 for node in nodes) or any(map(comments_of, nodes[:-1])):
        return False
    return bool(_LINE_END.fullmatch(" ".join(comments_of(nodes[-1]))))


def own_words(node: chess.pgn.GameNode) -> str:
    """A move's comment without commands such as [%clk ...], and without our verdict."""
    return " ".join(re.sub(r"\[%[^\[\]]*\]", " ", _VERDICT.sub("", " ".join(comments_of(node)))).split())
