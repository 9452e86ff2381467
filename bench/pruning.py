"""The pruning study: how the tree grows with depth, for four searches from the same positions."""

import argparse
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

import chess
import tree_sizes
from measures import middlegames
from tqdm import tqdm

from lancehead.engine.search.reports import Effort
from lancehead.errors import InputError, describe
from lancehead.files.atomic import replacing, write_atomically
from lancehead.formats.fen import parse_fen
from lancehead.ui.cli.compile import load_with_progress

DOCS = Path(__file__).resolve().parent.parent / "docs"
GOALS = (5, 10, 14)
Counter = Callable[[chess.Board, int], list[Effort]]
SEARCHES: dict[str, tuple[Counter, int]] = {  # each as deep as it gets in some seconds
    "Minimax": (tree_sizes.minimax, 5),
    "Alpha-beta, unordered": (tree_sizes.unordered, 4),
    "Alpha-beta, ordered": (tree_sizes.ordered, 7),
    "Full search": (tree_sizes.full, 14),
}
_TIMEABLE_NODES = 2000  # with fewer, the time is that of starting a search
_UNITS = (("years", 31_557_600), ("days", 86_400), ("h", 3600), ("min", 60), ("s", 1), ("ms", 0.001))
_RESULTS = re.compile(r"(?<=<!-- results -->\n).*(?=<!-- end of results -->)", re.DOTALL)


class Growth(NamedTuple):
    """Geometric means over the positions, from depth 1 on. A search that was not timed has no seconds."""

    name: str
    nodes: Sequence[float]
    seconds: Sequence[float] = ()

    @property
    def branching_factor(self) -> float:
        """Over the last two plies, since alpha-beta grows unevenly from odd depths to even ones."""
        return (self.nodes[-1] / self.nodes[-3]) ** 0.5

    def nodes_at(self, depth: int) -> float:
        if depth <= len(self.nodes):
            return self.nodes[depth - 1]
        return self.nodes_at(depth - 2) * self.branching_factor**2


def measure(name: str, count: Counter, depth: int, boards: Sequence[chess.Board]) -> Growth:
    by_depth = list(zip(*(count(board, depth) for board in tqdm(boards, name, leave=False, disable=None)), strict=True))
    if len(by_depth) < 3:
        raise InputError("the game is decided within two plies, so the tree does not grow")
    nodes = [geometric_mean(effort.nodes for effort in efforts) for efforts in by_depth]
    if not by_depth[0][0].seconds:
        return Growth(name, nodes)
    return Growth(name, nodes, [geometric_mean(effort.seconds for effort in efforts) for efforts in by_depth])


def time_to_reach(growth: Growth, depth: int, nodes_per_second: float) -> str:
    if depth <= len(growth.seconds):
        return duration(growth.seconds[depth - 1])
    return f"{duration(growth.nodes_at(depth) / nodes_per_second)} {'†' if depth <= len(growth.nodes) else '‡'}"


def duration(seconds: float) -> str:
    unit, size = next((pair for pair in _UNITS if seconds >= pair[1]), _UNITS[-1])
    return f"{float(f'{seconds / size:.2g}'):,.12g} {unit}"


def tables(growths: Sequence[Growth]) -> Iterator[str]:
    b = growths[0].branching_factor
    yield from _heading("Depth", "b^d", *(growth.name for growth in growths), "b^(d/2)")
    for depth in range(1, max(len(growth.nodes) for growth in growths) + 1):
        counts = (_count(growth.nodes[depth - 1]) if depth <= len(growth.nodes) else "" for growth in growths)
        yield _row(str(depth), _count(b**depth), *counts, _count(b ** (depth / 2)))
    yield ""
    yield from times(growths)


def times(growths: Sequence[Growth]) -> Iterator[str]:
    _, _, ordered, _ = growths
    speed = ordered.nodes[-1] / ordered.seconds[-1]
    if ordered.nodes[-1] < _TIMEABLE_NODES:
        yield "The engine settles this position in too few nodes to time them."
        return
    yield from _heading("Search", "Effective branching factor", *(f"Time to {goal} plies" for goal in GOALS))
    for growth in growths:
        yield _row(growth.name, f"{growth.branching_factor:.1f}", *(time_to_reach(growth, d, speed) for d in GOALS))
    yield ""
    yield f"† The counted nodes, at ordered alpha-beta's {speed / 1e6:.1f} million a second."
    yield "‡ Extrapolated by the branching factor, at the same speed."


def _count(nodes: float) -> str:
    return f"{nodes:,.0f}" if nodes < 1e9 else f"{nodes:.1e}".replace("e+0", "e").replace("e+", "e")


def _heading(*titles: str) -> tuple[str, str]:
    return _row(*titles), _row("---", *["---:"] * (len(titles) - 1))


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def plot(growths: Sequence[Growth], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 5), layout="constrained")
    axes = figure.subplots()
    b, depths = growths[0].branching_factor, range(1, max(len(growth.nodes) for growth in growths) + 1)
    for power, style, label in ((1, "--", f"$b^d$, with b = {b:.0f}"), (0.5, "-.", "$b^{d/2}$")):
        axes.plot(depths, [b ** (power * depth) for depth in depths], style, color="0.55", linewidth=1, label=label)
    for growth, marker in zip(growths, "os^D", strict=True):
        reached = len(growth.nodes)
        label = f"{growth.name} (×{growth.branching_factor:.1f} a ply)"  # noqa: RUF001
        [line] = axes.plot(depths[:reached], growth.nodes, marker=marker, markersize=5, label=label)
        beyond = depths[reached - 1 :]
        axes.plot(beyond, [growth.nodes_at(depth) for depth in beyond], ":", color=line.get_color())
    axes.plot([], [], ":", color="black", label="extrapolated")
    axes.set(yscale="log", xticks=depths, xlabel="Depth d, in plies", ylabel="Positions visited")
    axes.grid(alpha=0.25)
    axes.legend(loc="upper left")
    with replacing(path) as stream:
        figure.savefig(stream, format="png", dpi=110)


def study(boards: Sequence[chess.Board]) -> list[Growth]:
    if any(board.is_game_over() for board in boards):
        raise InputError("the game is over in this position, so there is no tree")
    load_with_progress()
    return [measure(name, count, depth, boards) for name, (count, depth) in SEARCHES.items()]


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fen", nargs="*", metavar="FEN", help="a position (default: the middlegames of the bench)")
    parser.add_argument("--plot", type=Path, metavar="FILE.png", help="also draw the counts")
    parser.add_argument("--docs", action="store_true", help="also renew the times and the plot of docs/tree.md")
    args = parser.parse_args(arguments)
    if args.docs and (args.fen or args.plot):
        parser.error("--docs takes neither a FEN nor --plot")
    picture = DOCS / "images" / "pruning.png" if args.docs else args.plot
    if picture and not find_spec("matplotlib"):
        sys.exit("the plot needs matplotlib: pip install -e '.[plot]'")
    try:
        growths = study([parse_fen(" ".join(args.fen))] if args.fen else middlegames())
        print("\n".join(tables(growths)))
        if args.docs:
            page, text = DOCS / "tree.md", "\n".join(times(growths))
            write_atomically(page, _RESULTS.sub(lambda _: f"\n{text}\n\n", page.read_text(encoding="utf-8")))
        if picture:
            plot(growths, picture)
    except (InputError, OSError) as error:
        sys.exit(describe(error))


if __name__ == "__main__":
    main()
