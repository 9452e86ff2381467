"""Which endings are built in, and how much of each is kept."""

from collections import Counter
from typing import Any, NamedTuple

import chess

from lancehead.compiled.board.pieces import BLACK, KING, WHITE, color_of, make_piece, type_of
from lancehead.compiled.tablebase.cells import QUEENSIDE, TRIANGLE, Ending, cells_per_side
from lancehead.compiled.tablebase.records import material_key_bit
from lancehead.engine.probes.tablebases.header import pieces_named


class Table(NamedTuple):
    name: str  # White's pieces, a `v`, and Black's
    sides: tuple[int, ...] = (WHITE, BLACK)  # to move
    only_draws: bool = False

    @property
    def piece_count(self) -> int:
        return len(self.name) - len("v")

    def ending(self, cells: Any = None) -> Ending:
        others = [piece for piece in pieces_named(self.name) if type_of(piece) != KING]
        ending = Ending()
        ending.piece_count, ending.only_draws, ending.cells = self.piece_count, self.only_draws, cells
        ending.king_squares = QUEENSIDE if "P" in self.name or self.piece_count == 3 else TRIANGLE
        for index, piece in enumerate([*others, make_piece(BLACK, KING), make_piece(WHITE, KING)]):
            ending.pieces[index] = piece
        for color in (WHITE, BLACK):
            ending.holds_side[color] = color in self.sides
            ending.material_keys[color] = sum(material_key_bit(color_of(p) ^ color, type_of(p)) for p in others)
        return ending

    def size(self) -> int:
        """In bytes, when not compressed."""
        return len(self.sides) * cells_per_side(self.ending()) // (8 if self.only_draws else 1)

    def can_arise_from(self, name: str) -> bool:
        """By captures and promotions, for either colour."""
        armies, wanted = name.split("v"), self.name.split("v")
        return any(all(map(_can_become, either, wanted)) for either in (armies, armies[::-1]))


def _can_become(army: str, wanted: str) -> bool:
    return (Counter(wanted) - Counter(army)).total() <= army.count("P") - wanted.count("P")


def name_of(board: chess.Board) -> str:
    symbols = [piece.symbol() for piece in board.piece_map().values()]
    return "".join(filter(str.isupper, symbols)) + "v" + "".join(filter(str.islower, symbols)).upper()


TABLES = (
    *(Table(name) for name in ("KQvK", "KRvK", "KPvK")),
    # Wins that lie beyond the search's horizon need distances. One side to move is enough: the one that packs smaller.
    Table("KBNvK", sides=(WHITE,)),
    Table("KQvKR", sides=(WHITE,)),
    Table("KRvKB", sides=(BLACK,)),
    Table("KRvKN", sides=(BLACK,)),
    # With a pawn the search finds the wins, once it knows the draws.
    *(Table(name, only_draws=True) for name in ("KQvKP", "KRvKP", "KBvKP", "KNvKP", "KBPvK", "KNPvK", "KPPvK")),
    Table("KPvKP", sides=(WHITE,), only_draws=True),
)
