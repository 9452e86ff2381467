"""Checks every position of the built-in tables against Syzygy's results and Gaviota's distances to mate."""

import argparse
import sys
from collections.abc import Iterator
from itertools import permutations

import chess
import chess.gaviota
import chess.syzygy
from tqdm import tqdm

from lancehead.compiled.tablebase.probe import probe_mate
from lancehead.engine.probes.tablebases import TablebaseSet
from lancehead.native.bridge import to_position
from lancehead.ui.cli.compile import load_with_progress


def legal_boards(piece: str, every: int) -> Iterator[chess.Board]:
    """White has the piece."""
    placements = list(permutations(chess.SQUARES, 3))[::every]
    pieces = [chess.Piece.from_symbol(symbol) for symbol in ("K", piece, "k")]
    for squares in tqdm(placements, desc=f"K{piece}vK", leave=False, disable=None):
        board = chess.Board(None)
        board.set_piece_map(dict(zip(squares, pieces, strict=True)))
        for board.turn in chess.COLORS:
            if not board.was_into_check() and not board.pawns & chess.BB_BACKRANKS:
                yield board


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("syzygy", help="a folder with the three-piece Syzygy tables")
    parser.add_argument("gaviota", help="a folder with the three-piece .gtb.cp4 tables")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="check only each Nth placement")
    args = parser.parse_args()

    load_with_progress()
    tables = TablebaseSet().compiled
    syzygy, gaviota = chess.syzygy.open_tablebase(args.syzygy), chess.gaviota.PythonTablebase()
    gaviota.add_directory(args.gaviota)
    for piece in "QRP":
        count = longest = 0
        for board in legal_boards(piece, args.every):
            wdl, plies = syzygy.probe_wdl(board), gaviota.probe_dtm(board)
            sign = wdl // 2
            ours = [probe_mate(tables, to_position(either)) for either in (board, board.mirror())]
            if ours != [plies + sign] * 2 or (plies == 0) != (wdl == 0 or board.is_checkmate()):
                print(f"{board.fen()}: we have {ours}, Syzygy has WDL {wdl}, and Gaviota {plies} plies")
                return 1
            count, longest = count + 1, max(longest, abs(plies))
        print(f"K{piece}vK: {count:,} positions agree, for both colours; the longest mate takes {longest} plies")
    return 0


if __name__ == "__main__":
    sys.exit(main())
