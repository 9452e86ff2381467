"""Ratings and a crosstable, for people and for programs."""

import io
import math
from collections.abc import Iterable, Sequence
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from lancehead.lab.ratings.crosstable import Crosstable, HeadToHead, Score
from lancehead.lab.ratings.elo import EloEstimate
from lancehead.lab.ratings.fit import Rating

JSON_VERSION = 1
MAX_CROSSTABLE_PLAYERS = 24

Groups = Sequence[Sequence[Rating]]


def ratings_text(table: Crosstable, groups: Groups) -> str:
    parts = []
    for number, group in enumerate(groups, 1):
        title = f"Group {number}\n" if len(groups) > 1 else ""
        parts += [title + _ranking(table, group), _crosstable(table, [rating.player for rating in group])]
    if len(groups) > 1:
        parts.append("No game links these groups, so a rating in one says nothing of a rating in another.")
    if any(math.isinf(rating.estimate.margin) for group in groups for rating in group):
        parts.append(
            "An interval is open where a perfect score sets no bound. Such a score is rated with one draw added."
        )
    return "\n\n".join(parts)


def ratings_data(table: Crosstable, groups: Groups) -> dict[str, Any]:
    return {
        "version": JSON_VERSION,
        "games": table.games,
        "players": [
            {"name": table.names[rating.player], "group": number, "rank": rank}
            | estimate_data("elo", rating.estimate)
            | {"los": rounded(rating.superiority, 6), **score_data(table.totals[rating.player])}
            for number, group in enumerate(groups, 1)
            for rank, rating in enumerate(group, 1)
        ],
        "pairings": [
            {"players": [table.names[player] for player in pairing], **head_to_head_data(games)}
            for pairing, games in sorted(table.pairings.items())
        ],
    }


def head_to_head_data(games: HeadToHead) -> dict[str, Any]:
    return {**score_data(games.score), "pentanomial": games.pairs}


def score_data(score: Score) -> dict[str, Any]:
    return {"games": score.games, **score._asdict()}


def estimate_data(key: str, estimate: EloEstimate | None) -> dict[str, Any]:
    parts = {"": "elo", "_margin": "margin", "_low": "low", "_high": "high"}
    return {key + suffix: estimate and rounded(getattr(estimate, part)) for suffix, part in parts.items()}


def rounded(value: float | None, digits: int = 3) -> float | None:
    """JSON has no infinity."""
    return round(value, digits) + 0.0 if value is not None and math.isfinite(value) else None


def tabulated(headings: Sequence[str], rows: Iterable[Sequence[object]], name_column: int) -> str:
    """Never wrapped or cut. The names stand to the left of their column, and all else to the right."""
    table = Table(box=None, pad_edge=False)
    for index, heading in enumerate(headings):
        table.add_column(heading, justify="left" if index == name_column else "right")
    for row in rows:
        table.add_row(*(Text(str(cell)) for cell in row))
    Console(file=(output := io.StringIO()), width=10_000, color_system=None).print(table)
    return "\n".join(line.rstrip() for line in output.getvalue().splitlines())


def _ranking(table: Crosstable, group: Sequence[Rating]) -> str:
    rows = []
    for rank, rating in enumerate(group, 1):
        estimate, score = rating.estimate, table.totals[rating.player]
        interval = f"{estimate.low:z.0f} to {estimate.high:z.0f}" if estimate.margin else "anchor"
        chance = "" if rating.superiority is None else f"{rating.superiority:.1%}"
        results = score.games, *score, f"{score.points / score.games:.1%}"
        rows.append([rank, table.names[rating.player], f"{estimate.elo:z.0f}", interval, chance, *results])
    headings = ["#", "Player", "Elo", "95% interval", "LOS", "Games", "Wins", "Draws", "Losses", "Score"]
    return tabulated(headings, rows, name_column=1)


def _crosstable(table: Crosstable, players: Sequence[int]) -> str:
    if len(players) > MAX_CROSSTABLE_PLAYERS:
        return f"A crosstable of more than {MAX_CROSSTABLE_PLAYERS} players is too wide. --json lists every pairing."
    rows = []
    for rank, player in enumerate(players, 1):
        scores = [table.score(player, opponent) for opponent in players]
        cells = [f"{score.points:.10g}/{score.games}" if score.games else "-" for score in scores]
        rows.append([rank, table.names[player], *cells])
    return tabulated(["#", "Points/games", *map(str, range(1, len(players) + 1))], rows, name_column=1)
