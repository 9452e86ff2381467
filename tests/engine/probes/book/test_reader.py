import os
import random
import re
import struct
import subprocess
import sys
from collections import Counter
from pathlib import Path

import chess
import chess.polyglot
import pytest

from lancehead.engine.probes.book import BUILT_IN, Book
from lancehead.errors import InputError
from peers import lacking

GNUCHESS_BOOK = Path("/usr/share/games/gnuchess/book.bin")
CASTLES = "r3k2r/8/8/8/8/8/8/R3K2R {} KQkq - 0 1"
WHOLE = BUILT_IN.read_bytes()


def entry(board, uci, weight=1):
    move = chess.Move.from_uci(uci)
    code = move.to_square + 64 * move.from_square + 4096 * " nbrq".index(uci[4:] or " ")
    return struct.pack(">QHHI", chess.polyglot.zobrist_hash(board), code, weight, 0)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "my book.bin"


@pytest.fixture
def book_of(path):
    def make(board, **weights):
        path.write_bytes(b"".join(entry(board, uci, weight) for uci, weight in weights.items()))
        return Book(path)

    return make


def best(book, board, allowed=None):
    allowed = None if allowed is None else [chess.Move.from_uci(uci) for uci in allowed]
    move = book.choose(board, best=True, rng=random.Random(0), allowed=allowed)
    return move and move.uci()


def assert_agrees_with_python_chess(path):
    book, rng, plies = Book(path), random.Random(1), 0
    with chess.polyglot.open_reader(path) as oracle:
        for _ in range(40):
            board = chess.Board()
            while board.ply() < 30:
                expected = Counter()
                for found in oracle.find_all(board, minimum_weight=0):
                    expected[found.move] += found.weight
                assert dict(book.moves(board)) == dict(expected)
                if not (move := book.choose(board, best=False, rng=rng)):
                    break
                board.push(move)
                plies += 1
    assert plies >= 40


def test_the_built_in_book_agrees_with_python_chess():
    assert_agrees_with_python_chess(BUILT_IN)


def test_a_large_book_agrees_with_python_chess(test_data):
    assert_agrees_with_python_chess(test_data / "books" / "performance.bin")


def test_gnuchess_book_agrees_with_python_chess():
    if not GNUCHESS_BOOK.exists():
        lacking("gnuchess-book is not installed")
    assert_agrees_with_python_chess(GNUCHESS_BOOK)


def test_a_one_sided_book_underpromotes(test_data):
    board = chess.Board()
    for san in ["d4", "d5", "c4", "e5", "dxe5", "d4", "e3", "Bb4+", "Bd2", "dxe3", "Bxb4", "exf2+", "Ke2"]:
        board.push_san(san)
    assert best(Book(test_data / "books" / "lasker-trap.bin"), board) == "f2g1n"


def test_best_is_the_heaviest_legal_allowed_move(book_of):
    board = chess.Board()
    book = book_of(board, g1f3=1, e2e5=99, a1h5=50, e2e4=5, d2d4=3, g2g4=0)
    assert best(book, board) == "e2e4"
    assert best(book, board, ["g1f3", "d2d4", "a2a3"]) == "d2d4"
    assert best(book, board, ["g2g4", "e2e5", "0000"]) is None
    assert best(book, board, []) is None
    assert best(book, chess.Board(CASTLES.format("w"))) is None


def test_random_moves_follow_the_weights(book_of):
    board, rng = chess.Board(), random.Random(3)
    book = book_of(board, e2e4=3, d2d4=1, g2g4=0)
    counts = Counter(book.choose(board, best=False, rng=rng).uci() for _ in range(1000))
    assert set(counts) == {"e2e4", "d2d4"}
    assert 700 < counts["e2e4"] < 800


