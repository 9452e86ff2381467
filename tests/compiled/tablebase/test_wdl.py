import ctypes
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import chess
import chess.syzygy
import pytest

from endgames import opened, random_endgame, write_drawn_table, write_random_table
from lancehead.compiled.tablebase.placements import PIECE_PLACEMENTS, piece_placements
from lancehead.compiled.tablebase.probe import UNKNOWN, Tablebases, probe_mate, probe_wdl
from lancehead.engine.probes.tablebases import TablebaseSet, syzygy
from lancehead.native.bridge import to_position

pytestmark = pytest.mark.usefixtures("compiled")


def test_agrees_with_python_chess_on_every_table(test_data):
    tables, rng, seen = opened(test_data / "syzygy").compiled, random.Random(1), Counter()
    with chess.syzygy.open_tablebase(str(test_data / "syzygy")) as oracle:
        for path in sorted((test_data / "syzygy").glob("*.rtbw")):
            for _ in range(2000):
                board = random_endgame(rng, path.stem)
                wdl = oracle.probe_wdl(board)
                assert probe_wdl(tables, to_position(board)) == wdl, board.fen()
                seen[wdl] += 1
                seen["en passant"] += board.has_legal_en_passant()
    assert all(seen[kind] > 100 for kind in (-2, -1, 0, 1, 2, "en passant")), seen


def test_en_passant_as_the_only_move_is_not_stalemate(tmp_path):
    write_drawn_table(tmp_path / "KQPvKP.rtbw", 64)
    write_drawn_table(tmp_path / "KQPPvKP.rtbw", 64)
    after_capture = tmp_path / "KQPvKP.rtbw"
    after_capture.write_bytes(after_capture.read_bytes().replace(bytes([128, 2]), bytes([128, 4])))
    board = chess.Board("7k/5Q2/8/8/Pp6/1P6/8/K7 b - a3")
    assert [board.is_en_passant(move) for move in board.legal_moves] == [True]
    assert probe_wdl(opened(tmp_path).compiled, to_position(board)) == -2


@pytest.mark.parametrize(
    "name", ["KRBNvKQN", "KQRPvKBN", "KRPPvKRP", "KPPPPPvK", "KPPPvKPP", "KNNNvKBB", "KRBvKRB", "KPPvKPP", "KNNvKNN"]
)
def test_six_and_seven_pieces_agree_with_python_chess(tmp_path, name):
    rng = random.Random(name)
    write_random_table(tmp_path / f"{name}.rtbw", rng)
    tables, seen = opened(tmp_path).compiled, Counter()
    assert tables.largest == len(name) - 1
    with chess.syzygy.open_tablebase(str(tmp_path)) as oracle:
        while seen.total() < 150:
            board = random_endgame(rng, name)
            if not any(board.generate_legal_captures()):
                wdl = oracle.probe_wdl(board)
                assert probe_wdl(tables, to_position(board)) == wdl, board.fen()
                seen[wdl] += 1
    assert len(seen) >= 4


def test_the_numbers_of_placements_are_right():
    assert {count: len(piece_placements(count)) for count in PIECE_PLACEMENTS} == PIECE_PLACEMENTS


def test_no_tables_know_nothing():
    position = to_position(chess.Board("8/8/8/4k3/8/8/8/KQ6 w"))
    assert probe_wdl(Tablebases(), position) == probe_mate(Tablebases(), position) == UNKNOWN


def test_a_capture_into_a_missing_table_is_unknown(test_data, tmp_path):
    (tmp_path / "KQvKR.rtbw").write_bytes((test_data / "syzygy/KQvKR.rtbw").read_bytes())
    tables = opened(tmp_path).compiled
    assert probe_wdl(tables, to_position(chess.Board("8/8/8/4k3/8/7r/8/KQ6 w"))) == 2
    assert probe_wdl(tables, to_position(chess.Board("8/8/8/4k3/8/1r6/8/KQ6 w"))) == UNKNOWN


def test_threads_get_the_same_answers(test_data):
    tables, rng = opened(test_data / "syzygy").compiled, random.Random(2)
    positions = [to_position(random_endgame(rng, "KNNvKP")) for _ in range(1000)]

    def probe_all(_):
        return [probe_wdl(tables, position) for position in positions]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(probe_all, range(8))) == [probe_all(0)] * 8


@pytest.mark.parametrize("name", ["KQvK", "KPvK", "KNNvK", "KQvKR", "KPPvK", "KRvKR"])
def test_no_damage_makes_a_probe_leave_the_file(test_data, tmp_path, monkeypatch, name):
    """Each damaged file is probed between two different paddings, which must make no difference."""
    rng, sound = random.Random(name), (test_data / f"syzygy/{name}.rtbw").read_bytes()
    positions = [to_position(random_endgame(rng, name)) for _ in range(100)]
    tables, outcomes, margin = TablebaseSet(), Counter(), 1 << 16

    def probe_between(padding):
        def map_file(file, size):
            file.seek(0)
            padded = bytearray(padding * margin + file.read() + padding * margin)
            return (ctypes.c_uint8 * size).from_buffer(padded, margin)

        monkeypatch.setattr(syzygy, "map_file", map_file)
        outcomes["refused" if tables.open(str(tmp_path), patience=None) else "accepted"] += 1
        return [probe_wdl(tables.compiled, position) for position in positions]

    for _ in range(150):
        content, reach = bytearray(sound), min(len(sound), rng.choice([40, 400, len(sound)]))
        for _ in range(rng.choice([1, 1, 4, 30])):
            content[rng.randrange(4, reach)] = rng.choice([0, 255, rng.randrange(256)])
        (tmp_path / f"{name}.rtbw").write_bytes(content)
        answers = probe_between(b"\x00")
        assert set(answers) <= {-2, -1, 0, 1, 2, UNKNOWN}
        assert answers == probe_between(b"\xa5")
    assert outcomes["refused"]
    assert outcomes["accepted"]


def test_reads_are_checked_even_if_the_header_was_not(test_data):
    tables, rng = opened(test_data / "syzygy").compiled, random.Random(3)
    positions = [to_position(random_endgame(rng, "KBBvKN")) for _ in range(200)]
    quiet = [position for position in positions if abs(probe_wdl(tables, position)) == 1]
    for index in range(tables.listing_count):
        tables.listings[index].table.mapping.content = None  # any read at all would now crash
        tables.listings[index].table.mapping.size = 0
    assert {probe_wdl(tables, position) for position in quiet} == {UNKNOWN}
