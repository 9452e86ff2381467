"""Opens what Lancehead 0.1 wrote. Its PGN has no record, so here alone our sentences are read back."""

import re

import chess
import chess.pgn
from chess.engine import Cp, Mate, PovScore

from lancehead.coach.findings import UNEXPLAINED, Finding
from lancehead.coach.judgement import Judgement
from lancehead.coach.lines import Line
from lancehead.coach.marks import MARKS
from lancehead.coach.scores import TABLEBASE_WIN
from lancehead.coach.wording import move_text
from lancehead.formats.pgn.comments import comments_of
from lancehead.review.record import Review, assemble
from lancehead.review.remarks import LINE_END, VERDICT, is_our_line

_MARKS = {mark.name: mark for mark in MARKS}
_EVAL = re.compile(r"\[%eval\s+(#[+-]?\d+|[+-]?\d+\.\d+)\]")
_MOVES = r"[-\w\s.+#=]+"
_PUZZLES = re.compile(
    r'(?:\[Event "Puzzle \d+"\]\n(?:\[.*\n)*?\[Annotator "Lancehead"\]\n\n'
    r"\{ (?:White|Black) to move(?: and mate in \d| and win|\. Find the one good move)\. \}"
    rf"{_MOVES}\{{ The game went \S+(?: (?:[^.{{}}]|\.(?=\S))+\.)? \}}\s\*\s*)+"
)


def old_review(annotated: chess.pgn.Game, game: chess.pgn.Game, number: int) -> Review | None:
    """The review of `game` that `annotated` holds, or None if some position there has no score."""
    boards = Line(annotated.board(), list(annotated.mainline_moves()), Cp(0)).boards()
    scores, judgements = [], {}
    for ply, node in enumerate([annotated, *annotated.mainline()]):
        comment = " ".join(comments_of(node))
        if not (command := _EVAL.search(comment)):
            return None
        scores.append(_score(command[1], boards[ply].turn))
        if isinstance(node, chess.pgn.ChildNode) and (verdict := VERDICT.search(comment)):
            judgements[ply] = _judgement(node, boards[ply - 1], verdict, scores[-1])
    return assemble(number, game, scores, judgements, settings={})


def old_beginning(game: chess.pgn.Game) -> str:
    """How the review of this game began."""
    tags = chess.pgn.Game(game.headers)
    tags.headers.setdefault("Annotator", "Lancehead")
    return tags.accept(chess.pgn.StringExporter()).partition("\n\n")[0] + "\n\n{ [%eval "


def are_old_puzzles(text: str) -> bool:
    """Whether this is a file of puzzles to which nobody has added."""
    return bool(_PUZZLES.fullmatch(text))


def _score(text: str, turn: chess.Color) -> PovScore:
    if text == "#0":
        return PovScore(Mate(0), turn)
    if text.startswith("tablebase"):
        white = PovScore(Cp(TABLEBASE_WIN), text.endswith("White"))
    else:
        white = PovScore(Mate(int(text[1:])) if text[0] == "#" else Cp(round(100 * float(text))), chess.WHITE)
    return PovScore(white.pov(turn), turn)


def _judgement(node: chess.pgn.ChildNode, board: chess.Board, verdict: re.Match[str], score: PovScore) -> Judgement:
    kind, played, better = UNEXPLAINED, Line(board, [node.move], score.pov(board.turn)), None
    for variation in filter(is_our_line, node.parent.variations[1:]):
        remark = LINE_END.fullmatch(" ".join(comments_of(variation.end())))
        assert remark
        moves = [variation.move, *variation.mainline_moves()]
        line = Line(board, moves, _score(remark["score"], board.turn).relative)
        if remark["kind"]:
            kind, played = " ".join(remark["kind"].split()), line
        else:
            better = line
    mark, claim = (" ".join((verdict[name] or "").split()) for name in ("mark", "claim"))
    claim = claim or (f"{move_text(board, better.moves[0])} was better" if better else mark)
    return Judgement(_MARKS[mark], Finding((kind,), claim, played), played, better)
