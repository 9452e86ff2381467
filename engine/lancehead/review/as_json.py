"""Reviews and profiles as JSON."""

from collections import Counter
from typing import Any

import chess
from chess.engine import PovScore

from lancehead import identity
from lancehead.coach.judgement import Judgement
from lancehead.coach.lines import Line
from lancehead.coach.marks import MARKS, Mark
from lancehead.coach.scores import centipawns, is_tablebase, winning_chances
from lancehead.formats.pgn.games import BrokenGame
from lancehead.review.exercises import Exercise
from lancehead.review.openings import Opening
from lancehead.review.profile import Profile, Row
from lancehead.review.record import Review, ReviewedMove

JSON_VERSION = 1

Json = dict[str, Any]


def review_json(entries: list[Review | BrokenGame], profile: Profile | None, is_complete: bool) -> Json:
    return {
        "version": JSON_VERSION,
        "engine": identity.FULL_NAME,
        "complete": is_complete,
        "games": [game_json(entry) for entry in entries if isinstance(entry, Review)],
        "unreadable": [
            {"number": entry.number, "line": entry.line, "cause": entry.cause}
            for entry in entries
            if isinstance(entry, BrokenGame)
        ],
        "player": profile and profile_json(profile),
    }


def score_json(score: PovScore) -> Json:
    """For White."""
    white = score.white()
    chances = {"chances": round(winning_chances(white), 3)}
    if is_tablebase(white):
        return {"tablebase": "win" if centipawns(white) > 0 else "loss", **chances}
    return {"mate": white.mate(), **chances} if white.is_mate() else {"cp": white.score(), **chances}


def line_json(line: Line) -> Json:
    sans = [board.san(move) for board, move in zip(line.boards(), line.moves, strict=False)]
    return {"san": sans, "uci": [move.uci() for move in line.moves], "score": score_json(line.pov_score)}


def game_json(review: Review) -> Json:
    sides = {chess.COLOR_NAMES[color]: review.performance(color) for color in chess.COLORS}
    return {
        "number": review.number,
        "tags": dict(review.headers),
        "opening": review.opening.family,
        "variation": review.opening.variation or None,
        "book": _book(review.opening),
        "fen": review.start.fen(),
        "score": score_json(review.start_score),
        **{name: side and _figures(side.accuracy, side.average_loss, side.marks) for name, side in sides.items()},
        "moves": [_move(move) for move in review.moves],
        "puzzles": [exercise_json(exercise) for exercise in review.exercises],
    }


def judgement_json(judgement: Judgement) -> Json:
    name = chess.square_name
    return {
        "mark": judgement.mark.name,
        "symbol": judgement.mark.symbol,
        "kind": judgement.kind,
        "kinds": list(judgement.kinds),
        "sentence": judgement.sentence,
        "squares": [name(square) for square in judgement.squares],
        "arrows": [{"from": name(tail), "to": name(head), "color": color} for tail, head, color in judgement.arrows],
        "shown_after": judgement.finding.ply,
        "line": line_json(judgement.played) if judgement.claim else None,
        "better": judgement.better and line_json(judgement.better),
    }


def exercise_json(exercise: Exercise) -> Json:
    return {
        "ply": exercise.ply,
        "fen": exercise.board.fen(),
        "chess960": exercise.board.chess960,
        "task": exercise.task,
        "answer": line_json(exercise.answer),
        "good_moves": [[move.uci() for move in moves] for moves in exercise.good_moves],
        "lesson": exercise.lesson,
    }


def _book(opening: Opening) -> Json:
    left = opening.departure
    return {
        "plies": opening.book_plies,
        "left": left
        and {"ply": left.ply, "move": left.played, "book_moves": list(left.book_moves), "sentence": str(left)},
    }


def _move(move: ReviewedMove) -> Json:
    return {
        "ply": move.ply,
        "side": chess.COLOR_NAMES[move.color],
        "san": move.san,
        "uci": move.move.uci(),
        "score": score_json(move.score),
        "accuracy": round(move.grade.accuracy, 1),
        "loss": move.grade.loss,
        "phase": move.phase,
        "clock": move.clock,
        "comment": move.comment,
        "verdict": move.judgement and judgement_json(move.judgement),
    }


def _figures(accuracy: float, average_loss: float, marks: Counter[Mark]) -> Json:
    counts = {mark.name: marks[mark] for mark in MARKS}
    return {"accuracy": round(accuracy, 1), "average_loss": round(average_loss, 1), "marks": counts}


def profile_json(profile: Profile) -> Json:
    def row(row: Row) -> Json:
        return {"games": row.games, "moves": row.moves, **_figures(row.accuracy, row.average_loss, row.marks)}

    return {
        "name": profile.name,
        **row(profile.overall),
        **{result: profile.results[result] for result in ("won", "drawn", "lost")},
        **{
            f"by_{split}": [{"name": each.name, **row(each)} for each in rows] for split, rows in profile.splits.items()
        },
        "book": {"moves": profile.book_moves and round(profile.book_moves, 1), "left_first": profile.left_the_book},
        "work_on": [
            {
                "title": topic.advice.title,
                "evidence": topic.evidence,
                "advice": topic.advice.text,
                "example": {"game": topic.example.review.number, "ply": topic.example.move.ply},
            }
            for topic in profile.topics
        ],
    }
