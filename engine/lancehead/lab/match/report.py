"""The result of a match or a tournament, for people and for programs."""

import math
from typing import Any

from lancehead.lab.games.notation import plain
from lancehead.lab.match.tally import Tally
from lancehead.lab.ratings.crosstable import HeadToHead
from lancehead.lab.ratings.elo import estimate_elo, estimate_normalised_elo, likelihood_of_superiority
from lancehead.lab.ratings.fit import rate
from lancehead.lab.ratings.report import (
    estimate_data,
    head_to_head_data,
    ratings_data,
    ratings_text,
    rounded,
    tabulated,
)
from lancehead.lab.ratings.sprt import LLR_BOUND, Sprt
from lancehead.play.rules import Fault

JSON_VERSION = 1
_MATCH = (0, 1)
_FAULT_LABELS = {
    Fault.TIME_LOSS: "time losses",
    Fault.CRASH: "crashes",
    Fault.HANG: "hangs",
    Fault.ILLEGAL_MOVE: "illegal moves",
}


def running_score(tally: Tally) -> str:
    """For the progress bar: the first engine's score in a match or gauntlet, and else the leader's."""
    table, schedule = tally.table, tally.schedule
    if schedule.engines > 2:
        shares = {seat: score.points / score.games for seat, score in table.totals.items()}
        seat = 0 if schedule.gauntlet else max(shares, key=shares.__getitem__)
        return f"{plain(table.names[seat])} {shares[seat]:.0%}"
    games = table.head_to_head(_MATCH)
    parts = ["+{} ={} -{}".format(*games.score)]
    if (estimate := estimate_elo(games.pairs)) and math.isfinite(estimate.margin):
        parts.append(f"Elo {estimate.elo:+.0f} +/- {estimate.margin:.0f}")
    if tally.sprt:
        parts.append(f"LLR {tally.sprt.llr(games.pairs):+.2f}")
    return ", ".join(parts)


def match_text(tally: Tally) -> str:
    games = tally.table.head_to_head(_MATCH)
    score, pairs = games.score, games.pairs
    share = score.points / score.games
    lines = [
        " vs ".join(tally.table.names[seat] for seat in _MATCH),
        f"Games  {score.games}: wins {score.wins}, draws {score.draws}, losses {score.losses} ({share:.1%})",
        f"Pairs  {pairs} with 0, 0.5, 1, 1.5 and 2 points",
        f"Elo    {_elo_text(pairs)}",
    ]
    if normalised := estimate_normalised_elo(pairs):
        lines.append(f"nElo   {normalised.elo:+.1f} +/- {normalised.margin:.1f}")
    if (superiority := likelihood_of_superiority(pairs)) is not None:
        lines.append(f"LOS    {superiority:.1%}")
    if tally.sprt:
        lines.append(f"SPRT   {_sprt_text(tally.sprt, pairs)}")
    return "\n".join([*lines, _faults_text(tally)])


def match_data(tally: Tally) -> dict[str, Any]:
    games = tally.table.head_to_head(_MATCH)
    return {"version": JSON_VERSION, "engines": _engines_data(tally), **_pairing_data(games, tally.sprt)}


def tournament_text(tally: Tally) -> str:
    table, sprt = tally.table, tally.sprt
    rows = []
    for pairing, games in sorted(table.pairings.items()):
        estimate, superiority = estimate_elo(games.pairs), likelihood_of_superiority(games.pairs)
        row = [" vs ".join(table.names[seat] for seat in pairing), *games.score]
        row += [f"{estimate.elo:+.0f}", f"{estimate.margin:.0f}", f"{superiority:.1%}"] if estimate else ["", "", ""]
        rows.append([*row, _sprt_text(sprt, games.pairs)] if sprt else row)
    headings = ["Pairing", "Wins", "Draws", "Losses", "Elo", "+/-", "LOS", *(["SPRT"] if sprt else [])]
    return "\n\n".join([ratings_text(table, rate(table)), tabulated(headings, rows, 0), _faults_text(tally)])


def tournament_data(tally: Tally) -> dict[str, Any]:
    table = tally.table
    pairings = [
        {"players": [table.names[seat] for seat in pairing], **_pairing_data(games, tally.sprt)}
        for pairing, games in sorted(table.pairings.items())
    ]
    return ratings_data(table, rate(table)) | {"pairings": pairings, "engines": _engines_data(tally)}


def _pairing_data(games: HeadToHead, sprt: Sprt | None) -> dict[str, Any]:
    pairs = games.pairs
    return {
        **head_to_head_data(games),
        **estimate_data("elo", estimate_elo(pairs)),
        **estimate_data("nelo", estimate_normalised_elo(pairs)),
        "los": rounded(likelihood_of_superiority(pairs), 6),
        "sprt": sprt
        and {
            "elo0": sprt.elo0,
            "elo1": sprt.elo1,
            "model": "normalised" if sprt.normalised else "logistic",
            "llr": rounded(sprt.llr(pairs)),
            "llr_bound": rounded(LLR_BOUND),
            "verdict": sprt.verdict(pairs),
        },
    }


def _engines_data(tally: Tally) -> list[dict[str, Any]]:
    return [
        {"name": name} | {label.replace(" ", "_"): tally.faults[seat][fault] for fault, label in _FAULT_LABELS.items()}
        for seat, name in sorted(tally.table.names.items())
    ]


def _faults_text(tally: Tally) -> str:
    return "\n".join(
        f"{name}: " + ", ".join(f"{label} {tally.faults[seat][fault]}" for fault, label in _FAULT_LABELS.items())
        for seat, name in sorted(tally.table.names.items())
    )


def _elo_text(pairs: list[int]) -> str:
    if not (estimate := estimate_elo(pairs)):
        return "unknown: no pair of games is complete"
    if math.isinf(estimate.low) and math.isinf(estimate.high):
        return f"{estimate.elo:+.1f} (no interval yet: the pairs are too few or all alike)"
    margin = f" +/- {estimate.margin:.1f}" if math.isfinite(estimate.margin) else ""
    return f"{estimate.elo:+.1f}{margin} (95%: {estimate.low:+.1f} to {estimate.high:+.1f})"


def _sprt_text(sprt: Sprt, pairs: list[int]) -> str:
    bounds = f"[{sprt.elo0:g}, {sprt.elo1:g}]{' nElo' if sprt.normalised else ''}"
    outcome = f"{verdict} accepted" if (verdict := sprt.verdict(pairs)) else "no verdict"
    return f"{bounds}: LLR {sprt.llr(pairs):+.2f} of +/-{LLR_BOUND:.2f}, {outcome}"
