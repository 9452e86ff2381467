"""Fills the templates. They escape every value, so that users' text stays text."""

import base64
import hashlib
import re
from pathlib import Path
from typing import Any, BinaryIO

import chess
import jinja2

from lancehead import identity
from lancehead.coach.marks import ERRORS
from lancehead.coach.scores import score_text
from lancehead.coach.wording import line_text, side_name
from lancehead.formats.counts import counted
from lancehead.formats.pgn.games import BrokenGame
from lancehead.formats.players import players, side_of, tag
from lancehead.review import summaries
from lancehead.review.profile import Profile
from lancehead.review.record import Review, ReviewedMove, performance
from lancehead.review.report import drawing

MAX_GAMES = 500  # browsers labour over a longer page
_LOADER = jinja2.PackageLoader(__package__, "templates")


def write(
    stream: BinaryIO,
    title: str,
    effort: str,
    entries: list[Review | BrokenGame],
    profile: Profile | None,
    is_complete: bool,
) -> None:
    environment = _environment()
    script = _LOADER.get_source(environment, "replay.js")[0]
    shown = entries[:MAX_GAMES]

    def viewpoint(review: Review) -> chess.Color:
        return not profile or side_of(profile.name, review.headers) != chess.BLACK

    page = environment.get_template("page.html").stream(
        title=title,
        effort=effort,
        entries=shown,
        reviews=[entry for entry in shown if isinstance(entry, Review)],
        left_out=len(entries) - len(shown),
        profile=profile,
        is_complete=is_complete,
        viewpoint=viewpoint,
        script=script,
        script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    page.dump(stream, encoding="utf-8", errors="replace")


def is_report(path: Path) -> bool:
    """Whether the file is a page that this release or an earlier one wrote."""
    with path.open("rb") as file:
        return file.readline().startswith(b"<!DOCTYPE html>") and any(b"Analysed by Lancehead" in line for line in file)


def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=_LOADER, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.globals.update(chess=chess, drawing=drawing, summaries=summaries, identity=identity, ERRORS=ERRORS)
    environment.filters.update(
        counted=counted,
        players=players,
        tag=tag,
        score=score_text,
        side=side_name,
        line=lambda line: line_text(line.board, line.moves),
        percent="{:.0%}".format,
        clock=_clock_text,
        time_control=_time_control,
        performance=performance,
        move_list=_move_list,
        replay_data=_replay_data,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment


def _clock_text(seconds: float | None) -> str:
    if seconds is None:
        return ""
    minutes, seconds = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"


def _time_control(headers: dict[str, str]) -> str:
    """As players say it: 600+5 is 10+5."""
    control = re.fullmatch(r"(\d{1,6})(?:\+(\d{1,4}))?", tag(headers, "TimeControl"))
    return f"{int(control[1]) / 60:g}+{control[2] or 0}" if control else ""


def _move_list(moves: list[ReviewedMove]) -> str:
    """One word to a move."""
    return " ".join(str(move) if move.color or move.ply == 1 else str(move).partition("...")[2] for move in moves)


def _replay_data(review: Review) -> dict[str, Any]:
    """For the script, which reads it only when the game is opened."""
    judgements = {move.ply: move.judgement for move in review.moves if move.judgement}
    return {
        "fen": review.start.fen(),
        "steps": drawing.steps(review.start, (move.move for move in review.moves)),
        "scores": [score_text(score) for score in (review.start_score, *(move.score for move in review.moves))],
        "chances": drawing.chances_curve(review),
        "clocks": ["", *(_clock_text(move.clock) for move in review.moves)],
        "comments": {move.ply: move.comment for move in review.moves if move.comment},
        "lines": {
            f"{ply}-{name}": drawing.steps(line.board, line.moves)
            for ply, judgement in judgements.items()
            for name, line in (("played", judgement.claim and judgement.played), ("better", judgement.better))
            if line
        },
    }
