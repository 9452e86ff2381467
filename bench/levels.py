"""What the code for each processor level, which a wheel carries, loses to code compiled for this very processor.

Each round runs the bench once with each, in a fresh process, and a ratio of CPU times is taken within the round.
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from compare import summary
from tqdm import trange

from lancehead.compiled.target import Processor, this_processor
from lancehead.engine.bench import bench
from lancehead.engine.controller import Controller
from lancehead.engine.search.limits import Control
from lancehead.native import cache, compiler, machine_code
from lancehead.native.levels import levels, usable_levels
from lancehead.ui.cli.arguments import whole_number

FOLDER = Path(__file__).parent.parent / "build" / "machine-code"


def run_benches(level: Processor | None, depth: int) -> list[tuple[int, float]]:
    """The nodes and the seconds of CPU, with the linear evaluation and with the network."""
    machine_code.install(cache.read(FOLDER, level))
    controller, results = Controller(print), []
    for use_network in ("false", "true"):
        controller.set_option("Use NNUE", use_network)
        began = time.process_time()
        *_, totals = bench(controller, depth, Control())
        results.append((int(totals.split()[0]), time.process_time() - began))
    return results


def name_of(level: Processor) -> str:
    return f"{level.name}, {'`pext`' if level.gathers_bits_quickly else 'magic'} sliders"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=whole_number(1, 1000), default=11, help="default: %(default)s")
    parser.add_argument("--depth", type=whole_number(1, 30), default=14, help="default: %(default)s")
    args = parser.parse_args()
    compiler.compile_to_ship(FOLDER, [compiler.NATIVE, compiler.LEVELS])
    builds, rounds = [None, *usable_levels()], []
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for number in trange(args.rounds, unit="round", leave=False, disable=None):
            order = builds[::-1] if number % 2 else builds
            rounds.append({level: pool.submit(run_benches, level, args.depth).result() for level in order})
    assert len({tuple(nodes for nodes, _ in results) for each in rounds for results in each.values()}) == 1
    print(f"Speed beside code for {this_processor().name}: medians, with the lowest and highest round.\n")
    print("| Level | Linear evaluation | Network |\n| --- | --- | --- |")
    for level in levels():
        shares = ["cannot run here"] * 2
        if level in builds:
            shares = [summary([each[None][kind][1] / each[level][kind][1] for each in rounds]) for kind in (0, 1)]
        print(f"| {name_of(level)} | {' | '.join(shares)} |")


if __name__ == "__main__":
    main()
