"""Compares Lancehead with whichever of Stockfish, Ethereal and Glaurung are installed. Run it on an idle machine.

The programs take turns, and each ratio is taken within one round, so that a machine's changing speed cancels out.
"""

import argparse
import compileall
import shlex
import statistics
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence

from measures import MEASURES, Measure
from programs import LANCEHEAD, NUMBA, Program, installed_peers
from tqdm import trange

import lancehead
from lancehead.errors import InputError, describe
from lancehead.ui.cli.arguments import whole_number
from lancehead.ui.cli.compile import load_with_progress

Samples = dict[str, dict[str, list[float]]]  # by figure, program and round
HEADING = "| Measure | Lancehead | Beside | Theirs | Ratio |\n| --- | --- | --- | --- | --- |"


def take_turns(name: str, measure: Measure, programs: Sequence[Program], rounds: int) -> Samples:
    samples: Samples = defaultdict(lambda: {program.name: [] for program in programs})
    for number in trange(min(rounds, measure.most_rounds), desc=name, unit="round", leave=False, disable=None):
        for program in reversed(programs) if number % 2 else programs:
            for figure, value in measure.run(program).items():
                samples[figure][program.name].append(value)
    return samples


def table_rows(samples: Samples) -> Iterator[str]:
    for figure, by_program in samples.items():
        ours = by_program[LANCEHEAD.name]
        if len(by_program) == 1:
            yield f"| {figure} | {summary(ours)} | | | |"
        for name, theirs in by_program.items():
            if name != LANCEHEAD.name:
                ratios = [own / other for own, other in zip(ours, theirs, strict=True)]
                yield f"| {figure} | {summary(ours)} | {name} | {summary(theirs)} | {summary(ratios)} |"


def summary(values: Sequence[float]) -> str:
    median, low, high = (
        f"{value:.{2 if value < 10 else 1 if value < 100 else 0}f}"
        for value in (statistics.median(values), min(values), max(values))
    )
    return f"{median} ({low} to {high})" if len(values) > 1 else median


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", metavar="MEASURE", nargs="*", help=f"any of {', '.join(MEASURES)} (default: all)")
    parser.add_argument("--rounds", type=whole_number(1, 1000), default=5, help="slow measures take fewer (default: 5)")
    parser.add_argument("--baseline", metavar="COMMAND", type=shlex.split, help="another build, as the only peer")
    args = parser.parse_args()
    if unknown := [name for name in args.names if name not in MEASURES]:
        parser.error(f"there is no measure {unknown[0]!r}; choose from {', '.join(MEASURES)}")
    load_with_progress()
    # pip has done this for numba. Under PYTHONDONTWRITEBYTECODE, a checkout would be parsed anew at every start.
    compileall.compile_dir(lancehead.__path__[0], quiet=2)
    peers, status = [NUMBA, *installed_peers()], 0
    print(f"Medians, with the lowest and highest round. A ratio is Lancehead's figure over the other's.\n\n{HEADING}")
    for name in args.names or MEASURES:
        others = [peer for peer in peers if peer.name in MEASURES[name].peers]
        programs = [LANCEHEAD, *([Program("Baseline", tuple(args.baseline))] if args.baseline else others)]
        try:
            print(*table_rows(take_turns(name, MEASURES[name], programs, args.rounds)), sep="\n", flush=True)
        except (InputError, OSError, subprocess.CalledProcessError) as error:
            print(f"{name} is left out: {describe(error)}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
