"""A review as JSON, and a player's profile as text."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import chess
from chess.engine import PovScore

from lancehead import identity
from lancehead.coach.lines import Line
from lancehead.coach.marks import ERRORS, MARKS, Mark
from lancehead.coach.scores import centipawns, is_tablebase, winning_chances
from lancehead.errors import printable
from lancehead.formats.counts import counted
from lancehead.formats.pgn.games import BrokenGame
from lancehead.review.profile import Profile, Row
from lancehead.review.review import Review, ReviewedMove, performance

JSON_VERSION = 1
SPLIT_TITLES = {"phase": "Phase", "opening": "Opening", "kind": "Kind of error", "clock": "Time on the clock"}
OPENINGS_SHOWN = 10

Json = dict[str, Any]


def review_json(entries: list[Review | BrokenGame], profile: Profile | None, is_complete: bool) -> Json:
    return {
        "version": JSON_VERSION,
        "engine": identity.FULL_NAME,
        "complete": is_complete,
        "games": [_game(entry) for entry in entries if isinstance(entry, Review)],
        "unreadable": [
            {"number": entry.number, "line": entry.line, "cause": entry.cause}
            for entry in entries
            if isinstance(entry, BrokenGame)
        ],
        "player": profile and _profile(profile),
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


def _game(review: Review) -> Json:
    sides = {chess.COLOR_NAMES[color]: performance(review.moves_by(color)) for color in chess.COLORS}
    return {
        "number": review.number,
        "tags": review.headers,
        "opening": review.opening,
        "fen": review.start.fen(),
        "score": score_json(review.start_score),
        **{name: side and _figures(side.accuracy, side.average_loss, side.marks) for name, side in sides.items()},
        "moves": [_move(move) for move in review.moves],
        "puzzles": [
            {"ply": each.ply, "fen": each.answer.board.fen(), "task": each.task, "answer": line_json(each.answer)}
            for each in review.puzzles
        ],
    }


def _move(move: ReviewedMove) -> Json:
    judgement = move.judgement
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
        "verdict": judgement
        and {
            "mark": judgement.mark.name,
            "symbol": judgement.mark.symbol,
            "kind": judgement.kind,
            "sentence": judgement.sentence,
            "line": line_json(judgement.played) if judgement.claim else None,
            "better": judgement.better and line_json(judgement.better),
        },
    }


def _figures(accuracy: float, average_loss: float, marks: Counter[Mark]) -> Json:
    counts = {mark.name: marks[mark] for mark in MARKS}
    return {"accuracy": round(accuracy, 1), "average_loss": round(average_loss, 1), "marks": counts}


def _profile(profile: Profile) -> Json:
    def row(row: Row) -> Json:
        return {"games": row.games, "moves": row.moves, **_figures(row.accuracy, row.average_loss, row.marks)}

    return {
        "name": profile.name,
        **row(profile.overall),
        **{result: profile.results[result] for result in ("won", "drawn", "lost")},
        **{
            f"by_{split}": [{"name": each.name, **row(each)} for each in rows] for split, rows in profile.splits.items()
        },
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


def record_text(profile: Profile) -> str:
    results = ", ".join(f"{profile.results[each]:,} {each}" for each in ("won", "drawn", "lost"))
    return f"{counted(profile.overall.games, 'game')} ({results})"


def profile_text(profile: Profile) -> str:
    return "\n".join(map(printable, _profile_lines(profile)))


def _profile_lines(profile: Profile) -> Iterator[str]:
    overall = profile.overall
    yield f"{profile.name}: {record_text(profile)}"
    yield f"Accuracy {overall.accuracy:.0f}%, average loss {overall.average_loss:.0f} centipawns a move"
    for split, rows in profile.splits.items():
        shown = rows[:OPENINGS_SHOWN] if split == "opening" else rows
        if rows:
            yield ""
            symbols = "".join(f"{mark.symbol:>6}" for mark in ERRORS)
            yield f"{SPLIT_TITLES[split]:40}{'games':>6}{'moves':>7}{'accuracy':>10}{'loss':>6}{symbols}"
        for row in shown:
            counts = "".join(f"{row.marks[mark]:>6}" for mark in ERRORS)
            yield f"{row.name[:39]:40}{row.games:>6}{row.moves:>7}{row.accuracy:>9.0f}%{row.average_loss:>6.0f}{counts}"
        if len(rows) > len(shown):
            yield f"and {len(rows) - len(shown):,} more"
    if profile.topics:
        yield from ("", "To work on")
    for number, topic in enumerate(profile.topics, start=1):
        review, move, _ = topic.example
        assert move.judgement
        yield f"{number}. {topic.advice.title}. {topic.evidence}"
        yield f"   {topic.advice.text}"
        yield f"   Game {review.number}, {move} {move.judgement.sentence}"
