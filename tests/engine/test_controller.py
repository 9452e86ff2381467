"""The book and the tablebases as the engine uses them."""

import random
import threading

import chess
import chess.syzygy
import pytest

from lancehead.engine.search.limits import Control, Limits
from lancehead.engine.search.reports import Listener
from searching import Player, played

pytestmark = pytest.mark.usefixtures("compiled")


def book_moves(player):
    return [message.split()[-1] for message in player.messages if message.startswith("book move")]


def test_the_book_is_off_until_asked_for_and_ends_at_its_depth():
    player, board = Player(), chess.Board()
    player.move(board, depth=5)
    assert book_moves(player) == []
    player.set(OwnBook=True, BookDepth=4)
    for _ in range(6):
        board.push(player.move(board, depth=5))
    assert book_moves(player) == [move.uci() for move in board.move_stack[:4]]


def test_best_or_weighted_and_searchmoves():
    player = Player(OwnBook=True)
    assert len({player.move(chess.Board(), depth=1) for _ in range(60)}) > 1
    player.set(BookBestMove=True)
    assert len({player.move(chess.Board(), depth=1) for _ in range(10)}) == 1
    for move in map(chess.Move.from_uci, ("c2c4", "h2h4")):
        assert player.move(chess.Board(), depth=1, root_moves=[move]) == move


@pytest.mark.parametrize("pondering", [False, True])
def test_analysis_and_pondering_search_instead(pondering):
    player, control = Player(OwnBook=True), Control(pondering)
    threading.Timer(0.1, control.stop).start()
    report = player.controller.search(chess.Board(), Limits(infinite=not pondering), control, Listener())
    assert report.lines[0].moves and book_moves(player) == []


def test_the_book_can_change_between_games_and_a_bad_one_is_named_once(test_data, tmp_path):
    player = Player(OwnBook=True, BookFile=test_data / "books" / "lasker-trap.bin")
    assert player.move(played(chess.Board(), [chess.Move.from_uci("d2d4")]), depth=1).uci() == "d7d5"
    player.messages.clear()
    player.set(BookFile=tmp_path / "missing.bin", OwnBook=True)
    player.move(chess.Board(), depth=1)
    assert len(player.messages) == 1 and "missing.bin" in player.messages[0]
    player.set(BookFile="<empty>")
    player.move(chess.Board(), depth=1)
    assert len(book_moves(player)) == 1


def won_positions(tables, strong, weak, count):
    rng = random.Random(strong + weak)
    while count:
        symbols, board = strong + weak.lower(), chess.Board(None)
        for symbol, square in zip(symbols, rng.sample(chess.SQUARES, len(symbols)), strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
        if board.is_valid() and tables.probe_wdl(board) == 2:
            count -= 1
            yield board.mirror() if count % 2 else board


def most_stubborn_move(tables, board):
    def resistance(move):
        after = played(board.copy(stack=False), [move])
        if after.is_game_over() or after.halfmove_clock == 0:
            return -tables.probe_wdl(after), 0
        return -tables.probe_wdl(after), tables.probe_dtz(after)

    return max(board.legal_moves, key=resistance)


@pytest.mark.parametrize(
    ("strong", "weak"), [("KQ", "K"), ("KR", "K"), ("KP", "K"), ("KBN", "K"), ("KQ", "KR"), ("KR", "KP"), ("KBB", "KN")]
)
def test_won_endings_are_won_at_depth_two(test_data, strong, weak):
    is_built_in = len(strong + weak) == 3
    player = Player() if is_built_in else Player(SyzygyPath=test_data / "syzygy")
    with chess.syzygy.open_tablebase(test_data / "syzygy") as tables:
        for board in won_positions(tables, strong, weak, 4):
            winner = board.turn
            while not (board.is_game_over() or board.is_repetition() or board.halfmove_clock >= 100):
                board.push(player.move(board, depth=2) if board.turn == winner else most_stubborn_move(tables, board))
            assert board.is_checkmate() and board.turn != winner, board.root().fen()


def test_a_built_in_mate_comes_with_its_whole_line():
    board = chess.Board("8/8/8/1k6/8/8/K5P1/8 w - - 0 1")
    line = Player().line(board, depth=2)
    assert (line.mate, len(line.moves)) == (28, 55)  # the longest such win
    assert played(board, line.moves).is_checkmate()


def test_syzygy_in_the_search_and_at_the_root(test_data):
    player, five_pieces = Player(SyzygyPath=test_data / "syzygy", MultiPV=3), "8/8/3k4/3n4/8/1r6/8/Q6K w - - 0 1"
    assert player.think(five_pieces, depth=8).effort.tablebase_hits > 0

    lines = player.think("k7/8/1K6/8/7r/8/8/6Q1 w - - 0 1", depth=6).lines
    assert lines[0].mate is not None and len({line.moves[0] for line in lines}) == 3

    four_pieces = "8/8/3kb3/8/8/8/8/Q6K w - - 0 1"
    assert player.line(four_pieces, depth=2).centipawns > 19_000
    for options in ({"SyzygyProbeLimit": 3}, {"SyzygyProbeLimit": 7, "SyzygyPath": "<empty>"}):
        player.set(**options)
        assert player.line(four_pieces, depth=2).centipawns < 10_000


@pytest.mark.parametrize("options", [{}, {"MultiPV": 3}, {"OwnBook": True, "BookBestMove": True}])
@pytest.mark.parametrize("fen", [chess.STARTING_FEN, "8/8/8/4k3/8/8/8/R3K3 w - - 0 1"])
def test_a_brief_search_needs_no_thread_and_finds_the_same(options, fen, monkeypatch):
    watched = Player(**options).think(fen, nodes=3000)
    monkeypatch.delattr(threading.Thread, "start")
    brief = Player(**options).controller.search_briefly(chess.Board(fen), 3000, Control())
    assert (brief.lines, brief.effort.nodes) == (watched.lines, watched.effort.nodes)


def test_a_brief_search_shares_its_nodes_among_the_threads_asked_for():
    controller = Player(Threads=2).controller
    controller.search_briefly(chess.Board(), 3000, Control())
    assert all(searcher.nodes for searcher in controller.workspace.searchers)
