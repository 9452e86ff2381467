"""The coach's findings and verdicts, a review, and its exercises."""

import chess

from lancehead.coach.findings import Finding
from lancehead.coach.judgement import Judgement
from lancehead.coach.marks import ERRORS, Mark
from lancehead.review.exercises import Exercise
from lancehead.review.record import Review
from lancehead.ui.web.views import View
from lancehead.ui.web.views.moves import legal_view, line_view, moves_view, position_view, score_view


def mark_look(mark: Mark) -> str:
    """The CSS class that gives a mark its colour."""
    return mark.name.split()[0]


def mark_view(mark: Mark) -> View:
    return {"name": mark.name, "symbol": mark.symbol, "nag": mark.nag, "look": mark_look(mark)}


def finding_view(finding: Finding | Judgement) -> View:
    return {
        "sentence": finding.sentence,
        "squares": [chess.square_name(square) for square in finding.squares],
        "arrows": [
            {"from": chess.square_name(tail), "to": chess.square_name(head), "color": color}
            for tail, head, color in finding.arrows
        ],
    }


def verdict_view(judgement: Judgement) -> View:
    """An error also has the better line, and the mover's winning chances with each of the two."""
    view = {**finding_view(judgement), "mark": mark_view(judgement.mark), "played": line_view(judgement.played)}
    view["is_after_move"] = judgement.finding.ply > 0  # it tells what the move allows, not what it misses
    if better := judgement.better:
        view.update(
            better=line_view(better), chances=[round(100 * line.chances) for line in (better, judgement.played)]
        )
    return view


def review_view(review: Review) -> View:
    """The scores of the start and of each move, with the verdicts; and each side's tally."""
    moves = [
        {"uci": move.move.uci(), **score_view(move.score)}
        | ({} if move.clock is None else {"clock": move.clock})
        | ({"verdict": verdict_view(move.judgement)} if move.judgement else {})
        for move in review.moves
    ]
    return {"moves": [score_view(review.start_score), *moves], "tallies": tallies_view(review)}


def tallies_view(review: Review) -> View:
    return {
        chess.COLOR_NAMES[color]: {
            "accuracy": round(performance.accuracy),
            "loss": round(performance.average_loss),
            "marks": [{"mark": mark_view(mark), "count": performance.marks[mark]} for mark in ERRORS],
        }
        for color in chess.COLORS
        if (performance := review.performance(color))
    }


def exercise_view(review: Review, exercise: Exercise) -> View:
    """For each of the solver's turns: the legal moves, and those to accept."""
    answer, boards = exercise.answer, exercise.answer.boards()
    before = {"uci": review.moves[exercise.ply - 2].move.uci()} if exercise.ply > 1 else {}
    return {
        "position": position_view(answer.board) | before,
        "task": exercise.task,
        "lesson": exercise.lesson,
        "is_mate": answer.end().is_checkmate(),
        "answer": moves_view(answer.board, answer.moves),
        "turns": [
            {"legal": legal_view(board), "good": [move.uci() for move in good]}
            for board, good in zip(boards[::2], exercise.good_moves, strict=False)
        ],
    }
