"""What `learn fit` and `learn network` have in common: their data, their output, and how they resume and report."""

import argparse
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lancehead.errors import InputError
from lancehead.ui.cli.arguments import add_encoding, real_number, whole_number
from lancehead.ui.cli.compile import load_with_progress
from lancehead.ui.cli.outputs import add_overwrite, inputs_of

if TYPE_CHECKING:
    from lancehead.learn.data.corpus import Corpus
    from lancehead.learn.data.layouts import Records
    from lancehead.learn.training import Checkpoint


class Data(NamedTuple):
    training: "Corpus"
    held_out: "Records"


def add_arguments(parser: argparse.ArgumentParser, epochs: str, result_share: float) -> None:
    add = parser.add_argument
    add("data", metavar="DATA", nargs="+", type=Path, help="from learn generate, 'FEN | score | result' lines or PGN")
    add_overwrite(parser, "replace the output, and any checkpoint")
    add("--resume", action="store_true", help="carry on from the checkpoint beside the output")
    add("--holdout", type=Path, metavar="FILE", help="test on this data (default: on the last 5%% of the games)")
    add("--epochs", type=whole_number(1, 10_000), metavar="N", help=f"passes over the data (default: {epochs})")
    add(
        "--result-share",
        type=real_number(0, 1),
        default=result_share,
        metavar="X",
        help="how much of a label is the game's result, the rest being the score (default: %(default)s)",
    )
    add("--seed", type=whole_number(0, 2**32), default=1, metavar="N", help="default: 1")
    add_encoding(parser)


@contextmanager
def opened_data(args: argparse.Namespace) -> Iterator[Data]:
    from lancehead.files.inputs import check_not_an_input
    from lancehead.learn.data.corpus import MAX_HELD_OUT, open_corpus

    check_not_an_input(_checkpoint_path(args), inputs_of(args))
    if _checkpoint_path(args).exists() and not (args.resume or args.overwrite):
        raise InputError(f"{_checkpoint_path(args)} exists: add --resume to carry on, or --overwrite to start again")
    load_with_progress()
    with ExitStack() as files:
        held_out = open_corpus([args.holdout], args.encoding, files) if args.holdout else None
        training = open_corpus(args.data, args.encoding, files)
        if held_out is None:
            training, held_out = training.split()
        if not len(held_out):
            raise InputError("there is only one game, so none can be held out: give more, or --holdout")
        yield Data(training, held_out.first(MAX_HELD_OUT))


@contextmanager
def checkpointing(args: argparse.Namespace, data: Data, settings: Mapping[str, object]) -> Iterator["Checkpoint"]:
    """The checkpoint is removed once the block, which should write the output, has ended well."""
    from lancehead.learn.training import Checkpoint
    from lancehead.ui.cli.engine_arguments import interrupted_by_sigterm

    path = _checkpoint_path(args)
    if not args.resume:
        path.unlink(missing_ok=True)
    content = {"data": data.training.fingerprint(), "content of the data": data.training.checksum()}
    common = {**content, "result share": args.result_share, "seed": args.seed}
    with interrupted_by_sigterm():
        yield Checkpoint(path, {**common, **settings})
    path.unlink(missing_ok=True)


def _checkpoint_path(args: argparse.Namespace) -> Path:
    return Path(f"{args.output}.checkpoint")
