"""The static evaluation of many boards at once: as scores, or as the feature vectors behind them."""

import ctypes
import struct
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import chess
import numpy as np
from numpy.typing import NDArray

from lancehead.compiled.board.pieces import BLACK, WHITE
from lancehead.compiled.evaluation.evaluate import Evaluator
from lancehead.compiled.evaluation.scores import FULL_PHASE, FULL_SCALE
from lancehead.compiled.learning.batches import (
    MAX_NAMED_ENTRIES,
    MAX_PAIR_ENTRIES,
    PackedBoard,
    Rows,
    evaluate_boards,
    list_features,
)
from lancehead.compiled.search.state import Searcher
from lancehead.engine.evaluation.chances import FULL_MATERIAL, MAX_CENTIPAWNS, curve_for, material_of
from lancehead.engine.evaluation.columns import ColumnNames, column_weights
from lancehead.errors import InputError
from lancehead.formats.fen import check_position

if TYPE_CHECKING:
    from scipy.sparse import csr_array

MAX_FEATURE_ROWS = 500_000
_CHUNK = 256  # boards in one compiled call: their rows stay in the processor's cache, and Ctrl-C is heard between
_PACKED_BOARD = struct.Struct("10Q")
_MIDPOINTS = np.array([curve_for(material).midpoint for material in range(FULL_MATERIAL + 1)])

Boards = NDArray[np.void]  # of `PackedBoard`


@dataclass(frozen=True, eq=False)
class Features:
    """`matrix @ weights` gives each board's linear evaluation for White, in centipawns."""

    matrix: "csr_array"  # a row for each board
    names: Sequence[str]  # of the columns
    weights: NDArray[np.float32]


def pack(boards: Iterable[chess.Board]) -> Boards:
    """Each board is read as it comes, so a generator may yield one board again and again."""
    if isinstance(boards, chess.Board | str):
        raise TypeError(f"expected a list of boards, not one {type(boards).__name__}")
    packed = bytearray()
    for index, board in enumerate(boards):
        if not isinstance(board, chess.Board):
            raise TypeError(f"board {index}: expected a chess.Board, not {type(board).__name__}")
        if board.uci_variant != "chess":
            raise ValueError(f"board {index}: Lancehead plays chess and Chess960, not {board.uci_variant}")
        packed += _PACKED_BOARD.pack(
            *(board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings),
            board.occupied_co[chess.BLACK],
            board.castling_rights and board.clean_castling_rights(),
            WHITE if board.turn else BLACK,
            min(material_of(board), FULL_MATERIAL),
        )
    return np.frombuffer(packed, np.dtype(PackedBoard))


def scores_of(searcher: Searcher, boards: Boards, check_open: Callable[[], None]) -> NDArray[np.int32]:
    """For White, in centipawns, as `chances` scales them."""
    values = np.empty(len(boards), np.int32)
    for start in range(0, len(boards), _CHUNK):
        check_open()
        chunk = boards[start : start + _CHUNK]
        done = evaluate_boards(searcher, _shared(chunk.view(np.uint8)), len(chunk), _shared(values[start:]))
        if done < len(chunk):
            raise _impossibility(boards, start + done)
    centipawns: NDArray[np.float64] = np.rint(100 * values / _MIDPOINTS[boards["material"]])
    return centipawns.clip(-MAX_CENTIPAWNS, MAX_CENTIPAWNS).astype(np.int32)


def features_of(evaluator: Evaluator, boards: Boards, check_open: Callable[[], None]) -> Features:
    """The taper, the scale of drawish endings and the scale to centipawns are all part of the matrix."""
    try:
        from scipy.sparse import csr_array
    except ImportError as error:
        raise ImportError("features need SciPy, which the extra 'sparse' installs: pip install '.[sparse]'") from error
    if len(boards) > MAX_FEATURE_ROWS:
        raise ValueError(f"one matrix holds at most {MAX_FEATURE_ROWS:,} boards, not {len(boards):,}")
    widest = MAX_NAMED_ENTRIES + MAX_PAIR_ENTRIES * evaluator.pairs.is_used
    # The system gives these arrays memory only where they are written, and the rest is cut off at the end.
    columns, entries = np.empty(len(boards) * widest, np.int32), np.empty(len(boards) * widest, np.float32)
    starts = np.zeros(len(boards) + 1, np.int32)
    rows, amounts, scales = Rows(), np.empty(_CHUNK * widest, np.int16), np.empty(_CHUNK, np.int32)
    rows.amounts, rows.scales = _shared(amounts), _shared(scales)
    for start in range(0, len(boards), _CHUNK):
        check_open()
        chunk, first = boards[start : start + _CHUNK], starts[start]
        bounds = starts[start : start + len(chunk) + 1]
        rows.columns, rows.ends = _shared(columns[first:]), _shared(bounds[1:])
        if (done := list_features(evaluator, _shared(chunk.view(np.uint8)), len(chunk), rows)) < len(chunk):
            raise _impossibility(boards, start + done)
        bounds[1:] += first
        units = 100 * scales[: len(chunk)] / (FULL_SCALE * FULL_PHASE * _MIDPOINTS[chunk["material"]])
        factors = np.repeat(units.astype(np.float32), np.diff(bounds))
        np.multiply(amounts[: rows.length], factors, out=entries[first : bounds[-1]])
    for array in (columns, entries):
        array.resize(starts[-1], refcheck=False)
    weights = column_weights(evaluator)
    matrix = csr_array((entries, columns, starts), shape=(len(boards), len(weights)))
    return Features(matrix, ColumnNames(len(weights)), weights)


def _shared(array: NDArray[Any]) -> Any:
    """The same memory, for the compiled code."""
    return array.ctypes.data_as(ctypes.POINTER(np.ctypeslib.as_ctypes_type(array.dtype)))


def _impossibility(boards: Boards, index: int) -> InputError:
    """The compiled code only refuses a board, so it is rebuilt to have the cause named."""
    packed, board = _PACKED_BOARD.unpack(boards[index].tobytes()), chess.Board(None)
    *by_type, black, _, side, _ = packed
    for piece_type, squares in zip(chess.PIECE_TYPES, by_type, strict=True):
        for square in chess.scan_forward(squares):
            board.set_piece_at(square, chess.Piece(piece_type, not black & chess.BB_SQUARES[square]))
    board.turn = side == WHITE
    try:
        check_position(board)
    except InputError as error:
        return InputError(f"board {index}: {error}")
    raise AssertionError(f"only the compiled code refuses {board.fen()}")
