import random
import shutil

import chess
import chess.syzygy
import pytest

from endgames import opened, random_endgame
from lancehead.engine.probes.tablebases import TablebaseSet

QUEEN_AGAINST_ROOK = "8/8/8/4k3/8/7r/8/KQ6 w - - {} 1"


@pytest.fixture(scope="module")
def tables(compiled, test_data):
    return opened(test_data / "syzygy")


@pytest.fixture(scope="module")
def oracle(test_data):
    with chess.syzygy.open_tablebase(str(test_data / "syzygy")) as oracle:
        yield oracle


def rank(tables, board, **options):
    return tables.best_root_moves(board, board.legal_moves, **options)


def slowest(ranking, rng):
    return next(ranked.move for ranked in reversed(ranking.moves) if ranked.move in ranking.best)


def any_of_the_best(ranking, rng):
    return rng.choice(ranking.best)


def toughest_defence(oracle, board):
    def toughness(move):
        board.push(move)
        wdl, dtz = oracle.probe_wdl(board), oracle.probe_dtz(board) if board.halfmove_clock else 0
        board.pop()
        return -wdl, dtz

    return max(list(board.legal_moves), key=toughness)


@pytest.mark.parametrize("choose", [slowest, any_of_the_best])
@pytest.mark.parametrize("name", ["KBNvK", "KQvKR", "KRvKP", "KBBvKN"])
def test_any_choice_among_the_best_moves_wins(tables, oracle, name, choose):
    rng = random.Random(name + choose.__name__)
    board = random_endgame(rng, name)
    while oracle.probe_dtz(board) not in range(5 if "P" in name else 30, 101):
        board = random_endgame(rng, name)
    start, winner = board.fen(), board.turn
    while not board.is_checkmate():
        assert board.halfmove_clock < 100, start
        assert not board.is_repetition(), start
        board.push(choose(rank(tables, board), rng) if board.turn == winner else toughest_defence(oracle, board))
    assert board.turn != winner


def test_an_unhurried_win_leaves_the_search_its_mates(tables):
    board = chess.Board("7k/8/8/8/8/8/R7/KQ6 w")
    ranking = rank(tables, board)
    assert ranking.used_dtz
    assert ranking.best == [ranked.move for ranked in ranking.moves if ranked.wdl == 2]
    assert len({ranked.dtz for ranked in ranking.moves if ranked.wdl == 2}) > 1
    assert ranking.moves[0].dtz == min(ranked.dtz for ranked in ranking.moves if ranked.dtz)


def test_the_clock_narrows_the_choice_and_then_curses_the_win(tables, oracle):
    dtz = oracle.probe_dtz(chess.Board(QUEEN_AGAINST_ROOK.format(0)))
    tight, late = (rank(tables, chess.Board(QUEEN_AGAINST_ROOK.format(clock - dtz))) for clock in (99, 102))
    assert {(ranked.wdl, ranked.dtz) for ranked in tight.moves if ranked.move in tight.best} == {(2, dtz)}
    assert late.moves[0].wdl == 1
    assert late.best == tight.best
    assert rank(tables, chess.Board(QUEEN_AGAINST_ROOK.format(102 - dtz)), use_rule50=False).moves[0].wdl == 2


def test_mate_outranks_the_fifty_move_rule(tables):
    ranking = rank(tables, chess.Board("7k/8/6K1/8/8/8/8/R7 w - - 99 80"))
    assert ranking.best == [chess.Move.from_uci("a1a8")]
    assert [ranked.wdl for ranked in ranking.moves[:2]] == [2, 1]


def test_a_repetition_forces_progress_and_a_third_is_a_draw(tables):
    board = chess.Board("8/8/8/4k3/8/8/8/KR6 w")
    for count, expected in ((4, {"b1b2": 2}), (3, {"e6e5": 0})):
        for move in ["Rb2", "Ke6", "Rb1", "Ke5"][:count]:
            board.push_san(move)
        ranking = rank(tables, board)
        assert expected.items() <= {ranked.move.uci(): ranked.wdl for ranked in ranking.moves}.items()
        assert len({ranked.dtz for ranked in ranking.moves if ranked.move in ranking.best}) == 1
    board.pop()
    assert {ranked.move.uci(): ranked.wdl for ranked in rank(tables, board).moves}["b2b1"] == 0


def test_only_the_given_moves_are_ranked(tables):
    board, blunder = chess.Board(QUEEN_AGAINST_ROOK.format(0)), chess.Move.from_uci("b1f5")
    assert [(ranked.move, ranked.wdl) for ranked in tables.best_root_moves(board, [blunder]).moves] == [(blunder, -2)]
    assert tables.best_root_moves(board, []) is None


def test_what_the_tables_do_not_cover(tables):
    assert rank(tables, chess.Board("4k3/8/8/8/8/8/8/4K2R w K")) is None
    assert rank(tables, chess.Board("4k3/8/8/8/8/8/PPP5/4K3 w")) is None
    assert rank(tables, chess.Board(QUEEN_AGAINST_ROOK.format(0)), probe_limit=3) is None


@pytest.mark.parametrize("allowed", [0, 2])
def test_stopping_falls_back_on_wdl(tables, allowed):
    board, answers = chess.Board(QUEEN_AGAINST_ROOK.format(0)), iter([False] * allowed + [True])
    ranking = rank(tables, board, should_stop=lambda: next(answers))
    assert not ranking.used_dtz
    assert ranking.probes == board.legal_moves.count() + allowed
    assert set(ranking.best) == set(rank(tables, board).best)


def test_a_missing_dtz_file_falls_back_on_wdl(tables, oracle):
    rng = random.Random(4)
    while oracle.probe_wdl(board := random_endgame(rng, "KNNvKP")) != 1:
        pass
    ranking = rank(tables, board)
    assert not ranking.used_dtz
    assert ranking.moves[0].wdl == 1
    assert rank(tables, board, use_rule50=False).moves[0].wdl == 2


@pytest.mark.parametrize("name", ["KRvK", "KPvK"])
def test_a_damaged_dtz_file_never_costs_the_result(tables, test_data, tmp_path, name):
    for path in (test_data / "syzygy").glob("K?vK.rtbw"):
        shutil.copyfile(path, tmp_path / path.name)
    rng, sound = random.Random(name), (test_data / f"syzygy/{name}.rtbz").read_bytes()
    damaged, noticed_late = TablebaseSet(), 0
    for _ in range(60):
        content = bytearray(sound)
        for _ in range(rng.choice([1, 10, 100])):
            content[rng.randrange(rng.choice([4, 400]), len(content))] = rng.randrange(256)
        damaged.open("")
        (tmp_path / f"{name}.rtbz").write_bytes(content)
        messages = damaged.open(str(tmp_path), patience=None)
        for board in (random_endgame(rng, name) for _ in range(2)):
            wins = {ranked.move for ranked in rank(tables, board).moves if ranked.wdl > 0}
            assert not wins or set(rank(damaged, board).best) <= wins
        late = damaged.take_messages()
        noticed_late += len(late)
        assert [f"{name}.rtbz" in message for message in messages + late] in ([], [True])
    assert noticed_late or name == "KPvK"
