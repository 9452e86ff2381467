import chess
import pytest

from lancehead.errors import InputError
from lancehead.formats.fen import parse_fen


@pytest.mark.parametrize(
    ("sloppy", "tidy"),
    [
        ("startpos", chess.STARTING_FEN),
        ("\ufeff4k3/8/8/8/8/8/8/4K2R  w\tK -\r", "4k3/8/8/8/8/8/8/4K2R w K - 0 1"),
        ("4k3/8/8/8/8/8/8/4K2R b \u2013 \u2014 0 1", "4k3/8/8/8/8/8/8/4K2R b - - 0 1"),
        ("4k3/8/8/8/8/8/8/4K2R b", "4k3/8/8/8/8/8/8/4K2R b - - 0 1"),
        ("4k3/8/8/8/8/8/8/4K2R w KQkq - 3 0", "4k3/8/8/8/8/8/8/4K2R w K - 3 1"),
        ("4k3/8/8/3qP3/8/8/8/4K3 w - d6 0 1", "4k3/8/8/3qP3/8/8/8/4K3 w - - 0 1"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1"),
    ],
)
def test_sloppiness_is_forgiven(sloppy, tidy):
    assert parse_fen(sloppy).fen(en_passant="fen") == tidy


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("", "side to move"),
        ("4k3/8/8/8/8/4K3 w", "8 rows"),
        ("4k3/8/8/8/8/8/8/4K3 w - - x 1", "half-move clock"),
        ("4k3/8/8/8/8/8/8/8 w", "White has no king"),
        ("4k3/8/8/8/8/8/8/K3K3 w", "more than one king"),
        ("P3k3/8/8/8/8/8/8/4K3 w", "last rank"),
        ("4k3/8/8/8/8/8/4R3/4K3 w", "not to move is in check"),
        ("k7/8/8/8/8/P7/PPPPPPPP/RNBQKBNR w", "more than 16"),
    ],
)
def test_the_cause_is_named(fen, cause):
    with pytest.raises(InputError, match=cause):
        parse_fen(fen)


def test_castling_files_select_chess960():
    board = parse_fen("rk1qbbrn/8/8/8/8/8/8/RNK1B1RN w GA - 0 1")
    assert board.chess960
    assert board.castling_rights == chess.BB_A1 | chess.BB_G1


def test_a_shuffled_start_selects_chess960_unless_told_otherwise():
    fen = "rkrbbqnn/pppppppp/8/8/8/8/PPPPPPPP/NNQBBRKR w KQkq - 0 1"
    assert parse_fen(fen).shredder_fen().split()[2] == "HFca"
    assert not parse_fen(fen, chess960=False).castling_rights
    assert not parse_fen(chess.STARTING_FEN).chess960
