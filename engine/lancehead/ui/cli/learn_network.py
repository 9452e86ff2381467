"""`lancehead learn network`."""

import argparse
from typing import TYPE_CHECKING

from lancehead.errors import InputError
from lancehead.ui.cli import learn_training
from lancehead.ui.cli.outputs import add_output

if TYPE_CHECKING:
    from lancehead.learn.network import NetworkModel

SUMMARY = "train a neural network for the option Use NNUE"
EXAMPLE = "lancehead learn network games.records --output my.network --plot loss.png"
DEFAULT_EPOCHS, DEFAULT_WIDTH = 4, 256
WIDTHS = range(32, 1025, 32)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_output(parser, "--output", required=True, help="for the network")
    learn_training.add_arguments(parser, str(DEFAULT_EPOCHS), result_share=0)
    add("--width", type=int, choices=WIDTHS, metavar="N", help=f"32, 64 and so on to 1024 (default: {DEFAULT_WIDTH})")
    add("--king-buckets", type=int, choices=(1, 4, 8), help="sets of weights, by where the king stands (default: 1)")
    add("--start", metavar="FILE", help="refine this network, or 'built-in' (default: begin from random weights)")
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
    settings = {"epochs": plan.epochs, **origin}
    with learn_training.opened_data(args) as data, learn_training.checkpointing(args, data, settings) as checkpoint:
        history = train(model, data.training, data.held_out, plan, checkpoint)
        write_network(args.output, model.weights())
    loss = mean_over_games(losses(model, data.held_out, args.result_share), data.held_out["game"])
    print(f"Held-out loss {loss}, at 95%, on {loss.positions:,} positions of {loss.games:,} games")
    print(f"Wrote {args.output}; load it with the options NNUE File and Use NNUE")
    if args.plot:
        from lancehead.learn.plot import plot_losses

        plot_losses(history, args.plot)
    return 0


def _model(args: argparse.Namespace) -> tuple["NetworkModel", dict[str, object]]:
    """Also what it comes from, which must be the same to resume."""
    from lancehead.engine.evaluation.network_file import network_path, read_network
    from lancehead.learn.network import NetworkModel

    if not args.start:
        width, buckets = args.width or DEFAULT_WIDTH, args.king_buckets or 1
        return NetworkModel(width, buckets, args.seed), {"width": width, "king buckets": buckets}
    if args.width or args.king_buckets:
        raise InputError("--start gives the network its shape, so leave out --width and --king-buckets")
    start = read_network(network_path(args.start))
    return NetworkModel.refining(start), {"start": start.fingerprint}
