import chess
import pytest

FORK = "r3k3/8/8/3N4/8/8/P7/4K3 w - - 0 1", "Nc7+ Kd7 Nxa8 Kd6"


@pytest.mark.parametrize(
    ("sentence", "is_true"),
    [
        ("Misses 1.Nc7+, which forks the king and the rook on a8, winning a rook.", True),
        ("Misses 1.Nc7+, which forks the king and the rook on a8, winning the queen.", False),
        ("Misses 1.Nc7+, which forks the king and the rook on h8, winning a rook.", False),
        ("Misses 1.Nc7+, which pins the rook on a8 to the king, winning a rook.", False),
        ("Misses 1.Nc7+, which wins the exchange.", False),
        ("Misses 1.Nb6, which wins a rook.", False),
        ("Misses 1.Nc7+, which drives the king to d7.", True),
        ("Misses 1.Nc7+, which drives the king to f7.", False),
        ("Misses 1.Nc7+, which costs Black the right to castle.", False),
        ("Misses 1.Nc7+, which takes the open c-file.", False),
        ("Misses 1.Nc7+, which trades knights on c7.", False),
        ("Misses 1.Nc7+, which takes the opposition on c7.", False),
        ("Misses the pawn break 1.Nc7+, which attacks the rook on a8.", False),
        ("Misses 1.Nc7+, which seizes the initiative.", False),
        ("Weakens the king by moving the a-pawn.", False),
        ("Takes on a3 with the wrong piece: 1.Nc7+ was right.", False),
    ],
)
def test_the_checker_catches_false_sentences(script, sentence, is_true):
    board = chess.Board(FORK[0])
    moves = [board.push_san(san) for san in FORK[1].split()]
    script("review_positions")
    played = chess.Move.from_uci("a2a3")
    verdict = script("review_sentences").Verdict(board.root(), played, sentence, [played], moves)
    faults = list(script("review_claims").faults_on_the_board(verdict))
    assert (not faults) == is_true
