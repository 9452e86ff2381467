"""What the shared stress test, which `.ci/run` also runs, leaves out."""

import re
import subprocess
import sys

import chess
import chess.engine
import pytest

from uci_process import COMMAND, UciProcess

pytestmark = pytest.mark.usefixtures("compiled")


@pytest.fixture
def engine():
    with UciProcess() as process:
        yield process


def test_an_info_line_has_every_field(engine):
    *_, info, best = engine.go("position startpos", "go depth 8")
    fields = r"depth 8 seldepth \d+ multipv 1 score cp -?\d+ nodes \d+ nps \d+ hashfull \d+ tbhits 0 time \d+"
    moves = re.fullmatch(rf"info {fields} pv (\w+) (\w+).*", info)
    assert best == f"bestmove {moves[1]} ponder {moves[2]}"


def test_a_long_search_names_the_current_move(engine):
    engine.send("position startpos", "go infinite")
    while "currmove" not in (line := engine.until("info")[-1]):
        pass
    assert chess.Move.from_uci(re.search(r"currmove (\w+) currmovenumber \d+", line)[1]) in chess.Board().legal_moves
    engine.go("stop")


def test_d_and_help(engine):
    shown = engine.ask("position startpos moves e2e4 f7f6 d1h5", "d")
    assert "Fen: rnbqkbnr/ppppp1pp/5p2/7Q/4P3/8/PPPP1PPP/RNB1KBNR b KQkq - 1 2" in shown
    assert "Checkers: h5" in shown
    assert any("go perft" in line for line in engine.ask("help"))


def test_take_backs_and_new_games_are_followed(engine):
    for moves in ("e2e4 e7e5 g1f3", "e2e4 c7c5", "e2e4 c7c5 e2e4", "e2e4 c7c5 b1c3", "d2d4", "", "d2d4 0000"):
        shown = engine.ask(f"position startpos moves {moves}", "d")
        if moves.endswith("c7c5 e2e4"):
            assert "illegal move 'e2e4', number 3" in shown[0]
        else:
            board = chess.Board()
            for move in moves.split():
                board.push_uci(move)
            assert f"Fen: {board.fen()}" in shown


def test_perft_finishes_although_quit_follows():
    lines = subprocess.run(COMMAND, input="go perft 4\nquit\n", capture_output=True, text=True, check=True).stdout
    assert "e2e4: 13160" in lines.splitlines()
    assert "Nodes searched: 197281" in lines.splitlines()


def test_perft_obeys_stop(engine):
    engine.ask("go perft 15")
    engine.send("stop")
    assert engine.until("info string", timeout=30) == ["info string perft was stopped"]


def test_a_bad_position_gives_null_moves_until_a_good_one(engine):
    assert "White has no king" in engine.ask("position fen 4k3/8/8/8/8/8/8/8 w - - 0 1")[0]
    assert [engine.go("go depth 1")[-1] for _ in range(2)] == ["bestmove 0000"] * 2
    assert "longer than" in engine.ask("position startpos", "position startpos moves" + " e2e4" * 300_000)[0]
    assert engine.go("go depth 1")[-1] == "bestmove 0000"
    assert engine.go("position startpos", "go depth 1")[-1] != "bestmove 0000"


def test_a_hash_that_cannot_be_allocated_keeps_the_old_table(engine):
    first = engine.go("position startpos", "go depth 10")[-2]
    [message] = engine.ask("setoption name Hash value 1048576")
    assert re.fullmatch("info string cannot allocate Hash 1048576: .*; keeping 16", message)
    again = engine.go("go depth 10")[-2]
    cleared = engine.go("setoption name clear hash", "go depth 10")[-2]
    nodes = [re.search(r"nodes (\d+)", line)[1] for line in (first, again, cleared)]
    assert nodes[0] == nodes[2] != nodes[1]


def test_search_parameters_can_be_set_but_are_not_listed(engine):
    assert not any("razoring" in line for line in engine.ask("uci"))
    assert engine.ask("setoption name razoring_margin value 300") == []
    assert "from 50 to 800" in engine.ask("setoption name razoring_margin value 1")[0]


def test_lichess_bots_defaults_are_accepted_and_a_game_is_played():
    options = {"Move Overhead": 100, "Threads": 4, "Hash": 512, "UCI_ShowWDL": True, "SyzygyPath": "./syzygy/"}
    with chess.engine.SimpleEngine.popen_uci(COMMAND, timeout=60) as engine:
        engine.configure(options)
        board = chess.Board()
        while not board.is_game_over() and board.ply() < 40:
            board.push(engine.play(board, chess.engine.Limit(white_clock=0.4, black_clock=0.001), ponder=True).move)
    assert board.ply() == 40 or board.is_game_over()


def test_a_bug_in_the_search_still_gets_the_gui_an_answer():
    broken = (
        "import lancehead.engine.controller as c, lancehead.ui.cli.main as m; c.Controller.search = None; m.main([])"
    )
    with UciProcess([sys.executable, "-c", broken]) as engine:
        cause, best = engine.go("go depth 1")
        assert "internal error: TypeError" in cause and best == "bestmove 0000"
