"""`genfens`, as OpenBench runs it and at the prompt."""

import subprocess

import chess
import chess.engine
import pytest

import lancehead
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
