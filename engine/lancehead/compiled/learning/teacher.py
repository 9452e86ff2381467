"""Runs the network of Stockfish 15.1, whose output labels training data. The engine never plays with it.

The architecture is HalfKAv2_hm. Each side sums a row of weights for every piece, chosen by where its own king stands.
Three small layers, chosen by the number of pieces, turn the two sums into a score.
"""

from lancehead.compiled.board.bitboards import file_of, rank_of
from lancehead.compiled.board.pieces import KING, PAWN, color_of, other, type_of
from lancehead.compiled.board.position import Position, king_square, occupied
from lancehead.compiled.board.views import changed_squares, orientation
from lancehead.compiled.intrinsics import clamp, copy, popcount, set_bits
from lancehead.compiled.jit import compiled, entry, inline
from lancehead.compiled.memory import I16, I32, Array, Struct, sized
from lancehead.compiled.vectors import dot

WIDTH, INPUTS, STAGES = 1024, 32 * 11 * 64, 8
FIRST, SECOND = 16, 32  # outputs of the small layers
PAWN_VALUE = 361  # what Stockfish shows as 1.00
_ONE = 127  # as an activation
_WEIGHT_BITS = 6


class Layers(Struct):
    first_weights: Array[Array[I16]] = sized(FIRST, WIDTH)
    second_weights: Array[Array[I16]] = sized(SECOND, SECOND)
    last_weights: Array[I16] = sized(SECOND)
    first_biases: Array[I32] = sized(FIRST)
    second_biases: Array[I32] = sized(SECOND)
    last_bias: Array[I32] = sized(16)  # one, and padding to a whole cache line


class View(Struct):
    """One side's sums for `position`, without the biases."""

    sums: Array[I16] = sized(WIDTH)
    material: Array[I32] = sized(STAGES)
    position: Position


class Teacher(Struct):
    weights: Array[Array[I16]] = sized(INPUTS, WIDTH)
    material: Array[Array[I32]] = sized(INPUTS, STAGES)
    biases: Array[I16] = sized(WIDTH)
    layers: Array[Layers] = sized(STAGES)
    first_inputs: Array[I16] = sized(WIDTH)
    second_inputs: Array[I16] = sized(SECOND)
    last_inputs: Array[I16] = sized(SECOND)
    views: Array[Array[View]] = sized(2, 64)  # the last seen with each king on each square


@entry
def teacher_value(teacher: Teacher, position: Position) -> int:
    """For the side to move, in Stockfish's own units."""
    stage = (popcount(occupied(position)) - 1) // 4
    ours, theirs = _view(teacher, position, position.side), _view(teacher, position, other(position.side))
    _multiply_halves(teacher, ours, 0)
    _multiply_halves(teacher, theirs, WIDTH // 2)
    material = _divide(ours.material[stage] - theirs.material[stage], 2)
    return _divide(material + _propagate(teacher, teacher.layers[stage]), 16)


@compiled
def _view(teacher: Teacher, position: Position, color: int) -> View:
    king = king_square(position, color)
    view = teacher.views[color][king]
    changed = changed_squares(view.position, position)
    for square in set_bits(changed & occupied(view.position)):
        _add_row(teacher, view, _input(color, king, view.position.piece_on[square], square), -1)
    for square in set_bits(changed & occupied(position)):
        _add_row(teacher, view, _input(color, king, position.piece_on[square], square), 1)
    copy(position, view.position)
    return view


@inline
def _input(color: int, king: int, piece: int, square: int) -> int:
    turn = orientation(color, king)
    king_bucket = 4 * (7 - rank_of(king ^ turn)) + 7 - file_of(king ^ turn)
    plane = 10 if type_of(piece) == KING else 2 * (type_of(piece) - PAWN) + (color_of(piece) != color)
    return 64 * (11 * king_bucket + plane) + (square ^ turn)


@inline
def _add_row(teacher: Teacher, view: View, row: int, sign: int) -> None:
    for index in range(WIDTH):
        view.sums[index] += sign * teacher.weights[row][index]
    for stage in range(STAGES):
        view.material[stage] += sign * teacher.material[row][stage]


@inline
def _multiply_halves(teacher: Teacher, view: View, offset: int) -> None:
    inputs = teacher.first_inputs
    for low in range(WIDTH // 2):
        high = low + WIDTH // 2
        left, right = view.sums[low] + teacher.biases[low], view.sums[high] + teacher.biases[high]
        inputs[offset + low] = clamp(left, 0, _ONE) * clamp(right, 0, _ONE) >> 7


@inline
def _propagate(teacher: Teacher, layers: Layers) -> int:
    """The first layer's last output skips the other two. The rest go on both squared and as they are."""
    last = FIRST - 1
    for index in range(last):
        output = layers.first_biases[index] + dot(teacher.first_inputs, layers.first_weights[index], WIDTH)
        teacher.second_inputs[index] = min(output * output >> 2 * _WEIGHT_BITS + 7, _ONE)
        teacher.second_inputs[last + index] = clamp(output >> _WEIGHT_BITS, 0, _ONE)
    for index in range(SECOND):
        output = layers.second_biases[index] + dot(teacher.second_inputs, layers.second_weights[index], SECOND)
        teacher.last_inputs[index] = clamp(output >> _WEIGHT_BITS, 0, _ONE)
    skipping = layers.first_biases[last] + dot(teacher.first_inputs, layers.first_weights[last], WIDTH)
    skipping = _divide(skipping * 600 * 16, _ONE << _WEIGHT_BITS)
    return layers.last_bias[0] + dot(teacher.last_inputs, layers.last_weights, SECOND) + skipping


@inline
def _divide(number: int, divisor: int) -> int:
    """Towards zero, as the network was meant to be run."""
    return number // divisor if number >= 0 else -(-number // divisor)
