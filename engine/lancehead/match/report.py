"""A match's result, for people and for programs."""

import math
from typing import Any

from lancehead.match.statistics import LLR_BOUND, Sprt, estimate_elo
from lancehead.match.tally import Tally
from lancehead.players.player import Fault

JSON_VERSION = 1
_FAULT_LABELS = {
    Fault.TIME_LOSS: "time losses",
    Fault.CRASH: "crashes",
    Fault.HANG: "hangs",
    Fault.ILLEGAL_MOVE: "illegal moves",
}


def running_score(tally: Tally, sprt: Sprt | None) -> str:
    parts = ["+{} ={} -{}".format(*tally.wins_draws_losses)]
    if (estimate := estimate_elo(tally.pairs)) and math.isfinite(estimate.margin):
        parts.append(f"Elo {estimate.elo:+.0f} +/- {estimate.margin:.0f}")
    if sprt:
        parts.append(f"LLR {sprt.llr(tally.pairs):+.2f}")
    return ", ".join(parts)


def summary_text(tally: Tally, sprt: Sprt | None) -> str:
    wins, draws, losses = tally.wins_draws_losses
    share = (wins + draws / 2) / max(tally.games, 1)
    lines = [
        " vs ".join(tally.names),
        f"Games  {tally.games}: wins {wins}, draws {draws}, losses {losses} ({share:.1%})",
        f"Pairs  {tally.pairs} with 0, 0.5, 1, 1.5 and 2 points",
        f"Elo    {_elo_text(tally)}",
    ]
    if sprt:
        verdict = sprt.verdict(tally.pairs)
        lines.append(
            f"SPRT   [{sprt.elo0:g}, {sprt.elo1:g}]: LLR {sprt.llr(tally.pairs):+.2f} of +/-{LLR_BOUND:.2f}, "
            + (f"{verdict} accepted" if verdict else "no verdict")
        )
    for name, faults in zip(tally.names, tally.faults, strict=True):
        lines.append(f"{name}: " + ", ".join(f"{label} {faults[fault]}" for fault, label in _FAULT_LABELS.items()))
    return "\n".join(lines)


def summary_data(tally: Tally, sprt: Sprt | None) -> dict[str, Any]:
    wins, draws, losses = tally.wins_draws_losses
    estimate = estimate_elo(tally.pairs)
    return {
        "version": JSON_VERSION,
        "engines": [
            {"name": name} | {label.replace(" ", "_"): faults[fault] for fault, label in _FAULT_LABELS.items()}
            for name, faults in zip(tally.names, tally.faults, strict=True)
        ],
        "games": tally.games,
        "wins": wins,
        "draws": draws,
        "losses": losses,
        "pentanomial": tally.pairs,
        "elo": estimate and _finite(estimate.elo),
        "elo_margin": estimate and _finite(estimate.margin),
        "elo_low": estimate and _finite(estimate.low),
        "elo_high": estimate and _finite(estimate.high),
        "sprt": sprt
        and {
            "elo0": sprt.elo0,
            "elo1": sprt.elo1,
            "llr": _finite(sprt.llr(tally.pairs)),
            "llr_bound": _finite(LLR_BOUND),
            "verdict": sprt.verdict(tally.pairs),
        },
    }


def _elo_text(tally: Tally) -> str:
    if not (estimate := estimate_elo(tally.pairs)):
        return "unknown: no pair of games is complete"
    if math.isinf(estimate.low) and math.isinf(estimate.high):
        return f"{estimate.elo:+.1f} (no interval yet: the pairs are too few or all alike)"
    margin = f" +/- {estimate.margin:.1f}" if math.isfinite(estimate.margin) else ""
    return f"{estimate.elo:+.1f}{margin} (95%: {estimate.low:+.1f} to {estimate.high:+.1f})"


def _finite(value: float) -> float | None:
    """JSON has no infinity."""
    return round(value, 3) if math.isfinite(value) else None
