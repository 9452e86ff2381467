"""The network's shape, which playing and training share.

Each side has an accumulator: the sum of a row of weights for every piece, as that side sees it. The rows depend on the
bucket of squares that its king is in. The score is a weighted sum of both accumulators, clipped and squared.
"""

from lancehead.compiled.board.position import Position, occupied
from lancehead.compiled.intrinsics import popcount
from lancehead.compiled.jit import inline
from lancehead.compiled.memory import I16, I32, U8, Array, Pointer, Struct, sized

MAX_WIDTH = 1024
MAX_KING_BUCKETS = 32
OUTPUTS = 8
ONE = 255  # in an accumulator
OUTPUT_ONE = 64  # in an output weight
SCORE_UNIT = 400  # the score for an output of one


class Network(Struct):
    """Refers to weights that all threads share."""

    width: int  # 0 means that there is no network
    king_buckets: Array[U8] = sized(64)
    rows: Pointer[I16]  # bucket, piece on square, width. A king's own rows hold the biases too
    output_weights: Pointer[I16]  # output, the side to move and then the other, width
    output_biases: Array[I32] = sized(OUTPUTS)


@inline
def output_for(position: Position) -> int:
    """The fewer pieces, the earlier the output."""
    return (popcount(occupied(position)) - 1) // 4
