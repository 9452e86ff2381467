"""Writes a review into its game, and reads it back.

Every remark is signed, so that a later run can replace it and nothing else.
"""

import re
from typing import NamedTuple

import chess
import chess.pgn
from chess.engine import Cp, Mate, PovScore

from lancehead.coach.findings import UNEXPLAINED, Finding
from lancehead.coach.judgement import Judgement
from lancehead.coach.kinds import KINDS
from lancehead.coach.lines import Line
from lancehead.coach.marks import MARKS
from lancehead.coach.scores import TABLEBASE_WIN, centipawns, is_tablebase, score_text
from lancehead.formats.pgn.comments import comments_of, set_comments

_MOVE_NAGS = set(range(chess.pgn.NAG_GOOD_MOVE, chess.pgn.NAG_DUBIOUS_MOVE + 1))
_MARKS = {mark.name: mark for mark in MARKS}


def _pattern(text: str) -> re.Pattern[str]:
    """Other programs wrap comments at any space."""
    return re.compile(text.replace(" ", r"\s+"))


_EVAL = _pattern(r"\s?\[%eval [^\[\]]*\]")
_TABLEBASE = _pattern(r"\s?Lancehead: tablebase win for (?:White|Black)\.")
_CLAIM = r"\. (?P<claim>(?:[^.]|\.(?=\S))+)\.(?!\S)"
_VERDICT = _pattern(
    rf"\s?Lancehead: (?P<mark>{'|'.join(_MARKS)})(?: \((?P<symbol>[?!]+)\))?(?:{_CLAIM}|,(?=\s))(?: \S+ was better\.)?"
)
_LINE_END = _pattern(
    rf"Lancehead: (?P<score>[-+#\d.]+|tablebase win for (?:White|Black))(?:, (?P<kind>{'|'.join(KINDS)}))?"
)


class Findings(NamedTuple):
    scores: list[PovScore]  # at the start, and after each move
    judgements: dict[int, Judgement]  # by the move's index in the main line, in order


def annotate(game: chess.pgn.Game, findings: Findings) -> str:
    """Change the game, and return it as PGN."""
    game.headers.setdefault("Annotator", "Lancehead")
    for index, node in enumerate([game, *game.mainline()]):
        _remove_earlier_review(node)
        score = findings.scores[index]
        remarks = [f"[%eval {_eval_text(score)}]"]
        if is_tablebase(score.white()) and (not index or score_text(score) != score_text(findings.scores[index - 1])):
            remarks.append(f"Lancehead: {score_text(score)}.")
        if isinstance(node, chess.pgn.ChildNode) and (judgement := findings.judgements.get(index - 1)):
            remarks.append(_verdict(node, judgement))
            _add_lines(node.parent, judgement)
        set_comments(node, [" ".join(remarks), *comments_of(node)])
    return game.accept(chess.pgn.StringExporter(columns=80))


def _eval_text(score: PovScore) -> str:
    """Other programs need a number here, even for a tablebase win."""
    if is_tablebase(score.white()):
        return f"{'-' if centipawns(score.white()) < 0 else ''}{TABLEBASE_WIN / 100:.2f}"
    return score_text(score).removeprefix("+")


def _verdict(node: chess.pgn.ChildNode, judgement: Judgement) -> str:
    """A person's own mark stands. The verdict shows the symbol only if it is ours."""
    text, better = f"Lancehead: {judgement.mark.name}", judgement.better
    if not node.nags & _MOVE_NAGS:
        node.nags.add(judgement.mark.nag)
        text += f" ({judgement.mark.symbol})"
    text += f". {judgement.claim}." if judgement.claim else ","
    return f"{text} {better.board.san(better.moves[0])} was better." if better else text


