"""Exercises as PGN, in files that a lichess study can take."""

import re
import zlib
from collections.abc import Iterable
from pathlib import Path

import chess
import chess.pgn

from lancehead.formats.pgn.comments import set_comments
from lancehead.review.exercises import Exercise
from lancehead.review.record import Review
from lancehead.review.released import are_old_puzzles

STUDY_SIZE = 64  # lichess drops the games after these
_SOURCE_TAGS = ("Site", "Date", "Round", "White", "Black", "Link")
_SEAL_TAG = "LanceheadPuzzle"
_SEAL = re.compile(rf'^\[{_SEAL_TAG} "(\w+)"\]\n', re.MULTILINE)
_MOST_BYTES = 1 << 24


def puzzle_texts(reviews: Iterable[Review]) -> list[str]:
    """Each exercise as a game. The answer is the main line, as trainers expect, and other good moves are variations."""
    exercises = ((exercise, review) for review in reviews for exercise in review.exercises)
    return [_sealed(_puzzle(exercise, number, review)) for number, (exercise, review) in enumerate(exercises, start=1)]


def part_path(path: Path, part: int) -> Path:
    """Where the second file of puzzles goes, and so on."""
    return path.with_name(f"{path.stem}.part{part}{path.suffix}")


def later_parts(path: Path) -> list[Path]:
    """The files beside `path` that have such names."""
    name = re.compile(rf"{re.escape(path.stem)}\.part\d+{re.escape(path.suffix)}")
    return sorted(each for each in path.parent.glob("*.part*") if name.fullmatch(each.name))


def is_puzzles(path: Path) -> bool:
    """Whether the file holds our puzzles and nothing else, so that writing them again loses nothing."""
    with path.open(encoding="utf-8", errors="replace") as file:
        text = file.read(_MOST_BYTES)
    puzzles = re.split(r"\n\n(?=\[Event )", text)
    return all(_SEAL.findall(each) == [_seal_of(_SEAL.sub("", each))] for each in puzzles) or are_old_puzzles(text)


def _puzzle(exercise: Exercise, number: int, review: Review) -> chess.pgn.Game:
    game = chess.pgn.Game()
    game.headers.update({name: review.headers[name] for name in _SOURCE_TAGS if name in review.headers})
    game.setup(exercise.board)
    solver = chess.COLOR_NAMES[exercise.board.turn]
    game.headers.update(Event=f"Puzzle {number}", Annotator="Lancehead", Orientation=solver)
    set_comments(game, [exercise.task])
    game.add_line(exercise.answer.moves, comment=exercise.lesson)
    for node, (_, *others) in zip([game, *game.mainline()][::2], exercise.good_moves, strict=True):
        for move in others:
            node.add_variation(move, comment="Also good.")
    return game


def _sealed(game: chess.pgn.Game) -> str:
    """The text, with a checksum that shows whether anyone has changed it."""
    game.headers[_SEAL_TAG] = _seal_of(game.accept(chess.pgn.StringExporter(columns=80)))
    return game.accept(chess.pgn.StringExporter(columns=80))


def _seal_of(text: str) -> str:
    return f"{zlib.crc32(''.join(text.split()).encode(errors='replace')):08x}"
