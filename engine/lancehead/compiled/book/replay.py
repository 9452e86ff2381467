"""Checks every move of a game, and notes those that go into the book."""

from lancehead.compiled.board.bitboards import Bitboard, bit
from lancehead.compiled.board.make import play
from lancehead.compiled.board.moves import Move, origin_of, target_of
from lancehead.compiled.board.pieces import PAWN, type_of
from lancehead.compiled.board.position import Position
from lancehead.compiled.book.keys import book_code, book_key
from lancehead.compiled.book.san import find_move
from lancehead.compiled.intrinsics import copy, local
from lancehead.compiled.jit import entry, inline
from lancehead.compiled.memory import U8, U16, U32, Array, Struct, sized, table

MAX_DEPTH = 1000
_ZERO, _NINE, _GLYPH, _OPEN, _CLOSE = b"09${}"
_IS_IN_MOVE: Array[U8] = table(U8, lambda: [letter in b"KQRBNOabcdefgh12345678x=-" for letter in range(256)])


class Choice(Struct):
    """A move in a position, and what the games that chose it earned."""

    key: int
    points: int
    games: U32
    move: U16


class Replay(Struct):
    start: Position
    depth: int  # the plies to note
    points: Array[int] = sized(2)  # that a move earns, by its side
    count: int
    choices: Array[Choice] = sized(MAX_DEPTH)


@entry
def replay_game(replay: Replay, text: Array[U8], length: int) -> bool:
    """Fill `choices` from a `PlainGame`'s moves. False if one is illegal or ambiguous, or a move number is wrong."""
    position, child = local(Position), local(Position)
    copy(replay.start, position)
    replay.count = index = ply = double_stepped = 0
    while index < length:
        letter = text[index]
        if letter == _OPEN:
            while text[index] != _CLOSE:
                index += 1
            index += 1
        elif letter == _GLYPH:
            index = _digits_end(text, index + 1)
        elif _ZERO <= letter <= _NINE:
            if _number_at(text, index) != ply // 2 + 1:
                return False
            index = _digits_end(text, index)
        elif _IS_IN_MOVE[letter]:
            start = index
            while _IS_IN_MOVE[text[index]]:
                index += 1
            move = find_move(position, text, start, index)
            if not move:
                return False
            if ply < replay.depth:
                _note(replay, book_key(position, double_stepped), book_code(move), replay.points[position.side])
            double_stepped = _double_stepped(position, move)
            play(position, move, child)
            copy(child, position)
            ply += 1
        else:
            index += 1
    return True


@inline
def _note(replay: Replay, key: int, code: int, points: int) -> None:
    """A move that is repeated in a game counts once."""
    for index in range(replay.count):
        if replay.choices[index].key == key and replay.choices[index].move == code:
            return
    choice = replay.choices[replay.count]
    choice.key, choice.move, choice.points, choice.games = key, code, points, 1
    replay.count += 1


@inline
def _double_stepped(position: Position, move: Move) -> Bitboard:
    is_pawn = type_of(position.piece_on[origin_of(move)]) == PAWN
    return bit(target_of(move)) if is_pawn and origin_of(move) ^ target_of(move) == 16 else 0


@inline
def _digits_end(text: Array[U8], index: int) -> int:
    while _ZERO <= text[index] <= _NINE:
        index += 1
    return index


@inline
def _number_at(text: Array[U8], start: int) -> int:
    number = 0
    for index in range(start, _digits_end(text, start)):
        number = 10 * number + text[index] - _ZERO
    return number
