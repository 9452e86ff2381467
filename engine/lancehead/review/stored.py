"""The record as data inside its own PGN, so that the file is all that a run needs to resume.

The game's first comment has `[%lancehead DATA]`: JSON, compressed by zlib, in base64. It holds only what took a search.
"""

import base64
import io
import json
import re
import zlib
from dataclasses import replace
from typing import Any

import chess
import chess.pgn
from chess.engine import Cp, Mate, MateGiven, PovScore, Score

from lancehead.coach.findings import Arrow, Finding
from lancehead.coach.judgement import Judgement
from lancehead.coach.lines import Line
from lancehead.coach.marks import MARKS
from lancehead.errors import InputError
from lancehead.formats.pgn.comments import comments_of
from lancehead.review.exercises import Exercise
from lancehead.review.record import Review, assemble
from lancehead.review.remarks import VERSION_TAG

VERSION = "1"
COMMAND = re.compile(r"\[%lancehead\s([^\[\]]*)\]")
_MARKS = {mark.name: mark for mark in MARKS}
_MOST_BYTES = 1 << 24

_Data = dict[str, Any]


def record_command(review: Review) -> str:
    data = {
        "settings": dict(review.settings),
        "game": _checksum(review.game),
        "scores": [str(score.relative) for score in review.scores],
        "judgements": {move.ply: _judgement_data(move.judgement) for move in review.moves if move.judgement},
        "exercises": {exercise.ply: _exercise_data(exercise) for exercise in review.exercises},
    }
    packed = zlib.compress(json.dumps(data, separators=(",", ":")).encode(), level=9)
    return f"[%lancehead {base64.b64encode(packed).decode()}]"


def read_review(text: str, number: int = 1) -> Review:
    """The review that `review_pgn` wrote. Raises InputError if the text has no sound record."""
    game = chess.pgn.read_game(io.StringIO(text)) or chess.pgn.Game()
    check_version(game)
    return unpack(" ".join(comments_of(game)), game, number)


def check_version(game: chess.pgn.Game) -> None:
    if (version := game.headers.get(VERSION_TAG, VERSION)) != VERSION:
        raise InputError(f"its review is of version {version[:20]!r}, which needs a later Lancehead")


def unpack(text: str, game: chess.pgn.Game, number: int) -> Review:
    """The review of `game`, from the record in `text`. Raises InputError if there is no sound one."""
    if not (command := COMMAND.search(text)):
        raise InputError("the record of its review is missing")
    try:
        data = json.loads(zlib.decompressobj().decompress(base64.b64decode(command[1]), _MOST_BYTES))
        if data["game"] == _checksum(game):
            return _review(data, game, number)
    except (ValueError, LookupError, TypeError, zlib.error):
        raise InputError("the record of its review is damaged") from None
    raise InputError("its moves have changed since its review")


def _checksum(game: chess.pgn.Game) -> int:
    return zlib.crc32(" ".join([game.board().epd(), *map(str, game.mainline_moves())]).encode())


def _review(data: _Data, game: chess.pgn.Game, number: int) -> Review:
    boards = Line(game.board(), list(game.mainline_moves()), Cp(0)).boards()
    scores = [PovScore(_score(text), board.turn) for text, board in zip(data["scores"], boards, strict=True)]
    judgements = {int(ply): _judgement(each, boards[int(ply) - 1]) for ply, each in data["judgements"].items()}
    exercises = [_exercise(each, int(ply), boards[int(ply) - 1]) for ply, each in data["exercises"].items()]
    return replace(assemble(number, game, scores, judgements, data["settings"]), exercises=exercises)


def _judgement_data(judgement: Judgement) -> _Data:
    finding = judgement.finding
    return {
        "mark": judgement.mark.name,
        "kinds": finding.kinds,
        "claim": str(finding.claim),
        "is_a_miss": finding.line == judgement.better,
        "ply": finding.ply,
        "squares": finding.squares,
        "arrows": finding.arrows,
        "played": _line_data(judgement.played),
        "better": judgement.better and _line_data(judgement.better),
    }


def _judgement(data: _Data, board: chess.Board) -> Judgement:
    played, better = (data[name] and _line(data[name], board) for name in ("played", "better"))
    line = better if data["is_a_miss"] else played
    arrows = tuple(Arrow(*arrow) for arrow in data["arrows"])
    finding = Finding(tuple(data["kinds"]), data["claim"], line, data["ply"], tuple(data["squares"]), arrows)
    return Judgement(_MARKS[data["mark"]], finding, played, better)


def _exercise_data(exercise: Exercise) -> _Data:
    return {
        "answer": _line_data(exercise.answer),
        "good": [" ".join(map(str, moves)) for moves in exercise.good_moves],
        "task": exercise.task,
        "lesson": exercise.lesson,
    }


def _exercise(data: _Data, ply: int, board: chess.Board) -> Exercise:
    good_moves = tuple(tuple(map(chess.Move.from_uci, moves.split())) for moves in data["good"])
    return Exercise(ply, _line(data["answer"], board), good_moves, data["task"], data["lesson"])


def _line_data(line: Line) -> str:
    """As in "+35 e2e4 e7e5"."""
    return " ".join(map(str, (line.score, *line.moves)))


def _line(text: str, board: chess.Board) -> Line:
    score, *moves = text.split()
    ahead = board.copy(stack=False)
    return Line(board, [ahead.push_uci(move) for move in moves], _score(score))


def _score(text: str) -> Score:
    if text == str(MateGiven):
        return MateGiven
    return Mate(int(text[1:])) if text[0] == "#" else Cp(int(text))
