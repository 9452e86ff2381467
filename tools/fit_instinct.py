"""Fits the weights by which the sparring levels notice moves to people's games, and writes them for the engine.

The model is a conditional logit: a move's odds are e to the sum of its traits' weights. It needs SciPy.
"""

import argparse
import json
import sys
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count, islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from lancehead.engine.search.sparring.instinct import WEIGHTS_FILE
from lancehead.engine.search.sparring.traits import Glance
from lancehead.errors import InputError, describe
from lancehead.files.atomic import write_atomically
from lancehead.files.progress import progress_bar, show_on
from lancehead.lab.people import Choice, choices_in
from lancehead.ui.progress import StderrDisplay

Array = NDArray[np.float64]
PRIOR = 3.0  # the weight decay: it keeps a trait that is seldom seen near 0
NEGLIGIBLE = 0.03


class Examples:
    """A row of traits for every legal move of every position."""

    def __init__(self, choices: Iterable[Choice]) -> None:
        self.columns: dict[str, int] = defaultdict(count().__next__)
        cells, row_ends, sizes, played = array("i"), array("i", [0]), [], []
        for board, choice in choices:
            glance, moves = Glance(board), list(board.legal_moves)
            played.append(len(row_ends) - 1 + moves.index(choice))
            sizes.append(len(moves))
            for move in moves:
                cells.extend(self.columns[trait] for trait in glance.traits(move))
                row_ends.append(len(cells))
        self._rows = csr_matrix((np.ones(len(cells)), cells, row_ends))
        self._sizes, self._played = np.array(sizes), np.array(played)
        self._starts = np.cumsum(self._sizes) - self._sizes

    def chances(self, weights: Array) -> Array:
        """Of each move, in its position."""
        odds = np.exp(self._rows @ weights)
        return np.asarray(odds / np.repeat(np.add.reduceat(odds, self._starts), self._sizes))

    def loss(self, weights: Array) -> tuple[float, Array]:
        """The negative log posterior, and its gradient."""
        errors = self.chances(weights)
        loss = -np.log(errors[self._played]).sum() + PRIOR / 2 * weights @ weights
        errors[self._played] -= 1
        return float(loss), self._rows.T @ errors + PRIOR * weights

    def share_guessed(self, weights: Array) -> float:
        """How often the move that was played is the most appealing."""
        chances = self.chances(weights)
        return float(np.mean(chances[self._played] == np.maximum.reduceat(chances, self._starts)))


def fit(examples: Examples) -> Array:
    start = np.zeros(len(examples.columns))
    return np.asarray(minimize(examples.loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 150}).x)


def counted(choices: Iterable[Choice], most: int) -> Iterator[Choice]:
    with progress_bar(most, "position") as bar:
        for choice in islice(choices, most):
            yield choice
            bar.update(1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("games", type=Path, help="PGN with WhiteElo and BlackElo")
    parser.add_argument("--ratings", type=int, nargs=2, default=(1200, 1800), metavar="ELO", help="whose moves count")
    parser.add_argument("--positions", type=int, default=60_000, help="the most to take")
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE, help="is replaced")
    args = parser.parse_args()
    show_on(StderrDisplay())
    try:
        examples = Examples(counted(choices_in(args.games, *args.ratings), args.positions))
    except (InputError, OSError) as error:
        sys.exit(describe(error))
    weights = fit(examples)
    named = {trait: round(weights[column], 2) for trait, column in sorted(examples.columns.items())}
    kept = {trait: weight for trait, weight in named.items() if abs(weight) >= NEGLIGIBLE}
    write_atomically(args.output, json.dumps(kept, indent=0) + "\n")
    print(f"{len(kept):,} traits. The most appealing move was played in {examples.share_guessed(weights):.1%}.")


if __name__ == "__main__":
    main()
