"""Fits the WDL model of evaluation/chances.py to Lancehead's games, and prints the constants to put there.

It reads the output of `lancehead learn selfplay` and the PGN of `lancehead match`. Scores in PGN are scaled, and the
scaling is undone with the installed constants: so use games that were played with these, before changing them.
"""

import argparse
import re
import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import chess
import numpy as np
from numpy.typing import NDArray

from lancehead.engine.evaluation import chances
from lancehead.errors import InputError, describe
from lancehead.files.progress import reading_bar, show_on
from lancehead.files.text import read_lines
from lancehead.formats.fen import parse_fen
from lancehead.formats.pgn.comments import comments_of
from lancehead.formats.pgn.games import BrokenGame, read_games
from lancehead.learn.data.selfplay_game import HALFMOVE_CLOCK_LIMIT
from lancehead.ui.progress import StderrDisplay

Array = NDArray[np.float64]
WIN, DRAW, LOSS = range(3)
SCORE_LIMIT = 400  # centipawns; the few upsets beyond it would flatten the curve where it matters
LEAST_POSITIONS = 1000
BANDS = (0, 25, 50, 80, 120, 160, 220, 300)
_OUTCOMES = {"1-0": WIN, "1.0": WIN, "1/2-1/2": DRAW, "0.5": DRAW, "0-1": LOSS, "0.0": LOSS}
_SCORE = re.compile(r"([+-][0-9]+\.[0-9]+)/[0-9]+")


class Observation(NamedTuple):
    """For the side that is ahead."""

    value: float  # on the search's own scale
    share: float  # 0 in the ending, 1 in the opening
    outcome: int


def observe(board: chess.Board, white_value: int, white_outcome: int) -> Iterator[Observation]:
    if abs(chances.to_centipawns(white_value, board)) <= SCORE_LIMIT and board.halfmove_clock < HALFMOVE_CLOCK_LIMIT:
        outcome = white_outcome if white_value >= 0 else LOSS - white_outcome
        yield Observation(abs(white_value), chances.opening_share(chances.material_of(board)), outcome)


def read_positions(path: Path) -> Iterator[Observation]:
    with reading_bar(path) as bar:
        for number, line in enumerate(read_lines(path, bar.update), start=1):
            if line.strip() and not line.startswith("#"):
                try:
                    fen, score, result = line.split("|")
                    yield from observe(parse_fen(fen), int(score), _OUTCOMES[result.strip()])
                except (ValueError, KeyError, InputError):
                    raise InputError(f"{path}, line {number}: expected 'FEN | score | result'") from None


def read_match(path: Path, player: str) -> Iterator[Observation]:
    against_others = 0
    with reading_bar(path) as bar:
        for entry in read_games(path, bar.update):
            if isinstance(entry, BrokenGame):
                raise InputError(str(entry))
            tags, board = entry.game.headers, entry.game.board()
            if "EngineFault" in tags or tags["Result"] not in _OUTCOMES:
                continue
            is_ours = {chess.WHITE: player in tags["White"], chess.BLACK: player in tags["Black"]}
            against_others += is_ours[chess.WHITE] != is_ours[chess.BLACK]
            for node in entry.game.mainline():
                if is_ours[board.turn] and (score := _SCORE.match(" ".join(comments_of(node)))):
                    centipawns = float(score[1]) * (100 if board.turn == chess.WHITE else -100)
                    yield from observe(board, chances.from_centipawns(centipawns, board), _OUTCOMES[tags["Result"]])
                board.push(node.move)
    if against_others:
        print(f"{path}: {against_others} games are against other engines; unequal ones bias the fit", file=sys.stderr)


def predict(constants: Array, values: Array, shares: Array) -> Array:
    """Rows of win, draw and loss chances. The constants are the ending's curve, then the opening's."""
    midpoints, spreads = (np.outer(1 - shares, constants[:2]) + np.outer(shares, constants[2:])).T
    win, loss = ((1 + np.tanh((sign * values - midpoints) / spreads / 2)) / 2 for sign in (1, -1))
    return np.maximum(np.stack([win, 1 - win - loss, loss], axis=1), 1e-9)


def fit(values: Array, shares: Array, outcomes: Array) -> Array:
    """Maximum likelihood, by Fisher scoring. Working in logarithms keeps the constants positive."""
    seen = np.eye(3)[outcomes.astype(int)]
    logs = np.log(np.array([*chances.ENDING, *chances.OPENING], dtype=float))
    for _ in range(100):
        expected = predict(np.exp(logs), values, shares)
        slopes = np.array([predict(np.exp(logs + nudge), values, shares) - expected for nudge in 1e-6 * np.eye(4)])
        slopes = slopes.reshape(4, -1) / 1e-6
        weighted = slopes / expected.ravel()
        step = np.linalg.lstsq(weighted @ slopes.T, weighted @ seen.ravel(), rcond=None)[0]
        logs += step / max(1, 4 * np.abs(step).max())
        if np.abs(step).max() < 1e-4:
            return np.exp(logs)
    raise InputError("the fit does not settle; it needs more games, with wins and draws among them")


def calibration(constants: Array, values: Array, shares: Array, outcomes: Array) -> Iterator[str]:
    scores = 100 * values / ((1 - shares) * constants[0] + shares * constants[2])
    expected, seen = predict(constants, values, shares), np.eye(3)[outcomes.astype(int)]
    yield "| Score | Positions | Predicted win, draw, loss (%) | Seen |\n| --- | ---: | --- | --- |"
    for low, high in pairwise(BANDS):
        if (inside := (low <= scores) & (scores < high)).any():
            model, truth = (", ".join(f"{100 * x:.0f}" for x in rows[inside].mean(axis=0)) for rows in (expected, seen))
            yield f"| {low / 100:+.2f} to {high / 100:+.2f} | {inside.sum():,} | {model} | {truth} |"


def main() -> None:
    show_on(StderrDisplay())
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path, help="self-play data, or PGN if named so")
    parser.add_argument("--player", default="Lancehead", help="in PGN, use the scores of names that contain this")
    args = parser.parse_args()
    observations: list[Observation] = []
    for path in args.files:
        observations += read_match(path, args.player) if ".pgn" in path.name.lower() else read_positions(path)
    if len(observations) < LEAST_POSITIONS:
        raise InputError(f"there are {len(observations)} usable positions, and a fit needs {LEAST_POSITIONS:,}")
    columns = np.array(observations).T
    constants = fit(*columns)
    for name, (midpoint, spread) in (("ENDING", constants[:2]), ("OPENING", constants[2:])):
        print(f"{name} = Curve(midpoint={midpoint:.0f}, spread={spread:.0f})")
    print(f"\nFitted to {len(observations):,} positions. With these constants:\n")
    print(*calibration(constants, *columns), sep="\n")


if __name__ == "__main__":
    try:
        main()
    except (InputError, OSError) as error:
        sys.exit(f"fit_chances: {describe(error)}")
