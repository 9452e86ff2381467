"""Fills the templates from the reviews. They escape every value, so that users' text stays text."""

import base64
import hashlib
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import BinaryIO

import chess
import jinja2

from lancehead import identity
from lancehead.coach.marks import ERRORS
from lancehead.coach.scores import score_text
from lancehead.coach.wording import line_text
from lancehead.formats.counts import counted
from lancehead.formats.pgn.games import BrokenGame
from lancehead.formats.players import players, side_name, side_of, tag
from lancehead.review import summaries
from lancehead.review.exercises import Exercise
from lancehead.review.profile import Profile
from lancehead.review.record import Review
from lancehead.ui.web import pictures
from lancehead.ui.web.report import inlining
from lancehead.ui.web.views import View
from lancehead.ui.web.views.coaching import exercise_view, mark_look, review_view
from lancehead.ui.web.views.trees import tree_view

MAX_GAMES = 500  # browsers labour over a longer page


def write(
    stream: BinaryIO,
    title: str,
    effort: str,
    entries: Sequence[Review | BrokenGame],
    profile: Profile | None,
    is_complete: bool,
) -> None:
    script, shown = inlining.script("report/main.js"), entries[:MAX_GAMES]
    numbers = {entry.number for entry in shown}

    def game_data(review: Review) -> View:
        is_black = profile and side_of(profile.name, review.headers) == chess.BLACK
        return {"tree": tree_view(review.game), "review": review_view(review), "side": "black" if is_black else "white"}

    page = (
        _environment()
        .get_template("page.html")
        .stream(
            title=title,
            effort=effort,
            entries=shown,
            reviews=[entry for entry in shown if isinstance(entry, Review)],
            left_out=len(entries) - len(shown),
            profile=profile,
            is_complete=is_complete,
            link=lambda number, ply: f"#game-{number}-{ply}" if number in numbers else None,
            game_data=game_data,
            style=inlining.style("base", "board", "table", "summary", "report"),
            script=script,
            script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )
    )
    page.dump(stream, encoding="utf-8", errors="replace")


def summary(profile: Profile, link: Callable[[int, int], str]) -> str:
    """The HTML of a player's summary. `link` gives the address of a move, from its game's number and its ply."""
    return _environment().get_template("summary.html").render(profile=profile, link=link)


def is_report(path: Path) -> bool:
    """Whether the file is a page that this release or an earlier one wrote."""
    with path.open("rb") as file:
        return file.readline().startswith(b"<!DOCTYPE html>") and any(b"Analysed by Lancehead" in line for line in file)


def time_control_text(headers: Mapping[str, str]) -> str:
    """As players say it: 600+5 is "10+5", and 20+0 is "20 seconds"."""
    if not (control := re.fullmatch(r"(\d{1,6})(?:\+(\d{1,4}))?", tag(headers, "TimeControl"))):
        return ""
    seconds, increment = int(control[1]), int(control[2] or 0)
    if seconds % 60 == 0:
        return f"{seconds // 60}+{increment}"
    return counted(seconds, "second") + (f" + {increment} a move" if increment else "")


@cache
def _environment() -> jinja2.Environment:
    loader = jinja2.PackageLoader(__package__, "templates")
    environment = jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.globals.update(
        chess=chess, summaries=summaries, identity=identity, ERRORS=ERRORS, puzzle_data=_puzzle_data
    )
    environment.filters.update(
        counted=counted,
        players=players,
        tag=tag,
        score=score_text,
        side=side_name,
        look=mark_look,
        piece_class=pictures.piece_class,
        line=lambda line: line_text(line.board, line.moves),
        percent="{:.0%}".format,
        time_control=time_control_text,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment


def _puzzle_data(review: Review, exercise: Exercise) -> View:
    """A wrong move is not shown here, so it needs no FEN."""
    view = exercise_view(review, exercise)
    for turn in view["turns"]:
        for move in turn["legal"]:
            if move["uci"] not in turn["good"]:
                del move["fen"]
    return view
