"""The network's shape, which playing and training share.

Each side has an accumulator: the sum of a row of weights for every input, as that side sees it. The rows of pieces
depend on the bucket of squares that its king is in. The score is a weighted sum of both accumulators, clipped and
squared, which is known as SCReLU. The material chooses the weights of that sum: its output.
"""

from lancehead.compiled.board.pieces import KING, PAWN, other
from lancehead.compiled.board.position import Position, king_square, occupied, pieces
from lancehead.compiled.board.views import orientation
from lancehead.compiled.intrinsics import clamp, popcount
from lancehead.compiled.jit import inline
from lancehead.compiled.memory import I8, I16, I32, U8, Array, Pointer, Struct, sized, table

MAX_WIDTH = 1024
WIDTHS = range(32, MAX_WIDTH + 1, 32)
MAX_KING_BUCKETS = 32
STAGES = 8
MAX_LEAD = 4  # in pawns
LEADS = 2 * MAX_LEAD + 1
_WORTH: Array[I8] = table(I8, lambda: (0, 1, 3, 3, 5, 9))
# Quantisation: what a weight of 1.0 is in integers.
ROW_SCALE = 255
OUTPUT_SCALE = 64
SCORE_UNIT = 400  # the score for an output of 1.0


class Network(Struct):
    """Refers to weights that all threads share."""

    width: int  # in whole tiles; 0 means that there is no network
    sees_attacks: bool
    king_buckets: Array[U8] = sized(64)
    piece_rows: Pointer[I16]  # bucket, piece on square, width. A king's own rows hold the biases too
    attack_rows: Pointer[I8]  # input, width
    output_weights: Pointer[I8]  # stage, lead, the side to move and then the other, width
    output_biases: Array[I32] = sized(STAGES)


@inline
def bucket_for(king_buckets: Array[U8], position: Position, color: int) -> int:
    king = king_square(position, color)
    return king_buckets[king ^ orientation(color, king)]


@inline
def stage_for(position: Position) -> int:
    """The fewer pieces, the lower."""
    return (popcount(occupied(position)) - 1) // 4


@inline
def output_for(position: Position) -> int:
    """What matters in a position depends on who is ahead, and one hidden layer can hardly work that out."""
    us, them, lead = position.side, other(position.side), 0
    for kind in range(PAWN, KING):
        lead += _WORTH[kind] * (popcount(pieces(position, us, kind)) - popcount(pieces(position, them, kind)))
    return stage_for(position) * LEADS + MAX_LEAD + clamp(lead, -MAX_LEAD, MAX_LEAD)
