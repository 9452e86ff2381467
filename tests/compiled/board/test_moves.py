import chess
import pytest

from lancehead.compiled.board.legality import is_legal
from lancehead.compiled.board.make import play
from lancehead.compiled.board.position import Position
from lancehead.formats.epd import read_epd
from lancehead.formats.fen import parse_fen
from lancehead.native.bridge import legal_moves, to_chess_move, to_position
from lancehead.native.perft import MoveCounter
from random_play import random_boards, sample_boards

pytestmark = pytest.mark.usefixtures("compiled")

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -"
AWKWARD = [
    KIWIPETE,
    "8/8/8/KPp4r/8/8/8/7k w - c6",  # en passant would bare the king
    "8/8/8/2k5/3Pp3/8/8/4K3 b - d3",  # en passant takes the checker
    "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b",
    "4k3/8/8/8/8/r2Kq3/8/8 w",  # two checks on one line
    "7k/8/8/8/8/8/8/qRK5 w B -",  # the castling rook shields the king
    "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w",
]


@pytest.mark.parametrize("chess960", [False, True])
def test_moves_and_incremental_state_match_python_chess(chess960):
    for board in [*random_boards(1, 6, chess960=chess960), *map(parse_fen, AWKWARD)]:
        position = to_position(board)
        moves = legal_moves(position)
        assert sorted(to_chess_move(move, board.chess960).uci() for move in moves) == sorted(
            move.uci() for move in board.legal_moves
        )
        for move in moves:
            play(position, move, child := Position())
            board.push(to_chess_move(move, board.chess960))
            child.reversible_plies, child.halfmove_clock = 0, min(child.halfmove_clock, 100)
            assert bytes(child) == bytes(to_position(board)), board.fen()
            board.pop()


def test_of_all_16_bit_numbers_only_the_generated_moves_are_legal():
    for board in [*map(parse_fen, AWKWARD), *sample_boards(2, 20)]:
        position = to_position(board)
        assert [move for move in range(1 << 16) if is_legal(position, move)] == sorted(legal_moves(position))


def test_keys_tell_positions_apart():
    boards = list(random_boards(3, 10))
    pairs = {(board.epd(), to_position(board).key) for board in boards}
    assert len(pairs) == len({epd for epd, _ in pairs}) == len({key for _, key in pairs})


@pytest.mark.parametrize(("threads", "megabytes"), [(1, 0), (3, 1)])
def test_published_perft_counts(threads, megabytes):
    counter = MoveCounter(threads, megabytes)
    assert [counter.count(chess.Board(), depth) for depth in range(6)] == [1, 20, 400, 8902, 197281, 4865609]
    assert counter.count(parse_fen(KIWIPETE), 4) == 4085603


@pytest.mark.parametrize("suite", ["perft.epd", "perft960.epd"])
def test_perft_suites_up_to_ten_million_nodes(test_data, suite):
    counter = MoveCounter()
    for record in read_epd(test_data / "suites" / suite):
        for depth, expected in record.perft_counts().items():
            if expected <= 10_000_000:
                assert counter.count(record.board, depth) == expected, record.name


def test_a_stopped_count_yields_no_wrong_number():
    polls = iter([False] * 3)
    assert list(MoveCounter().divide(chess.Board(), 12, lambda: next(polls, True))) == []
