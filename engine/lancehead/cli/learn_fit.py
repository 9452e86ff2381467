"""`lancehead learn fit`."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from lancehead.cli.arguments import real_number, whole_number
from lancehead.cli.compile import load_with_progress
from lancehead.errors import InputError
from lancehead.files.atomic import check_writable

if TYPE_CHECKING:
    from lancehead.evaluation.weights import Weights
    from lancehead.learn.dataset import Dataset

SUMMARY = "learn the evaluation's weights from labelled positions or from games"
EXAMPLE = "lancehead learn fit positions.txt.xz --output weights.txt"


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("data", metavar="DATA", nargs="+", type=Path, help="'FEN | score | result' lines or PGN, plain or compressed")
    add("--output", type=Path, default=Path("weights.txt"), metavar="FILE", help="default: %(default)s")
    add("--overwrite", action="store_true", help="replace the output if it exists")
    add("--start", metavar="FILE", help="refine these weights, or 'built-in' (default: begin from scratch)")
    add("--holdout", type=Path, metavar="FILE", help="test on this data (default: on 5%% of the games, set aside)")
    add("--epochs", type=whole_number(1, 10_000), default=30, metavar="N", help="passes over the data (default: 30)")
    add(
        "--result-share",
        type=real_number(0, 1),
        default=0.15,
        metavar="X",
        help="how much of a label is the game's result, the rest being the score (default: %(default)s)",
    )
    add(
        "--regularisation",
        type=real_number(0, 1e6),
        default=1.0,
        metavar="X",
        help="how firmly rare features are held to their start and their neighbours (default: 1)",
    )
    add("--seed", type=whole_number(0, 2**32), default=1, metavar="N", help="default: 1")


def run(args: argparse.Namespace) -> int:
    import numpy as np
    from tqdm import tqdm

    from lancehead.evaluation.weights import built_in_weights, read_weights, write_weights
    from lancehead.learn import fit

    _check_output(args.output, args.overwrite)
    if args.start:
        start = built_in_weights() if args.start == "built-in" else read_weights(Path(args.start))
    else:
        start = fit.plain_weights()
    load_with_progress()
    test = _load([args.holdout], start) if args.holdout else None
    data = _load(args.data, start)
    if test:
        rows, test_rows = np.arange(len(data)), np.arange(len(test))
    else:
        test, (rows, test_rows) = data, fit.split_by_game(data, 0.05, args.seed)
    if not len(test_rows):
        raise InputError("there is only one game, so none can be held out: give more, or --holdout")

    weights, settings = start, fit.Settings(args.epochs, args.result_share, args.regularisation, args.seed)
    with tqdm(fit.fit(data, rows, start, settings), "Fitting", args.epochs, unit="epoch") as epochs:
        for weights in epochs:
            epochs.set_postfix_str(f"held-out loss {fit.loss(test, test_rows, weights, args.result_share):.6f}")
    write_weights(args.output, weights)

    for name, part, chosen in (("Training", data, rows), ("Held-out", test, test_rows)):
        before, after = (fit.loss(part, chosen, these, args.result_share) for these in (start, weights))
        games = len(np.unique(part.games[chosen]))
        print(f"{name} loss {after:.6f} (was {before:.6f}) on {len(chosen):,} positions of {games:,} games")
    if after > before:
        print("The new weights do worse on the held-out games: try more data, or a higher --regularisation")
    print(f"Wrote {args.output}; load it with the EvalFile option")
    return 0


def _check_output(path: Path, overwrite: bool) -> None:
    """Find out before the work, not after it."""
    if path.exists() and (path.is_dir() or not overwrite):
        raise InputError(f"{path} {'is a folder' if path.is_dir() else 'exists; give --overwrite to replace it'}")
    try:
        check_writable(path)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def _load(paths: list[Path], weights: "Weights") -> "Dataset":
    from tqdm import tqdm

    from lancehead.learn.dataset import Dataset
    from lancehead.learn.samples import read_samples

    def report(text: str) -> None:
        tqdm.write(f"lancehead: skipped {text}", file=sys.stderr)

    size = sum(path.stat().st_size for path in paths)
    with tqdm(desc="Reading", total=size, unit="B", unit_scale=True, delay=1) as bar:
        data = Dataset((sample for path in paths for sample in read_samples(path, bar.update, report)), weights)
    if not len(data):
        raise InputError(f"{', '.join(map(str, paths))}: there are no positions to learn from")
    return data
