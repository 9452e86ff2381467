"""Chooses the subcommand, and turns its errors into one line on stderr.

A subcommand is a module of this package with `EXAMPLE`, `configure(parser)` and `run(args)`, which returns the exit
status. It declares the files that it writes with `outputs.add_output`. Only the chosen module is imported, so that the
engine and `--help` start at once.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from importlib import import_module

from lancehead import identity
from lancehead.errors import InputError, describe, out_of_memory
from lancehead.files.progress import announce, show_on
from lancehead.ui.cli.outputs import claimed_outputs
from lancehead.ui.cli.parser import Parser
from lancehead.ui.progress import StderrDisplay
from lancehead.ui.stdout import controls_spelt_out

COMMANDS = {
    "uci": "speak UCI on standard input and output (the default)",
    "compile": "compile the engine for this processor now, so that its first game is at full strength",
    "bench": "search fixed positions and print the node count and speed",
    "genfens": "print random, level openings, as OpenBench asks for them",
    "perft": "count the move sequences of a given length",
    "match": "play games between two UCI engines and estimate the Elo difference",
    "tournament": "play a round robin or a gauntlet between UCI engines",
    "ratings": "rate the players of a PGN file, with a crosstable",
    "solve": "run a test suite of positions",
    "analyse": "analyse a position, or annotate games",
    "eval": "explain the static evaluation of a position",
    "play": "play a game against the engine in the terminal",
    "board": "analyse, play, review and practise on a board in the browser",
    "tree": "draw a game tree, and watch minimax and alpha-beta search it",
    "book": "build or inspect a Polyglot opening book",
    "tablebase": "probe or generate endgame tablebases",
    "learn": "generate training data, fit the evaluation, or train a network",
    "tune": "tune the search's parameters by SPSA",
}
INTERRUPTED = 130  # the shell's status for Ctrl-C
_DRAWING = ("play",)  # these send escapes of their own, and make users' text harmless as they draw it


def build_parser(chosen: str) -> argparse.ArgumentParser:
    parser = Parser(
        prog="lancehead",
        description="Lancehead, a UCI chess engine. With no command it speaks UCI.",
        epilog="example: lancehead perft 5",
    )
    parser.add_argument("--version", action="version", version=identity.FULL_NAME)
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(
            name,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        if name == chosen:
            module = import_module(f"lancehead.ui.cli.{name}")
            command.epilog = f"example:\n  {module.EXAMPLE}"
            command.set_defaults(run=module.run)
            module.configure(command)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments) or ["uci"]
    if words[0].startswith("genfens "):  # OpenBench gives the whole command as one argument
        words[:1] = words[0].split(maxsplit=1)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a player's name may not fit the console's encoding
    show_on(StderrDisplay())
    try:
        args = build_parser(words[0]).parse_args(words)
        with claimed_outputs(args), nullcontext() if words[0] in _DRAWING else controls_spelt_out():
            status: int = args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has gone, as after `| head`. Python flushes once more at exit, so give it somewhere to write.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (InputError, OSError, ImportError) as error:
        announce(_unloadable_library(error) or describe(error))
        return 1
    except MemoryError as error:
        announce(out_of_memory(error))
        return 1
    except KeyboardInterrupt:
        announce("interrupted")
        return INTERRUPTED
    return status


def _unloadable_library(error: BaseException | None) -> str | None:
    """numpy and llvmlite wrap the system's words for this in pages of advice about something else."""
    words = None
    while error:
        words = str(error) if "failed to map segment" in str(error) else words
        error = error.__context__
    return words and f"out of memory, most likely: {words.strip().splitlines()[-1]}"
