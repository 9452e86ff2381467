import gc
import gzip
import os
import struct
import subprocess
import sys
import tracemalloc
from pathlib import Path

import chess
import chess.pgn
import chess.polyglot
import pytest

from lancehead.engine.probes.book import Book
from lancehead.formats.fen import parse_fen
from lancehead.ui.cli.main import main

GAMES = """
[WhiteElo "2500"] [BlackElo "2400?"] 1. e4 e5 (1... a6) 2. Nf3 1-0
[WhiteElo "2500"] [BlackElo "1500"] 1. e4 c5 1/2-1/2
[WhiteElo "?"] 1. d4 d5 0-1
1. c4 *
"""


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch, compiled):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def build(tmp_path):
    def build(text, *options, output="out.bin"):
        (tmp_path / "games.txt").write_text(text)
        return main(["book", "build", "games.txt", "--output", output, *options])

    return build


def listed(*moves, fen=chess.STARTING_FEN, chess960=False):
    """What python-chess finds in the built book."""
    board = chess.Board(fen, chess960=chess960)
    for san in moves:
        board.push_san(san)
    with chess.polyglot.open_reader("out.bin") as reader:
        return {board.san(entry.move): entry.weight for entry in reader.find_all(board)}


def test_weights_follow_results_and_no_first_move_is_dropped(build, capsys):
    assert build(GAMES) == 0
    assert listed() == {"e4": 30, "c4": 10, "d4": 1}
    assert (listed("e4"), listed("d4")) == ({"c5": 10, "e5": 1}, {"d5": 20})
    assert capsys.readouterr() == ("out.bin: 7 moves in 4 positions (games: 4 used)\n", "")


def test_limits(build):
    build(GAMES, "--depth", "2")
    assert listed("e4")
    assert not listed("e4", "e5")
    build(GAMES, "--min-games", "2")
    assert (listed(), listed("e4")) == ({"e4": 30}, {})
    build(GAMES, "--min-rating", "2400")
    assert (listed(), listed("e4")) == ({"e4": 20}, {"e5": 1})


def test_transpositions_add_up_and_repetitions_do_not(build):
    build("1. d4 e6 2. c4 d5 *\n1. c4 e6 2. d4 d5 *\n1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 *")
    assert (listed("d4", "e6", "c4"), listed()["Nf3"]) == ({"d5": 20}, 10)


def test_castling_is_stored_as_king_takes_rook(build, tmp_path):
    fen = "r3k3/6P1/8/8/8/8/8/4K2R w Kq - 0 30"
    build(f'[FEN "{fen}"] 30. 0-0 0-0-0 31. g8=N *')
    codes = {code for _, code, _, _ in struct.iter_unpack(">QHHI", (tmp_path / "out.bin").read_bytes())}
    assert codes == {0o0407, 0o7470, 0o16676}  # in octal, the digits are piece, rank, file, rank, file


def test_chess960_games(build):
    fen = "bqnnrbkr/pppppppp/8/8/8/8/PPPPPPPP/BQNNRBKR w HEhe - 0 1"
    build(f'[Variant "Chess960"] [FEN "{fen}"] 1. g3 g6 2. Bg2 Bg7 3. O-O *')
    assert listed("g3", "g6", "Bg2", "Bg7", fen=fen, chess960=True) == {"O-O": 10}


def test_a_broken_game_is_reported_and_adds_nothing(build, capsys):
    assert build("1. e4 *\n1. d4 d5 2. Kd3 *\n1. c4 *", "--depth", "1") == 0
    out, err = capsys.readouterr()
    assert err == "lancehead: skipped games.txt, game 2, line 2: illegal move 2. Kd3\n"
    assert "2 used, 1 broken" in out
    assert set(listed()) == {"e4", "c4"}


@pytest.mark.parametrize(
    ("text", "options", "output", "cause"),
    [
        ("", [], "out.bin", "no PGN games"),
        (GAMES, ["--min-rating", "3000"], "out.bin", "4 below --min-rating"),
        (GAMES, ["--min-games", "9"], "out.bin", "no move is in 9"),
        (GAMES, [], "games.txt", "also an input"),
        (GAMES, [], "other.PGN", "a file of games"),
        (GAMES, [], "missing/out.bin", "out.bin: "),
    ],
)
def test_a_failed_build_changes_nothing(build, tmp_path, capsys, text, options, output, cause):
    (tmp_path / "out.bin").write_text("old")
    assert build(text, *options, "--overwrite", output=output) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out.bin": "old", "games.txt": text}


def test_only_a_book_is_replaced_unasked(build, tmp_path, capsys):
    (archive := tmp_path / "season.pgn.gz").write_bytes(games := gzip.compress(GAMES.encode()))
    assert build(GAMES, output=archive.name) == 1
    assert "this file exists" in capsys.readouterr().err and archive.read_bytes() == games
    assert build(GAMES) == build("1. g3 *") == 0
    assert listed() == {"g3": 10}


