"""Searches fixed positions. The node count is a signature of the search and evaluation, the same on every machine."""

from collections.abc import Iterator
from pathlib import Path

from lancehead.engine.controller import Controller
from lancehead.engine.search.limits import Control, Limits
from lancehead.engine.search.reports import Effort, Listener
from lancehead.formats.epd import read_epd

POSITIONS = Path(__file__).parent.parent / "data" / "bench.epd"
DEFAULT_DEPTH = 19


def bench(controller: Controller, depth: int, control: Control) -> Iterator[str]:
    """Yield a line for each position and then, unless stopped, the totals in the form that OpenBench reads."""
    seconds, nodes = 0.0, 0
    for record in read_epd(POSITIONS):
        controller.workspace.forget()
        began = control.elapsed()
        [line, *_], effort = controller.search(record.board, Limits(depth=depth), control, Listener())
        if control.stopped:
            return
        yield f"{record.name:<32} {record.board.san(line.moves[0]):<7} {effort.nodes:>10}"
        seconds, nodes = seconds + effort.seconds - began, nodes + effort.nodes
    yield f"{nodes} nodes {Effort(seconds, nodes).nodes_per_second} nps"
