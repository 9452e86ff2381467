"""`lancehead learn network`."""

import argparse
from typing import TYPE_CHECKING

from lancehead.errors import InputError
from lancehead.ui.cli import learn_training
from lancehead.ui.cli.arguments import real_number, whole_number
from lancehead.ui.cli.engine_arguments import MAX_CONCURRENCY
from lancehead.ui.cli.outputs import add_output

if TYPE_CHECKING:
    from lancehead.learn.network.model import NetworkModel

SUMMARY = "train a neural network for the option Use NNUE"
EXAMPLE = "lancehead learn network games.records --output my.network --plot loss.png"
DEFAULT_EPOCHS, DEFAULT_WIDTH = 4, 256
DEFAULT_RATE, REFINING_RATE = 0.002, 0.0002  # a short run at the full rate would undo what a network knows
WIDTHS = range(32, 1025, 32)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_output(parser, "--output", required=True, help="for the network")
    learn_training.add_arguments(parser, str(DEFAULT_EPOCHS), result_share=0)
    add("--width", type=int, choices=WIDTHS, metavar="N", help=f"32, 64 and so on to 1024 (default: {DEFAULT_WIDTH})")
    add("--king-buckets", type=int, choices=(1, 4, 8), help="sets of weights, by where the king stands (default: 1)")
    add("--start", metavar="FILE", help="train this network on, or 'built-in'; --width widens it (default: random)")
    add(
        "--rate",
        type=real_number(1e-6, 0.1),
        metavar="X",
        help=f"the learning rate at first (default: {DEFAULT_RATE}, or {REFINING_RATE} with --start)",
    )
    add("--loss-power", type=real_number(2, 4), metavar="X", help="of the error that is minimised (default: 2)")
    add("--concurrency", type=whole_number(1, MAX_CONCURRENCY), metavar="N", help="threads (default: every core)")
    add_output(parser, "--plot", help="draw the loss in this .png, .svg or .pdf file")


def run(args: argparse.Namespace) -> int:
    from lancehead.engine.evaluation.network_file import write_network
    from lancehead.files.plots import check_plot
    from lancehead.learn.loss import mean_over_games
    from lancehead.learn.training import Plan, losses, train

    if args.plot:
        check_plot(args.plot)
    plan = Plan(args.epochs or DEFAULT_EPOCHS, args.result_share, args.seed)
    model, origin = _model(args)
    settings = {"epochs": plan.epochs, "rate": args.rate, "loss power": args.loss_power, **origin}
    with learn_training.opened_data(args) as data, learn_training.checkpointing(args, data, settings) as checkpoint:
        history = train(model, data.training, data.held_out, plan, checkpoint)
        write_network(args.output, model.weights())
    loss = mean_over_games(losses(model, data.held_out, args.result_share), data.held_out["game"])
    print(f"Held-out loss {loss}, at 95%, on {loss.sample}")
    print(f"Wrote {args.output}; load it with the options NNUE File and Use NNUE")
    if args.plot:
        from lancehead.learn.plot import plot_losses

        plot_losses(history, args.plot)
    return 0


def _model(args: argparse.Namespace) -> tuple["NetworkModel", dict[str, object]]:
    """Also what it comes from, which must be the same to resume."""
    from lancehead.engine.evaluation.network_file import network_path, read_network
    from lancehead.engine.search.threads import core_count
    from lancehead.learn.network.model import Method, NetworkModel
    from lancehead.learn.network.parameters import Parameters

    rate = args.rate or (REFINING_RATE if args.start else DEFAULT_RATE)
    method = Method(rate, args.loss_power or 2, args.concurrency or core_count())
    if not args.start:
        width, buckets = args.width or DEFAULT_WIDTH, args.king_buckets or 1
        model = NetworkModel(Parameters.random(width, buckets, args.seed), method)
        return model, {"width": width, "king buckets": buckets}
    if args.king_buckets:
        raise InputError("--start gives the network its king buckets, so leave out --king-buckets")
    start = read_network(network_path(args.start))
    model = NetworkModel.starting_from(start, args.width or start.width, args.seed, method)
    return model, {"start": start.fingerprint, "width": args.width}