def _add_lines(parent: chess.pgn.GameNode, judgement: Judgement) -> None:
    """The better line, and then the one that bears out the claim."""
    if judgement.better:
        parent.add_line(judgement.better.moves, comment=f"Lancehead: {score_text(judgement.better.pov_score)}")
    if judgement.claim:
        remark = f"Lancehead: {score_text(judgement.played.pov_score)}, {judgement.kind}"
        parent.add_line(judgement.played.moves, comment=remark)


def _remove_earlier_review(node: chess.pgn.GameNode) -> None:
    comments = comments_of(node)
    symbols = [verdict["symbol"] for verdict in _VERDICT.finditer(" ".join(comments))]
    node.nags -= {mark.nag for mark in MARKS if mark.symbol in symbols}
    set_comments(node, [_without_remarks(comment).strip() for comment in comments])
    if node.parent:
        node.parent.variations[1:] = [line for line in node.parent.variations[1:] if not _is_ours(line)]


def _without_remarks(comment: str) -> str:
    return _VERDICT.sub("", _TABLEBASE.sub("", _EVAL.sub("", comment)))


def _is_ours(line: chess.pgn.ChildNode) -> bool:
    """A line that someone has since added to is theirs."""
    nodes = [line, *line.mainline()]
    prefaced = any(getattr(line, name, None) for name in ("starting_comment", "starting_comments", "starting_nags"))
    if prefaced or any(node.nags or len(node.variations) > 1 for node in nodes) or any(map(comments_of, nodes[:-1])):
        return False
    return bool(_LINE_END.fullmatch(" ".join(comments_of(nodes[-1]))))


def own_words(node: chess.pgn.GameNode) -> str:
    """A move's comment without commands such as [%clk ...], and without our remarks."""
    return " ".join(re.sub(r"\[%[^\[\]]*\]", " ", _without_remarks(" ".join(comments_of(node)))).split())


def read_findings(game: chess.pgn.Game) -> Findings | None:
    """Undo `annotate`. None if some move has no score."""
    board, scores, judgements = game.board(), [], {}
    for index, node in enumerate(game.mainline()):
        before = board.copy(stack=False)
        board.push(node.move)
        if not (score := _score_at(node, board.turn)):
            return None
        scores.append(score)
        if verdict := _VERDICT.search(" ".join(comments_of(node))):
            judgements[index] = _read_judgement(node, before, verdict, score)
    start = _score_at(game, game.turn()) or (scores[0] if scores else PovScore(Cp(0), chess.WHITE))
    return Findings([start, *scores], judgements)


def _score_at(node: chess.pgn.GameNode, turn: chess.Color) -> PovScore | None:
    command = re.search(r"\[%eval\s+(#[+-]?\d+|[+-]?\d+\.\d+)\]", " ".join(comments_of(node)))
    return _parse_score(command[1], turn) if command else None


def _parse_score(text: str, turn: chess.Color) -> PovScore:
    if text == "#0":
        return PovScore(Mate(0), turn)
    if text.startswith("tablebase"):
        return PovScore(Cp(TABLEBASE_WIN), text.endswith("White"))
    return PovScore(Mate(int(text[1:])) if text[0] == "#" else Cp(round(100 * float(text))), chess.WHITE)


def _read_judgement(
    node: chess.pgn.ChildNode, board: chess.Board, verdict: re.Match[str], score: PovScore
) -> Judgement:
    kind, played, better = UNEXPLAINED, Line(board, [node.move], score.pov(board.turn)), None
    for variation in filter(_is_ours, node.parent.variations[1:]):
        remark = _LINE_END.fullmatch(" ".join(comments_of(variation.end())))
        assert remark
        moves = [variation.move, *variation.mainline_moves()]
        line = Line(board, moves, _parse_score(remark["score"], board.turn).pov(board.turn))
        if remark["kind"]:
            kind, played = " ".join(remark["kind"].split()), line
        else:
            better = line
    mark, claim = (" ".join((verdict[name] or "").split()) for name in ("mark", "claim"))
    claim = claim or (f"{better.quote()} was better" if better else "")
    return Judgement(_MARKS[mark], Finding((kind,), claim, played), played, better)
