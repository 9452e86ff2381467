"""The columns of a feature matrix: the named features and then any pairs, each for the middlegame and the endgame."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, product
from typing import overload

import chess
import numpy as np
from numpy.typing import NDArray

from lancehead.compiled.board.pieces import PAWN, WHITE, color_of, make_piece, type_of
from lancehead.compiled.board.views import PIECES_ON_SQUARES
from lancehead.compiled.evaluation.evaluate import Evaluator
from lancehead.compiled.evaluation.features import FEATURE_COUNT
from lancehead.compiled.evaluation.pairs import PAIR_TABLES, STAGES, WINGS
from lancehead.compiled.evaluation.registry import FEATURES
from lancehead.compiled.evaluation.scores import endgame_of, middlegame_of
from lancehead.compiled.memory import first_items
from lancehead.engine.evaluation.pair_tables import ZERO

_HALVES = ("middlegame", "endgame")
_TABLES = [f"{stage}.{wing}" for stage, wing in product(STAGES, WINGS)]
_ROW_STARTS = list(accumulate(range(PIECES_ON_SQUARES, 0, -1), initial=0))  # the last is the size of a table


class ColumnNames(Sequence[str]):
    """Made on demand, since with the pairs there are millions."""

    def __init__(self, count: int) -> None:
        self._columns = range(count)

    def __len__(self) -> int:
        return len(self._columns)

    @overload
    def __getitem__(self, index: int) -> str: ...

    @overload
    def __getitem__(self, index: slice) -> list[str]: ...

    def __getitem__(self, index: int | slice) -> str | list[str]:
        if isinstance(index, slice):
            return [self[column] for column in self._columns[index]]
        feature, half = divmod(self._columns[index], len(_HALVES))
        name = _named_features()[feature] if feature < FEATURE_COUNT else _pair_name(feature - FEATURE_COUNT)
        return f"{name}:{_HALVES[half]}"


def column_weights(evaluator: Evaluator) -> NDArray[np.float32]:
    both = first_items(evaluator.weights, FEATURE_COUNT)
    named = np.array([(middlegame_of(pair), endgame_of(pair)) for pair in both], np.float32).ravel()
    if not evaluator.pairs.is_used:
        return named
    is_stored = np.triu(np.ones((PIECES_ON_SQUARES, PIECES_ON_SQUARES), np.bool_))
    tables = (np.ctypeslib.as_array(evaluator.pairs.tables[table].rows) for table in range(PAIR_TABLES))
    pairs = (table[is_stored].view(np.uint16) - np.float32(ZERO) for table in tables)
    return np.concatenate([named, *pairs], dtype=np.float32)


@cache
def _named_features() -> list[str]:
    return [
        ".".join((feature.name, *labels))
        for feature in FEATURES
        for labels in product(*(axis.labels for axis in feature.axes))
    ]


def _pair_name(number: int) -> str:
    table, place = divmod(number, _ROW_STARTS[-1])
    first = bisect_right(_ROW_STARTS, place) - 1
    return f"pair.{_TABLES[table]}.{_piece_name(first)}.{_piece_name(first + place - _ROW_STARTS[first])}"


def _piece_name(placed: int) -> str:
    piece = placed // 64 + make_piece(WHITE, PAWN)
    return chess.Piece(type_of(piece), color_of(piece) == WHITE).symbol() + chess.square_name(placed % 64)
