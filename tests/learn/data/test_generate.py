import random
import re
import subprocess

import numpy as np
import pytest

from lancehead.compiled.board.position import Position
from lancehead.compiled.learning.games import DETOURS
from lancehead.compiled.learning.records import Record, pack, unpack
from lancehead.compiled.learning.teacher import PAWN_VALUE, teacher_value
from lancehead.learn.data.layouts import PAGED, RECORD
from lancehead.learn.data.record_file import HEADER_SIZE
from lancehead.learn.data.starts import choose_start
from lancehead.learn.data.teacher import read_teacher
from lancehead.native import machine_code
from lancehead.native.bridge import to_position
from lancehead.ui.cli.main import main
from random_play import random_boards, sample_boards
from recorded_positions import board_of

pytestmark = pytest.mark.usefixtures("compiled")


def generate(path, positions, *words):
    return main(["learn", "generate", "--positions", str(positions), "--output", str(path), *map(str, words)])


def test_a_record_keeps_the_pieces_the_turn_and_the_castling_rights():
    record, after = Record(), Position()
    for board in (*random_boards(1, 2), *random_boards(1, 2, plies=40, chess960=True)):
        board.ep_square = None
        pack(before := to_position(board), record)
        assert unpack(record, after)
        assert (after.key, after.castling_rooks) == (before.key, before.castling_rooks)
        assert board_of(np.frombuffer(bytes(record), RECORD)[0]).board_fen() == board.board_fen()


def test_random_bytes_are_no_record():
    rng = random.Random(1)
    assert not any(unpack(Record.from_buffer_copy(rng.randbytes(30) + b"\0\0"), Position()) for _ in range(2000))


def test_starts_are_legal_and_varied():
    rng = random.Random(1)
    boards = [choose_start(rng, None) for _ in range(400)]
    assert all(board.is_valid() for board in boards)
    assert 5 < sum(board.chess960 for board in boards) < 50
    assert 40 < sum(len(board.piece_map()) < 22 for board in boards) < 120


def test_records_are_quiet_legal_and_in_the_order_of_their_games(records):
    found = np.fromfile(records, RECORD, offset=HEADER_SIZE)
    assert (len(found), RECORD.itemsize) == (20_000, 32)
    assert (np.diff(found["game"].astype(int)) >= 0).all()
    assert set(found["result"]) == {0, 100, 200}
    assert np.corrcoef(found["score"], found["result"])[0, 1] > 0.3
    assert all(board.is_valid() and not board.is_check() for board in map(board_of, found[::50]))


@pytest.mark.parametrize("kept", [100, HEADER_SIZE + 32 * 9000 + 7])
def test_a_cut_file_resumes_to_the_same_bytes_at_any_concurrency(records, tmp_path, kept):
    (path := tmp_path / "cut").write_bytes(records.read_bytes()[:kept] + bytes(64))
    assert generate(path, 20_000, "--depth", 1, "--concurrency", 1 + (kept > 100), "--resume") == 0
    assert path.read_bytes() == records.read_bytes()


def test_records_that_were_joined_on_are_not_cut_off(records, tmp_path, capsys):
    (path := tmp_path / "joined").write_bytes(both := records.read_bytes() * 2)
    assert generate(path, 90_000, "--depth", 1, "--resume") == 1
    assert "has been joined to it" in capsys.readouterr().err and path.read_bytes() == both


