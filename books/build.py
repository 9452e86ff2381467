"""Turns the repertoire into the built-in book. README.md in this folder explains the notation."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import chess
import chess.pgn
import chess.polyglot

from lancehead.engine.probes.book import BUILT_IN
from lancehead.engine.probes.book.polyglot import encode_move
from lancehead.engine.probes.book.tally import Tally
from lancehead.errors import InputError, describe
from lancehead.files.atomic import replacing
from lancehead.formats.pgn.games import BrokenGame, read_games

REPERTOIRE = Path(__file__).parent / "repertoire"


class Choice(NamedTuple):
    """A move that one line of the repertoire offers to the book."""

    opening: str
    weight: int
    board: chess.Board
    move: chess.Move

    @property
    def pair(self) -> tuple[int, int]:
        return chess.polyglot.zobrist_hash(self.board), encode_move(self.board, self.move)


def read_choices(folder: Path) -> Iterator[Choice]:
    for path in sorted(folder.glob("*.pgn")):
        for record in read_games(path):
            if isinstance(record, BrokenGame):
                raise InputError(str(record))
            yield from _choices(record.game, f"{path}, line {record.line}")


def _choices(line: chess.pgn.Game, place: str) -> Iterator[Choice]:
    weight = line.headers.get("Weight", "")
    if "Opening" not in line.headers or not weight.isdecimal() or not int(weight):
        raise InputError(f"{place}: a line needs an Opening tag and a Weight tag of 1 or more")
    board = line.board()
    strayed = set()  # the sides that have played a move marked "?!"
    for node in line.mainline():
        if len(node.parent.variations) > 1 or node.nags - {chess.pgn.NAG_DUBIOUS_MOVE}:
            raise InputError(f"{place}: a line has no variations, and no mark but ?!")
        if node.nags:
            strayed.add(board.turn)
        if board.turn not in strayed:
            yield Choice(line.headers["Opening"], int(weight), board.copy(), node.move)
        board.push(node.move)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="example: python books/build.py")
    parser.add_argument("--repertoire", type=Path, default=REPERTOIRE, help="the folder of PGN files to read")
    parser.add_argument("--output", type=Path, default=BUILT_IN, help="the book to write (default: the built-in one)")
    args = parser.parse_args()
    tally = Tally()
    for choice in read_choices(args.repertoire):
        tally.add(*choice.pair, choice.weight)
    with replacing(args.output) as output:
        if not (size := tally.write_book(output)).moves:
            raise InputError(f"{args.repertoire}: no lines found")
    print(f"{args.output}: {size.moves:,} moves in {size.positions:,} positions")


if __name__ == "__main__":
    try:
        main()
    except (InputError, OSError) as error:
        sys.exit(describe(error))
