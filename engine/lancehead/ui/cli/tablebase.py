"""`lancehead tablebase`: shows what the tables know of a position, or makes the built-in ones."""

import argparse
import os
from pathlib import Path
from typing import TYPE_CHECKING

from lancehead.errors import InputError
from lancehead.ui.cli.compile import load_with_progress
from lancehead.ui.cli.outputs import add_overwrite

if TYPE_CHECKING:
    import chess

    from lancehead.engine.probes.tablebases import RootRanking

PROBE_EXAMPLE = 'lancehead tablebase probe "8/8/8/4k3/8/8/8/KBN5 w" --syzygy tablebases/syzygy'
GENERATE_EXAMPLE = "lancehead tablebase generate --output tablebases"
EXAMPLE = f"{PROBE_EXAMPLE}\n  {GENERATE_EXAMPLE}"
_RESULTS = {2: "win", 1: "cursed win", 0: "draw", -1: "blessed loss", -2: "loss"}


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", dest="action", required=True)

    def add_action(name: str, summary: str, example: str) -> argparse.ArgumentParser:
        action = actions.add_parser(name, help=summary, formatter_class=parser.formatter_class)
        action.description, action.epilog = f"{summary[0].upper()}{summary[1:]}.", f"example:\n  {example}"
        return action

    probe = add_action("probe", "show a position's result and its moves, best first", PROBE_EXAMPLE)
    probe.add_argument("fen", nargs="+", metavar="FEN", help="the position; its half-move clock counts")
    probe.add_argument(
        "--syzygy",
        default="",
        metavar="PATH",
        help=f"folders of Syzygy tables, separated by '{os.pathsep}' (default: only the built-in tables)",
    )
    generate = add_action("generate", "make the built-in tables", GENERATE_EXAMPLE)
    generate.add_argument("--output", type=Path, required=True, metavar="FOLDER", help="where to write them")
    generate.add_argument(
        "--men", type=int, choices=(3, 4), default=3, help="the largest endings; 4 takes two minutes (default: 3)"
    )
    add_overwrite(generate, "replace files of those names that are not such tables")


def run(args: argparse.Namespace) -> int:
    return _probe(args) if args.action == "probe" else _generate(args.output, args.men, args.overwrite)


def _generate(folder: Path, most_pieces: int, overwrite: bool) -> int:
    from lancehead.engine.probes.tablebases.builtin import file_name, is_table, pack
    from lancehead.engine.probes.tablebases.catalogue import TABLES
    from lancehead.engine.probes.tablebases.generator import generate
    from lancehead.files.atomic import write_atomically
    from lancehead.files.outputs import Output, claim, has_content
    from lancehead.ui.progress import bars_hidden

    paths = {table: folder / file_name(table) for table in TABLES if table.piece_count <= most_pieces}
    for path in paths.values():
        path.parent.mkdir(parents=True, exist_ok=True)
    earlier = {path for path in paths.values() if has_content(path) and is_table(path)}
    with claim(Output(path, overwrite or path in earlier, "--overwrite") for path in paths.values()):
        load_with_progress()
        for table, cells in generate(list(paths)):
            write_atomically(paths[table], content := pack(table, cells))
            with bars_hidden():
                print(f"{paths[table]}: {len(content):,} bytes")
    return 0


def _probe(args: argparse.Namespace) -> int:
    from lancehead.engine.probes.tablebases import TablebaseSet
    from lancehead.files.progress import announce
    from lancehead.formats.fen import parse_fen

    board = parse_fen(" ".join(args.fen))
    if board.is_checkmate() or board.is_stalemate():
        print(f"{_mover(board)} is {'checkmated' if board.is_check() else 'stalemated'}.")
        return 0
    if board.occupied.bit_count() > 7:
        raise InputError(f"tablebases have up to 7 pieces, and this position has {board.occupied.bit_count()}")
    if board.castling_rights:
        raise InputError("tablebases have no positions with castling rights")

    load_with_progress()
    tables = TablebaseSet()
    messages = tables.open(args.syzygy, patience=None)
    ranking = tables.best_root_moves(board, board.legal_moves)
    mates = tables.mate_distances(board)
    messages += tables.take_messages()
    for message in messages:
        announce(message)
    if not ranking and not mates:
        advice = "the Syzygy table for it, or for an ending that it leads to, is missing"
        raise InputError(f"no table covers this position: {advice if args.syzygy else 'name a folder with --syzygy'}")
    _show(board, ranking, mates)
    return 1 if messages else 0


def _show(board: "chess.Board", ranking: "RootRanking | None", mates: "dict[chess.Move, int]") -> None:
    if ranking:
        results = {ranked.move: ranked.wdl for ranked in ranking.moves}
    else:
        results = {move: _result_of_mate(board, plies) for move, plies in mates.items()}
    dtz = {ranked.move: ranked.dtz for ranked in ranking.moves} if ranking else {}
    moves = sorted(results, key=lambda move: (-results[move], mates.get(move, 0)))

    print(f"{_mover(board)} to move: {_RESULTS[results[moves[0]]]}")
    if ranking and not ranking.used_dtz:
        print("There is no DTZ table, so the result assumes that the half-move clock is 0.")
    print(f"{'move':<8}{'uci':<7}{'result':<13}{'DTZ':>4}{'DTM':>5}")
    for move in moves:
        distances = f"{dtz.get(move) or '-':>4}{abs(mates.get(move, 0)) or '-':>5}"
        print(f"{board.san(move):<8}{move.uci():<7}{_RESULTS[results[move]]:<13}{distances}")
    print("DTZ counts the plies to a capture, pawn move or mate; DTM those to mate.")


def _result_of_mate(board: "chess.Board", plies: int) -> int:
    """Where a capture or pawn move may reset the clock, a distance to mate does not tell whether it comes too late."""
    has_bare_king = min(pieces.bit_count() for pieces in board.occupied_co) == 1
    is_too_late = has_bare_king and not board.pawns and board.halfmove_clock + abs(plies) > 100
    return ((plies > 0) - (plies < 0)) * (1 if is_too_late else 2)


def _mover(board: "chess.Board") -> str:
    return "White" if board.turn else "Black"