@pytest.mark.parametrize("chess960", [False, True])
@pytest.mark.parametrize(
    ("turn", "notations"), [("w", "e1g1 e1h1"), ("w", "e1c1 e1a1"), ("b", "e8g8 e8h8"), ("b", "e8c8 e8a8")]
)
def test_castling_comes_out_in_the_notation_of_the_board(book_of, chess960, turn, notations):
    board, notations = chess.Board(CASTLES.format(turn), chess960=chess960), notations.split()
    for stored in notations:
        for allowed in (None, notations[:1], notations[1:]):
            assert best(book_of(board, **{stored: 1}), board, allowed) == notations[chess960]


def test_moves_that_only_look_like_castling(book_of):
    rook = chess.Board("4k3/8/8/8/8/8/K7/4R3 w - - 0 1")
    assert best(book_of(rook, e1h1=1), rook) == "e1h1"
    shuffled = chess.Board("5k2/8/8/8/8/8/8/5K1R w H - 0 1", chess960=True)
    book = book_of(shuffled, f1g1=2, f1h1=1)
    assert [shuffled.san(move) for move, _ in book.moves(shuffled)] == ["Kg1", "O-O+"]
    no_rights = chess.Board("4k3/8/8/8/8/8/8/4K2R w - - 0 1")
    assert best(book_of(no_rights, e1h1=1, e1g1=1), no_rights) is None


def test_notes_and_deleted_entries_are_passed_over(path):
    board = chess.Board()
    path.write_bytes(bytes(8) + b"@PG@\n1.0" + entry(board, "e2e4")[:8] + bytes(8) + entry(board, "d2d4"))
    assert best(Book(path), board) == "d2d4"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(b"", "empty", id="empty"),
        pytest.param(WHOLE[:9], "too short", id="short"),
        pytest.param(WHOLE[:-5], "truncated", id="cut in an entry"),
        pytest.param(WHOLE[: len(WHOLE) // 32 * 16], r"truncated: only about [45]\d%", id="cut between entries"),
        pytest.param(WHOLE[:8000] + bytes(8000), "out of order", id="unfinished download"),
        pytest.param(WHOLE * 2, "out of order", id="two books joined"),
        pytest.param(bytes(4096), "not a Polyglot book", id="zeros"),
        pytest.param(b"1. e4 e5 2. Nf3\n" * 64, "not a Polyglot book", id="text"),
        pytest.param(random.Random(4).randbytes(4096), "not a Polyglot book", id="noise"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(path, content, cause):
    path.write_bytes(content)
    with pytest.raises(InputError, match=f"{re.escape(str(path))}: .*{cause}"):
        Book(path)


def test_what_is_no_file_is_refused(path):
    for name, cause in ((path, path.name), (path.parent, "folder"), (Path("a\0b"), "null")):
        with pytest.raises(InputError, match=cause):
            Book(name)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_without_waiting(path):
    os.mkfifo(path)
    with pytest.raises(InputError, match="not a regular file"):
        Book(path)


def test_a_book_may_change_while_in_use(path, book_of):
    board = chess.Board()
    path.write_bytes(WHOLE)
    book = Book(path)
    os.truncate(path, 4000)
    with pytest.raises(InputError, match="truncated"):
        book.moves(board)
    book_of(board, a2a3=1)
    assert best(book, board) == "a2a3"
    path.unlink()
    with pytest.raises(InputError, match=path.name):
        book.moves(board)


def test_seeded_corruption_never_yields_an_illegal_move(path):
    rng, played = random.Random(5), 0
    for _ in range(150):
        damaged = bytearray(WHOLE)
        for _ in range(rng.choice([1, 10, 100])):
            damaged[rng.randrange(len(damaged))] = rng.randrange(256)
        path.write_bytes(damaged)
        try:
            book, board = Book(path), chess.Board()
        except InputError:
            continue
        while board.ply() < 20 and (move := book.choose(board, best=False, rng=rng)):
            assert move in board.legal_moves
            board.push(move)
            played += 1
    assert played > 500


def test_opening_a_book_does_not_import_numpy():
    code = "import sys; from lancehead.engine.probes.book import Book; Book(); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
