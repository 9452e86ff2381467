"""What Python costs for each move of a timed game: the process's CPU time, less that of the compiled search.

The engine plays itself through UCI, on a clock that stays at 5+0.05.
"""

import os
import threading
import time
from typing import Any

from lancehead.compiled.search.root import search_root
from lancehead.engine.search import deepening
from lancehead.native import machine_code
from lancehead.ui.uci.loop import UciLoop
from lancehead.ui.uci.output import Output

PLIES, WARM_UP_PLIES = 44, 4
OPENING = "e2e4 c7c5 g1f3 d7d6 d2d4 c5d4 f3d4 g8f6 b1c3 a7a6"
GO = "go wtime 5000 btime 5000 winc 50 binc 50"


class Stopwatch:
    """Stands in for `search_root`, and adds up the time spent in it."""

    def __init__(self) -> None:
        self.seconds = 0.0

    def __call__(self, *arguments: Any) -> int:
        began = time.thread_time()
        score = search_root(*arguments)
        self.seconds += time.thread_time() - began
        return score


def main() -> None:
    machine_code.load()
    compiled = vars(deepening)["search_root"] = Stopwatch()
    (from_gui, to_engine), (from_engine, to_gui) = os.pipe(), os.pipe()
    with os.fdopen(from_gui, "rb") as heard, os.fdopen(to_gui, "wb") as said, os.fdopen(from_engine) as answers:
        engine = threading.Thread(target=UciLoop(Output(said)).run, args=(heard,))
        engine.start()
        os.write(to_engine, b"setoption name OwnBook value false\n")
        moves, costs = OPENING, []
        for _ in range(PLIES):
            before = time.process_time() - time.thread_time() - compiled.seconds  # this thread is the GUI
            os.write(to_engine, f"position startpos moves {moves}\n{GO}\n".encode())
            moves += " " + next(line for line in answers if line.startswith("bestmove")).split()[1]
            costs.append(time.process_time() - time.thread_time() - compiled.seconds - before)
        os.close(to_engine)
        engine.join()
    timed = costs[WARM_UP_PLIES:]
    print(f"{1000 * sum(timed) / len(timed):.2f} ms a move")


if __name__ == "__main__":
    main()