def test_by_default_it_takes_only_the_cores_that_it_may_use(compiled, tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr("os.cpu_count", lambda: 64)
    monkeypatch.setattr("os.sched_getaffinity", lambda pid: {0, 5, 9}, raising=False)
    monkeypatch.setattr("lancehead.learn.data.generate.generate", lambda *given: asked.append(given[-2]))
    assert main(["learn", "generate", "--positions", "1", "--output", str(tmp_path / "games.records")]) == 0
    assert asked == [3]


def test_an_existing_file_is_never_mixed_or_replaced(records, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(machine_code, "load_if_cached", lambda: pytest.fail("a refusal must not wait for a compile"))
    (path := tmp_path / "copy").write_bytes(records.read_bytes())
    (other := tmp_path / "notes").write_text("some notes\n")
    for target, words, cause in (
        (path, ["--depth", 1], "--resume"),
        (path, ["--depth", 1, "--seed", 5, "--resume"], "other settings (seed)"),
        (other, ["--resume"], "was not written by"),
        (tmp_path / "new", ["--teacher", other], "export_net"),
    ):
        assert generate(target, 30_000, *words) == 1
        assert cause in capsys.readouterr().err
    assert (path.read_bytes(), other.read_text()) == (records.read_bytes(), "some notes\n")


def test_a_search_with_the_network_gives_other_labels_which_are_never_mixed(records, tmp_path, capsys):
    path = tmp_path / "searched"
    assert generate(path, 2000, "--depth", 1, "--network", "built-in", "--concurrency", 1) == 0
    searched, linear = (np.fromfile(each, RECORD, 2000, offset=HEADER_SIZE)["score"] for each in (path, records))
    assert (searched != linear).mean() > 0.9
    assert generate(path, 3000, "--depth", 1, "--resume") == 1
    assert "other settings (network)" in capsys.readouterr().err
    assert generate(tmp_path / "new", 10, "--network", records) == 1
    assert "not a Lancehead network" in capsys.readouterr().err
    assert not (tmp_path / "new").exists()


def test_the_teacher_labels_as_stockfish_evaluates(teacher, stockfish, tmp_path):
    assert generate(tmp_path / "taught", 20_000, "--teacher", teacher, "--concurrency", 1) == 0
    taught = np.fromfile(tmp_path / "taught", RECORD, offset=HEADER_SIZE)[::500]
    boards = [*map(board_of, taught), *(board for board in sample_boards(2, 40) if not board.is_check())]
    commands = "".join(f"position fen {board.fen()}\neval\n" for board in boards)
    shown = subprocess.run([stockfish], input=commands, capture_output=True, encoding="utf-8", check=True).stdout
    expected = [float(number) for number in re.findall(r"NNUE evaluation +(\S+) \(white", shown)]
    network = read_teacher(teacher)
    found = [teacher_value(network, to_position(board)) / PAWN_VALUE * (1 if board.turn else -1) for board in boards]
    assert found == pytest.approx(expected, abs=0.006)
    assert taught["score"] / 120 == pytest.approx(expected[: len(taught)], abs=0.011)


def read_pages(path):
    return PAGED.unpack(np.fromfile(path, PAGED.unit, offset=HEADER_SIZE))


@pytest.fixture(scope="module")
def from_searches(teacher, tmp_path_factory):
    path = tmp_path_factory.mktemp("searches") / "records"
    assert generate(path, 100_000, "--teacher", teacher, "--from-searches", "--concurrency", 1) == 0
    return path


def test_positions_from_searches_are_often_not_quiet_and_seldom_bare(from_searches, teacher):
    def hangs_a_piece(board):
        return any(not board.is_attacked_by(not board.turn, move.to_square) for move in board.generate_legal_captures())

    found = read_pages(from_searches)
    boards, network = list(map(board_of, found[::250])), read_teacher(teacher)
    assert len(found) == 100_000 > from_searches.stat().st_size / 14
    assert all(board.is_valid() and not board.is_check() for board in boards)
    assert np.mean(list(map(hangs_a_piece, boards))) > 0.2
    assert np.mean([len(board.piece_map()) <= 12 for board in boards]) < 0.3
    labels = [teacher_value(network, to_position(board)) * (1 if board.turn else -1) for board in boards]
    assert found["score"][::250] == pytest.approx(np.multiply(labels, 120 / PAWN_VALUE), abs=1)


def test_cut_pages_resume_to_the_same_bytes_and_are_not_learned_until_then(from_searches, teacher, tmp_path, capsys):
    (path := tmp_path / "cut").write_bytes(from_searches.read_bytes()[:-70_300] + bytes(3000))
    assert main(["learn", "network", str(path), "--width", "32", "--output", str(tmp_path / "network")]) == 1
    assert "its end is damaged" in capsys.readouterr().err
    assert generate(path, 100_000, "--teacher", teacher, "--resume") == 1
    assert "other settings (positions)" in capsys.readouterr().err
    assert generate(path, 100_000, "--teacher", teacher, "--from-searches", "--concurrency", 1, "--resume") == 0
    assert path.read_bytes() == from_searches.read_bytes()


@pytest.mark.parametrize("words", [["--from-searches"], ["--near", "games.pgn"]])
def test_positions_that_were_not_searched_need_a_teacher(tmp_path, capsys, words):
    assert generate(tmp_path / "records", 10, *words) == 1
    assert f"{words[0]} needs --teacher" in capsys.readouterr().err


PAWN_ENDING = '[FEN "8/pp3kpp/8/8/8/8/PP3KPP/8 w - - 0 30"]\n[Result "1/2-1/2"]\n\n' + "Ke3 Ke6 Kf2 Kf7 " * 20 + "\n\n"
ROOK_ENDING = '[FEN "r7/pp3kpp/8/8/8/8/PP3KPP/R7 w - - 0 30"]\n[Result "1/2-1/2"]\n\nRb1 Rb8\n\n'


def test_excursions_come_as_often_from_a_short_game_as_from_a_long_one(teacher, tmp_path):
    (games := tmp_path / "games.pgn").write_text(PAWN_ENDING + ROOK_ENDING)
    assert generate(tmp_path / "near", 20_000, "--teacher", teacher, "--near", games, "--concurrency", 1) == 0
    found = np.fromfile(tmp_path / "near", RECORD, offset=HEADER_SIZE)
    _, firsts, lengths = np.unique(found["game"], return_index=True, return_counts=True)
    starts = list(map(board_of, found[firsts]))
    assert {len(board.piece_map()) for board in starts} == {10, 12} and lengths.max() <= 10 * (1 + DETOURS)
    assert 0.4 < np.mean([bool(board.rooks) for board in starts]) < 0.6
    assert len(np.unique(found[["occupied", "pieces"]])) > len(found) / 2


def test_excursions_resume_to_the_same_bytes_but_only_from_the_same_games(teacher, tmp_path, capsys):
    (games := tmp_path / "games.pgn").write_text(PAWN_ENDING + ROOK_ENDING)
    words = ["--teacher", teacher, "--from-searches", "--near", games, "--concurrency", 1]
    assert generate(whole := tmp_path / "whole", 30_000, *words) == 0
    assert generate(cut := tmp_path / "cut", 12_345, *words) == 0
    assert generate(cut, 30_000, *words, "--resume") == 0
    assert cut.read_bytes() == whole.read_bytes()
    games.write_text(ROOK_ENDING)
    assert generate(cut, 40_000, *words, "--resume") == 1
    assert "other settings (starts)" in capsys.readouterr().err


def test_excursions_need_games_that_can_be_read(records, teacher, tmp_path, capsys):
    (damaged := tmp_path / "damaged").write_bytes(records.read_bytes()[:HEADER_SIZE] + b"\xff" * 32)
    (empty := tmp_path / "empty.pgn").touch()
    for games, cause in ((damaged, "are damaged"), (empty, "no PGN games"), (tmp_path / "absent.pgn", "absent.pgn")):
        assert generate(tmp_path / "new", 10, "--teacher", teacher, "--near", games, "--concurrency", 1) == 1
        assert cause in capsys.readouterr().err
