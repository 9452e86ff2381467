"""`lancehead learn fit`."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from lancehead.ui.cli import learn_training
from lancehead.ui.cli.arguments import real_number
from lancehead.ui.cli.outputs import add_output

if TYPE_CHECKING:
    from lancehead.engine.evaluation.weights import Weights
    from lancehead.learn.data.layouts import Records

SUMMARY = "learn the linear evaluation's weights from labelled positions or from games"
EXAMPLE = "lancehead learn fit games.records --result-share 0 --output weights.txt"
MAX_EPOCHS, ENOUGH_POSITIONS = 30, 200_000_000
PAIRS_FROM = 5_000_000
_TRAINING_SAMPLE = 200_000


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_output(parser, "--output", default=Path("weights.txt"), help="default: %(default)s")
    learn_training.add_arguments(parser, f"{MAX_EPOCHS}, or fewer for millions of positions", result_share=0.15)
    add("--start", metavar="FILE", help="refine these weights, or 'built-in' (default: begin from scratch)")
    add("--control", metavar="FILE", help="compare the result with these weights, or 'built-in' (default: the start)")
    add(
        "--pairs", action=argparse.BooleanOptionalAction, help=f"fit pairs too (default: from {PAIRS_FROM:,} positions)"
    )
    add(
        "--regularisation",
        type=real_number(0, 1e6),
        default=1.0,
        metavar="X",
        help="how firmly rare features are held to their start and their neighbours (default: 1)",
    )


def run(args: argparse.Namespace) -> int:
    from lancehead.engine.evaluation.weights import write_weights
    from lancehead.learn.linear import LinearModel
    from lancehead.learn.named_terms import plain_weights
    from lancehead.learn.training import Plan, train

    start = _read(args.start) if args.start else plain_weights()
    control = _read(args.control) if args.control else start
    with learn_training.opened_data(args) as data:
        size = len(data.training)
        fits_pairs = size >= PAIRS_FROM if args.pairs is None else args.pairs
        plan = Plan(args.epochs or min(-(-ENOUGH_POSITIONS // size), MAX_EPOCHS), args.result_share, args.seed)
        settings = {"epochs": plan.epochs, "pairs": fits_pairs, "regularisation": args.regularisation}
        with learn_training.checkpointing(args, data, {**settings, "start": start.fingerprint}) as checkpoint:
            model = LinearModel(start, args.regularisation / size, fits_pairs)
            train(model, data.training, data.held_out, plan, checkpoint)
            write_weights(args.output, weights := model.weights())
        del model
        samples = {"Training": data.training.first(_TRAINING_SAMPLE), "Held-out": data.held_out}
    _report(samples, control, weights, args.result_share)
    print(f"Wrote {args.output}; load it with the EvalFile option")
    return 0


def _read(name: str) -> "Weights":
    from lancehead.engine.evaluation.weights import built_in_weights, read_weights

    return built_in_weights() if name == "built-in" else read_weights(Path(name))


def _report(samples: dict[str, "Records"], control: "Weights", weights: "Weights", result_share: float) -> None:
    from lancehead.learn.linear import LinearModel
    from lancehead.learn.loss import mean_over_games
    from lancehead.learn.training import losses

    models = [LinearModel(control), LinearModel(weights)]
    for name, records in samples.items():
        before, after = (losses(model, records, result_share) for model in models)
        was, now, change = (mean_over_games(each, records["game"]) for each in (before, after, after - before))
        print(f"{name} loss {now.mean:.6f} (was {was.mean:.6f}) on {now.sample}")
    print(f"At 95%, the held-out loss is {now}, and its change is {change}")
    if change.mean > 0:
        print("The new weights do worse on the held-out games: try more data, or a higher --regularisation")
    elif change.mean + change.margin > 0:
        print("That change is within its margin, so it may be chance")
