"""`lancehead perft`."""

import argparse
import time
from pathlib import Path
from typing import TYPE_CHECKING

from lancehead.errors import InputError
from lancehead.formats.epd import read_epd
from lancehead.formats.fen import parse_fen
from lancehead.ui.cli.arguments import add_encoding, whole_number
from lancehead.ui.cli.compile import load_with_progress

if TYPE_CHECKING:
    from lancehead.native.perft import MoveCounter

EXAMPLE = 'lancehead perft 6 "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -"\n  lancehead perft suite.epd --max-nodes 10000000'


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("target", metavar="DEPTH|SUITE", help="a depth, or an EPD file with counts such as ';D1 20'")
    parser.add_argument("fen", metavar="FEN", nargs="*", help="the position (default: the start position)")
    parser.add_argument("--chess960", action="store_true", default=None, help="read castling rights as Chess960's")
    parser.add_argument("--max-nodes", type=whole_number(1, 10**18), metavar="N", help="skip a suite's larger counts")
    parser.add_argument("--threads", type=whole_number(1, 256), default=1, metavar="N", help="default: 1")
    parser.add_argument(
        "--hash", type=whole_number(0, 1 << 20), default=0, metavar="MB", help="remember subtree counts (default: 0)"
    )
    add_encoding(parser)


def run(args: argparse.Namespace) -> int:
    if args.target.removeprefix("-").isdecimal():
        return _count_position(args)
    if args.fen:
        raise InputError(f"the depth {args.target!r} is not a whole number")
    return _check_suite(args)


def _count_position(args: argparse.Namespace) -> int:
    board = parse_fen(" ".join(args.fen) or "startpos", args.chess960)
    depth = int(args.target[:20])
    counter = _counter(args, depth)
    began, nodes = time.perf_counter(), 0 if depth else 1
    for move, count in counter.divide(board, depth) if depth else ():
        print(f"{move.uci()}: {count}", flush=True)
        nodes += count
    print(f"\nNodes searched: {nodes}\n{_speed(nodes, began)}")
    return 0


def _check_suite(args: argparse.Namespace) -> int:
    from lancehead.files.progress import passing_bar
    from lancehead.ui.progress import bars_hidden

    checks = [
        (record, depth, expected)
        for record in read_epd(Path(args.target), args.chess960, args.encoding)
        for depth, expected in record.perft_counts().items()
        if expected <= (args.max_nodes or expected)
    ]
    if not checks:
        raise InputError(f"{args.target}: there are no counts to check, such as ';D1 20'")
    counter = _counter(args, max(depth for _, depth, _ in checks))
    began, nodes, wrong = time.perf_counter(), 0, 0
    with passing_bar(len(checks), "count") as bar:
        for record, depth, expected in checks:
            nodes += (count := counter.count(record.board, depth))
            if count != expected:
                wrong += 1
                with bars_hidden():
                    print(f"line {record.line}, depth {depth}: counted {count}, but the file says {expected}")
            bar.update()
    print(f"{len(checks) - wrong} counts right, {wrong} wrong\nNodes searched: {nodes}\n{_speed(nodes, began)}")
    return 1 if wrong else 0


def _counter(args: argparse.Namespace, depth: int) -> "MoveCounter":
    from lancehead.compiled.board.perft import MAX_PERFT_DEPTH
    from lancehead.native.perft import MoveCounter

    if not 0 <= depth <= MAX_PERFT_DEPTH:
        raise InputError(f"the depth must be from 0 to {MAX_PERFT_DEPTH}, not {depth}")
    load_with_progress()
    try:
        return MoveCounter(args.threads, args.hash)
    except MemoryError as error:
        raise InputError(f"cannot allocate {args.hash} MB for --hash: {error}") from None


def _speed(nodes: int, began: float) -> str:
    seconds = time.perf_counter() - began
    return f"{seconds:.3f} s, {nodes / max(seconds, 1e-9):.0f} nps"
