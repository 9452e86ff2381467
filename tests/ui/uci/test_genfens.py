"""`genfens`, as OpenBench runs it and at the prompt."""

import gzip
import random
import subprocess
import tracemalloc

import chess
import chess.engine
import pytest

import lancehead
from lancehead.lab.games import book_draws
from lancehead.ui.cli.main import main
from uci_process import COMMAND, UciProcess

pytestmark = pytest.mark.usefixtures("compiled")
PREFIX = "info string genfens "


def fens(lines):
    assert all(line.startswith(PREFIX) for line in lines), lines
    return [line.removeprefix(PREFIX) for line in lines]


@pytest.fixture
def genfens(capsys):
    def run(request):
        assert main([f"genfens {request}", "quit"]) == 0
        return fens(capsys.readouterr().out.splitlines())

    return run


def test_openings_are_different_playable_and_mostly_level(genfens):
    openings = genfens(f"30 seed {2**64 - 1} book None ")
    boards = list(map(chess.Board, openings))
    assert len(set(openings)) == 30 and all(len(fen.split()) == 6 for fen in openings)
    assert all(board.is_valid() and not board.is_game_over() for board in boards)
    assert {board.ply() for board in boards} == {8, 9}
    with lancehead.Engine() as engine:
        scores = [engine.analyse(board, chess.engine.Limit(depth=9))["score"].white() for board in boards]
    assert sum(abs(score.score(mate_score=10_000)) > 350 for score in scores) <= 2


def test_the_seed_alone_decides(genfens):
    typed = subprocess.check_output(COMMAND, input="bench 3\ngenfens 4 seed 7 book None\nquit\n", text=True)
    assert genfens("4 seed 7 book None") == fens(typed.splitlines()[-4:]) == genfens("4 seed 7")
    assert not set(genfens("4 seed 7")) & set(genfens(f"4 seed {7 + 2**32}"))


def test_a_book_gives_the_starts_even_if_they_are_lost_or_chess960(genfens, tmp_path):
    starts = ["4k3/pppppppp/8/8/8/8/PPPPPPPP/QQQQK3 w - - 0 1", "1r2k1r1/p7/8/8/8/8/P7/1R2K1R1 w GBgb - 0 1"]
    (book := tmp_path / "My Book.epd").write_text("\n".join(starts))
    assert sorted(genfens(f"2 seed 1 book {book} plies 0")) == sorted(starts)
    assert [chess.Board(fen, chess960=True).ply() in (2, 3) for fen in genfens(f"2 book {book} plies 2")] == [True] * 2


def after_a_move_each(number):
    board = chess.Board.from_chess960_pos(number)
    for move in ("a2a3", "h7h6"):
        board.push_uci(move)
    return board


def test_a_chess960_book_keeps_rights_that_are_written_as_in_chess(genfens, tmp_path):
    boards = [after_a_move_each(number) for number in (518, *range(0, 960, 100))]
    (book := tmp_path / "book.epd").write_text("\n".join(board.epd() + " hmvc 0; fmvn 2;" for board in boards))
    assert book.read_text().count(" KQkq ") == 11
    assert sorted(genfens(f"11 book {book} plies 0")) == sorted(board.shredder_fen() for board in boards)


def test_stale_rights_do_not_turn_a_book_into_chess960(genfens, tmp_path):
    castled, rook_moved = "r4rk1/p7/8/8/8/8/P7/R4RK1 w KQkq - 0 1", "r3k2r/p7/8/8/8/8/P7/R3K1R1 w KQkq - 0 1"
    (book := tmp_path / "book.epd").write_text("\n".join([castled] * 5 + [chess.STARTING_FEN] * 5 + [rook_moved]))
    assert {fen.split()[2] for fen in genfens(f"11 book {book} plies 0")} == {"-", "KQkq", "Qkq"}


def numbered_fens(count):
    return [f"4k3/p7/8/8/8/8/P7/4K3 w - - 0 {number}" for number in range(1, count + 1)]


@pytest.mark.parametrize(
    "save",
    [
        lambda lines: "\n".join(lines).encode(),
        lambda lines: "\r\n".join(["# my book", *lines, "", ""]).encode("utf-8-sig"),
        lambda lines: "\r".join(lines).encode(),
        lambda lines: "\n".join(lines).encode("utf-16"),
        lambda lines: gzip.compress("\n".join(lines).encode()),
    ],
)
def test_a_large_book_gives_each_position_once_however_it_is_saved(save, tmp_path, monkeypatch):
    monkeypatch.setattr(book_draws, "INDEXED_BYTES", 0)
    monkeypatch.setattr("lancehead.files.line_index._BLOCK", 256)
    (book := tmp_path / "book").write_bytes(save(lines := numbered_fens(150)))
    boards = book_draws.drawn_positions(book, False, random.Random(1))
    drawn = [next(boards).fen() for _ in lines]
    assert drawn != lines and sorted(drawn) == sorted(lines)


def test_a_large_book_is_not_held_in_memory(tmp_path):
    (book := tmp_path / "book.epd").write_text("\n".join(numbered_fens(200_000)))
    tracemalloc.start()
    try:
        next(book_draws.drawn_positions(book, False, random.Random(1)))
        assert tracemalloc.get_traced_memory()[1] < book.stat().st_size / 4
    finally:
        tracemalloc.stop()


def test_a_bad_line_of_a_book_is_named_before_any_opening(tmp_path, capsys):
    (book := tmp_path / "book.epd").write_text("\n".join([*numbered_fens(20), "8/8/8/8/8/8/8/K7 w - -"]))
    assert main(["genfens", f"1 book {book}"]) == 1
    output, errors = capsys.readouterr()
    assert not output and "line 21: impossible" in errors


@pytest.mark.parametrize(
    ("request_text", "cause"),
    [("many", "'many'"), ("3 seed x", "seed x"), ("3 book None depth 4", "depth 4"), ("3 book gone.epd", "gone.epd")],
)
def test_a_bad_request_is_one_line(request_text, cause, capsys):
    assert main(["genfens", *request_text.split()]) == 1
    output, errors = capsys.readouterr()
    assert not output and cause in errors and errors.count("\n") == 1


def test_at_the_prompt_no_message_passes_for_an_opening_and_stop_is_obeyed():
    with UciProcess() as engine:
        engine.send("genfens")
        assert engine.until("info string")[0].startswith("info string expected 'genfens N")
        engine.send("genfens 1000000")
        engine.until(PREFIX)
        engine.send("stop")
        assert all(chess.Board(fen).is_valid() for fen in fens(engine.until("info string stopped")[:-1]))