def test_memory_does_not_follow_the_file(build, tmp_path):
    build(GAMES)  # so that imports are not measured
    games = tmp_path / "long.pgn"
    games.write_text(f"1. e4 {{{'x' * 10_000}}} e5 *\n" * 1000)
    gc.collect()
    tracemalloc.start()
    main(["book", "build", "long.pgn", "--output", "out.bin"])
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert listed() == {"e4": 10_000}
    assert peak < games.stat().st_size / 2


def test_every_move_of_real_games_is_in_their_book(test_data):
    source = test_data / "openings" / "lines.pgn"
    assert main(["book", "build", str(source), "--output", "out.bin"]) == 0
    with source.open() as games, chess.polyglot.open_reader("out.bin") as reader:
        for _ in range(100):
            board = chess.Board()
            for move in chess.pgn.read_game(games).mainline_moves():
                assert move in [entry.move for entry in reader.find_all(board)]
                board.push(move)


@pytest.mark.parametrize(
    "position",
    [["--moves", "e4"], ["startpos", "--moves", "1. e2e4"], ["rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq"]],
)
def test_show_lists_moves(build, capsys, position):
    build(GAMES)
    capsys.readouterr()
    assert main(["book", "show", "--book", "out.bin", *position]) == 0
    rows = [row.split() for row in capsys.readouterr().out.splitlines()[1:]]
    assert rows == [["c5", "c7c5", "10", "90.9%"], ["e5", "e7e5", "1", "9.1%"]]


def test_show_says_when_out_of_book(capsys):
    assert main(["book", "show", "--moves", "a3", "h6"]) == 0
    assert "no moves" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["show", "--book", "absent.bin"], "absent.bin"),
        (["show", "my.bin"], "--book"),
        (["show", "nonsense"], "bad FEN"),
        (["show", "--moves", "e5"], "'e5'"),
        (["show", "--moves", "0000"], "'0000'"),
        (["build", "absent.pgn", "--output", "out.bin"], "absent.pgn"),
    ],
)
def test_bad_input_gets_one_line(capsys, words, cause):
    assert main(["book", *words]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_moves_before_a_null_move_are_used(build, capsys):
    assert build("1. d4 Nf6 2. -- d5 3. c4 0-1") == 0
    assert (listed(), listed("d4")) == ({"d4": 1}, {"Nf6": 20})
    assert "2 moves in 2 positions" in capsys.readouterr().out


@pytest.mark.parametrize("square", ["f6", "-"])
def test_a_pinned_pawn_counts_for_en_passant_however_the_fen_is_written(build, square):
    moves = "e4 e5 d4 exd4 e5 Qe7 h3 f5"
    build(f"{moves} Nf3 *")
    assert listed(*moves.split()) == {"Nf3": 10}
    board = parse_fen(f"rnb1kbnr/ppppq1pp/8/4Pp2/3p4/7P/PPP2PP1/RNBQKBNR w KQkq {square} 0 5")
    assert Book(Path("out.bin")).moves(board) == [(chess.Move.from_uci("g1f3"), 10)]


def test_games_from_a_pipe_with_nobody_reading_stderr():
    games = gzip.compress(f"1. Ke2 *\n{GAMES}".encode())
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "lancehead", "book", "build", "-", "--output", "out.bin"]
    assert subprocess.run(command, input=games, stderr=writer).returncode == 0
    os.close(writer)
    assert listed() == {"e4": 30, "c4": 10, "d4": 1}


CLUB = """
[White "Lee, Ann"] [Black "Bo"] 1. e4 c5 0-1
[White "Lee, Ann"] [Black "Cy"] 1. e4 e5 {a variation, for the full reader} (1... a6) 0-1
[White "ann lee"] [Black "Bo"] 1. d4 d5 1-0
[White "Bo"] [Black "Lee, Ann"] 1. c4 e6 1-0
[White "Bo"] [Black "Cy"] 1. f4 e5 1-0
"""


@pytest.mark.parametrize("games", [CLUB, CLUB.replace("] ", "]\n")])
def test_a_book_for_an_opponent_weighs_their_moves_by_habit_and_the_replies_by_results(build, capsys, games):
    assert build(games, "--player", "Ann Lee", "--color", "white") == 0
    assert (listed(), listed("e4"), listed("d4")) == ({"e4": 20, "d4": 10}, {"c5": 20, "e5": 20}, {"d5": 1})
    assert "3 used, 1 with the other colour, 1 of other players" in capsys.readouterr().out
    assert build(games, "--player", "Ann Lee", "--color", "Black") == 0
    assert (listed(), listed("c4")) == ({"c4": 20}, {"e6": 10})


def test_a_book_of_both_colours_holds_only_the_opponents_moves(build):
    assert build(CLUB, "--player", "Ann Lee") == 0
    assert (listed(), listed("e4"), listed("c4")) == ({"e4": 20, "d4": 10}, {}, {"e6": 10})


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--player", "Ann"], "commonest names are 'Bo'"), (["--color", "white"], "needs --player")],
)
def test_a_book_for_nobody_is_refused(build, capsys, options, message):
    assert build(CLUB, *options) == 1
    assert message in capsys.readouterr().err and not Path("out.bin").exists()
