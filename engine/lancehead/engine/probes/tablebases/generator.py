"""Makes the built-in tables."""

import ctypes
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from lancehead.compiled.memory import U8, new_array
from lancehead.compiled.tablebase.cells import DRAWN, MOST_PIECES, UNSOLVED, Ending
from lancehead.compiled.tablebase.retrograde import Problem, Solver, solve
from lancehead.engine.probes.tablebases.catalogue import Table
from lancehead.files.progress import passing_bar

_PAIRS = list(combinations_with_replacement("QRBNP", 2))
_FOUR_PIECES = [name for first, second in _PAIRS for name in (f"K{first}{second}vK", f"K{first}vK{second}")]
_IN_ORDER_OF_SOLVING = ["KQvK", "KRvK", "KPvK", *sorted(_FOUR_PIECES, key=lambda name: name.count("P"))]


def generate(tables: Sequence[Table]) -> Iterator[tuple[Table, bytes]]:
    """Solve these endings and all that they lead to, and give the cells of each. The machine code must be loaded."""
    wanted = {table.name: table for table in tables}
    needed = [whole for whole in map(Table, _IN_ORDER_OF_SOLVING) if any(map(whole.can_arise_from, wanted))]
    solver, endings = Solver(), new_array(Ending, len(needed))
    solver.solved.endings, solver.solved.count, solver.solved.most_pieces = endings, len(needed), MOST_PIECES
    with passing_bar(len(needed), "ending", "Solving") as progress:
        for index, whole in enumerate(needed):
            values = np.full(whole.size(), UNSOLVED, np.uint8)
            endings[index] = whole.ending((ctypes.c_uint8 * len(values)).from_buffer(values.data))
            solver.hopes, solver.problems = new_array(U8, len(values)), new_array(Problem, len(values))
            solve(solver, endings[index])
            progress.update()
            if table := wanted.get(whole.name):
                yield table, _part_to_keep(table, values)


def _part_to_keep(table: Table, values: NDArray[np.uint8]) -> bytes:
    values = values.reshape(2, -1)[list(table.sides)].ravel()
    is_legal = values != UNSOLVED
    if table.piece_count == 3:  # version 1 of the format
        return np.where(is_legal, values, DRAWN).tobytes()
    # Nothing reads the cell of an illegal position, and a repeat of the cell before it compresses best.
    values = values[np.maximum.accumulate(np.arange(len(values)) * is_legal)]
    return (np.packbits(values == DRAWN, bitorder="little") if table.only_draws else values).tobytes()
