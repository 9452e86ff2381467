"""Times `Engine.evaluate` and `Engine.features` on python-chess boards from random games, in shuffled order."""

import argparse
import random
import time
from collections.abc import Callable, Sequence

import chess

from lancehead import Engine
from lancehead.ui.cli.arguments import whole_number
from lancehead.ui.cli.compile import load_with_progress
from lancehead.ui.cli.engine_arguments import add_option

PLIES, ROUNDS = 120, 3


def random_boards(count: int) -> list[chess.Board]:
    generator, board, boards = random.Random(0), chess.Board(), list[chess.Board]()
    while len(boards) < count:
        if board.ply() < PLIES and (moves := list(board.legal_moves)):
            board.push(generator.choice(moves))
            boards.append(board.copy(stack=False))
        else:
            board.reset()
    generator.shuffle(boards)
    return boards


def boards_a_second(method: Callable[[Sequence[chess.Board]], object], boards: Sequence[chess.Board]) -> float:
    """In CPU time, at the best of a few rounds."""
    times = []
    for _ in range(ROUNDS):
        began = time.process_time()
        method(boards)
        times.append(time.process_time() - began)
    return len(boards) / min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=whole_number(10_000, 500_000), default=50_000, help="default: %(default)s")
    add_option(parser, "--option", "the engine")
    args = parser.parse_args()
    load_with_progress()
    boards = random_boards(args.boards)
    with Engine() as engine:
        engine.configure(dict(args.option))
        for method in (engine.evaluate, engine.features):
            print(f"{method.__name__}: {boards_a_second(method, boards):,.0f} boards a second")
        matrix = engine.features(boards).matrix
        print(f"{matrix.nnz / len(boards):.0f} entries a board, in {matrix.shape[1]:,} columns")


if __name__ == "__main__":
    main()
