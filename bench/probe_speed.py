"""Times the compiled Syzygy WDL probe against python-chess's, on the same random positions from each table.

Both are called from Python. The cost of the call into compiled code, which the search does not pay, is measured with a
probe that returns at once, and the time is shown with and without it.
"""

import argparse
import random
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import chess
import chess.syzygy

from lancehead.compiled.tablebase.probe import Tablebases, probe_mate, probe_wdl
from lancehead.engine.probes.tablebases import TablebaseSet
from lancehead.native.bridge import to_position
from lancehead.ui.cli.compile import load_with_progress

POSITIONS_PER_TABLE, ROUNDS = 200, 3


def random_board(rng: random.Random, name: str) -> chess.Board:
    white, black = name.split("v")
    pieces = [chess.Piece.from_symbol(symbol) for symbol in white + black.lower()]
    while True:
        board = chess.Board(None)
        board.set_piece_map(dict(zip(rng.sample(chess.SQUARES, len(pieces)), pieces, strict=True)))
        board.turn = rng.random() < 0.5
        if board.is_valid():
            return board


def microseconds_each(probe: Callable[[Any], int], positions: Sequence[Any]) -> float:
    """The best of a few rounds, so that the files are in memory."""
    times = []
    for _ in range(ROUNDS):
        start = time.process_time()
        for position in positions:
            probe(position)
        times.append(time.process_time() - start)
    return 1e6 * min(times) / len(positions)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a folder of Syzygy tables")
    folder = parser.parse_args().folder

    load_with_progress()
    tables, rng = TablebaseSet(), random.Random(0)
    if messages := tables.open(str(folder), patience=None):
        sys.exit(messages[0])
    names = sorted(path.stem for path in folder.glob("*.rtbw"))
    boards = [random_board(rng, name) for name in names for _ in range(POSITIONS_PER_TABLE)]
    rng.shuffle(boards)
    positions = [to_position(board) for board in boards]

    ours = partial(probe_wdl, tables.compiled)
    with chess.syzygy.open_tablebase(str(folder), max_fds=None) as theirs:
        if list(map(ours, positions)) != list(map(theirs.probe_wdl, boards)):
            sys.exit("the probes disagree")
        slow = microseconds_each(theirs.probe_wdl, boards)
    fast = microseconds_each(ours, positions)
    net = fast - microseconds_each(partial(probe_mate, Tablebases()), positions)
    print(f"{len(boards):,} positions from {len(names)} tables, in microseconds a probe")
    print(f"python-chess                 {slow:7.2f}")
    print(f"compiled, called from Python {fast:7.2f}  {slow / fast:4.0f} times faster")
    print(f"compiled, without the call   {net:7.2f}  {slow / net:4.0f} times faster")


if __name__ == "__main__":
    main()
