"""The built-in tables of four pieces, and the engine's use of them with no Syzygy path."""

import random
import shutil

import chess
import chess.syzygy
import pytest

from endgames import random_endgame
from lancehead.compiled.tablebase.cells import UNSOLVED
from lancehead.compiled.tablebase.probe import UNKNOWN, probe_mate
from lancehead.engine.probes.tablebases import TablebaseSet, builtin
from lancehead.engine.probes.tablebases.catalogue import TABLES
from lancehead.native.bridge import to_position
from searching import Player, played

pytestmark = pytest.mark.usefixtures("compiled")
BISHOP_AND_KNIGHT = "8/8/8/3k4/8/8/8/2B1K1N1 w - - 0 1"
WRONG_BISHOP = "8/8/4k3/8/P7/8/3B4/6K1 b - - 0 1"


@pytest.mark.parametrize("table", [table for table in TABLES if table.piece_count == 4], ids=lambda table: table.name)
def test_a_sample_agrees_with_syzygy(test_data, table):
    rng, tables = random.Random(table.name), TablebaseSet()
    tables.built_in.read_for(random_endgame(rng, table.name))
    with chess.syzygy.open_tablebase(test_data / "syzygy") as oracle:
        for board in (random_endgame(rng, table.name) for _ in range(200)):
            ours, theirs = probe_mate(tables.compiled, to_position(board)), oracle.probe_wdl(board)
            if ours == UNKNOWN:
                assert table.only_draws and (theirs != 0 or board.has_legal_en_passant()), board.fen()
            else:
                assert (ours > 0, ours < 0) == (theirs > 0, theirs < 0), board.fen()
            if table.name == "KBNvK" and ours:  # nothing resets the clock before the mate, but DTZ may be a ply short
                assert abs(ours) - 1 - abs(oracle.probe_dtz(board)) in (0, 1) or board.is_checkmate(), board.fen()


@pytest.mark.parametrize(("name", "moves"), [("KBNvK", 33), ("KQvKR", 35), ("KRvKB", 29), ("KRvKN", 40)])
def test_the_longest_mates_are_the_published_ones(name, moves):
    [table] = [table for table in TABLES if table.name == name]
    values = set(builtin.unpack(table, (builtin.FOLDER / builtin.file_name(table)).read_bytes()))
    assert max(values - {UNSOLVED}) // 2 == moves


@pytest.mark.parametrize("fen", [BISHOP_AND_KNIGHT, "8/8/3kr3/8/8/8/8/Q6K w - - 0 1", "q6k/8/8/8/8/3KR3/8/8 w - - 0 1"])
def test_a_mate_comes_with_its_whole_line(fen):
    line = Player().line(fen, depth=2)
    assert abs(line.mate) == (len(line.moves) + 1) // 2 > 15
    assert played(chess.Board(fen), line.moves).is_checkmate()


def test_a_mate_that_the_fifty_move_rule_forestalls_is_not_announced():
    assert Player().line(BISHOP_AND_KNIGHT.replace("0 1", "80 90"), depth=4).mate is None


def test_a_draw_scores_nothing_at_any_depth():
    assert [Player().line(WRONG_BISHOP, depth=depth).value for depth in (1, 12)] == [0, 0]


def test_no_piece_is_given_away_in_a_drawn_ending():
    player, board = Player(), chess.Board("8/8/8/3kb3/8/8/2R5/4K3 w - - 0 1")
    while not board.is_game_over(claim_draw=True):
        board.push(player.move(board, depth=2))
    assert board.occupied.bit_count() == 4 and not board.is_checkmate()


def test_a_search_does_not_depend_on_the_tables_that_were_read_before():
    fresh, used, seven_pieces = Player(), Player(), "8/5k2/3r1p2/8/3P1P2/2R5/5K2/8 w - - 0 1"
    used.think("8/4kp2/8/8/8/8/2P1K3/8 w - - 0 1", depth=1)
    used.controller.new_game()
    assert used.think(seven_pieces, depth=12).effort.nodes == fresh.think(seven_pieces, depth=12).effort.nodes


def test_tables_are_not_read_when_time_is_short():
    player = Player()
    assert player.line(BISHOP_AND_KNIGHT, depth=2, move_time=0.05).mate is None
    assert player.line(BISHOP_AND_KNIGHT, depth=2).mate is not None


def test_a_bad_file_is_reported_once_and_only_when_it_is_needed(tmp_path):
    folder = shutil.copytree(builtin.FOLDER, tmp_path / "tables", ignore=shutil.ignore_patterns("syzygy"))
    path, tables = folder / "four-men" / "KBNvK.dtm", TablebaseSet(folder)
    path.write_bytes(path.read_bytes()[:500] + bytes(500))
    tables.built_in.read_for(chess.Board("8/8/3kr3/8/8/8/8/Q6K w"))
    assert tables.take_messages() == []
    assert [tables.mate_distances(chess.Board(BISHOP_AND_KNIGHT)) for _ in range(2)] == [{}, {}]
    [message] = tables.take_messages()
    assert "KBNvK.dtm" in message and "damaged" in message
