import random
import subprocess
import sys
from pathlib import Path

import chess
import chess.pgn
import pytest

from lancehead.engine.probes.book import BUILT_IN, Book

BOOKS = Path(__file__).parents[2] / "books"
TAGS = '[Opening "Test"]\n[Weight "3"]\n\n'


def script(name, *arguments):
    return subprocess.run([sys.executable, BOOKS / name, *arguments], capture_output=True, text=True)


def test_the_built_in_book_is_built_from_the_repertoire(tmp_path):
    assert script("build.py", "--output", tmp_path / "book.bin").stderr == ""
    assert (tmp_path / "book.bin").read_bytes() == BUILT_IN.read_bytes(), "run: python books/build.py"


def test_the_book_plays_no_move_that_any_line_marks_as_dubious():
    book, marked = Book(), 0
    for path in (BOOKS / "repertoire").glob("*.pgn"):
        with path.open(encoding="utf-8") as stream:
            while line := chess.pgn.read_game(stream):
                for node in filter(lambda node: node.nags, line.mainline()):
                    assert node.move not in dict(book.moves(node.parent.board())), line.headers["Opening"]
                    marked += 1
    assert marked > 50


def test_every_first_move_has_an_answer():
    book, board = Book(), chess.Board()
    for move in chess.Board().legal_moves:
        board.push(move)
        assert book.moves(board), move
        board.pop()


def test_games_stay_in_the_book_for_about_sixteen_plies():
    book, rng, lengths = Book(), random.Random(1), []
    for _ in range(200):
        board = chess.Board()
        while move := book.choose(board, best=False, rng=rng):
            board.push(move)
            assert not board.is_repetition(2)
        lengths.append(board.ply())
    assert sum(length >= 16 for length in lengths) >= 180


@pytest.mark.parametrize(
    ("text", "cause"),
    [("1. e4 *", "Opening tag"), (TAGS + "1. e5 *", "illegal move"), (TAGS + "1. e4 (1. d4) *", "no variations")],
)
def test_a_faulty_line_stops_the_build(tmp_path, text, cause):
    (tmp_path / "lines.pgn").write_text(text)
    result = script("build.py", "--repertoire", tmp_path, "--output", tmp_path / "book.bin")
    assert (result.returncode, (tmp_path / "book.bin").exists()) == (1, False)
    assert cause in result.stderr


@pytest.mark.parametrize(("mark", "status", "report"), [("", 1, "Test: 2. Ba6 scores"), ("?!", 0, "0 unsound")])
def test_the_engine_check_finds_a_blunder_unless_it_is_marked(tmp_path, stockfish, mark, status, report):
    (tmp_path / "lines.pgn").write_text(f"{TAGS}1. e4 e5 2. Ba6{mark} Nxa6 *")
    result = script("check.py", stockfish, "--repertoire", tmp_path, "--nodes", "3000")
    assert result.returncode == status
    assert report in result.stdout
