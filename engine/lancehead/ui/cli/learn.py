"""`lancehead learn`: its subcommands each have a module."""

import argparse

from lancehead.ui.cli import learn_fit, learn_generate, learn_network, learn_selfplay

EXAMPLE = learn_fit.EXAMPLE


def configure(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, module in (
        ("generate", learn_generate),
        ("fit", learn_fit),
        ("network", learn_network),
        ("selfplay", learn_selfplay),
    ):
        command = commands.add_parser(
            name,
            help=module.SUMMARY,
            description=f"{module.SUMMARY[0].upper()}{module.SUMMARY[1:]}.",
            epilog=f"example:\n  {module.EXAMPLE}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        command.set_defaults(action=module.run)
        module.configure(command)


def run(args: argparse.Namespace) -> int:
    return int(args.action(args))
