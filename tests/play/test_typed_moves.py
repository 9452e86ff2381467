import random
import re
import string

import chess
import pytest

from lancehead.errors import InputError
from lancehead.play.typed_moves import read_move

START = chess.STARTING_FEN
BUSY = "r3k2r/1P6/8/2npP3/1P6/B4N2/8/RN2K2R w KQkq d6 0 1"
SHUFFLED = chess.Board("4k3/8/8/8/8/8/8/RK5R w HA - 0 1", chess960=True)


def board_of(position):
    return chess.Board(position) if isinstance(position, str) else position


def wander(seed, plies=120):
    rng = random.Random(seed)
    board = chess.Board.from_chess960_pos(rng.randrange(960)) if seed % 2 else chess.Board()
    while plies and (moves := list(board.legal_moves)):
        yield board
        board.push(rng.choice(moves))
        plies -= 1


@pytest.mark.parametrize("seed", range(2))
def test_every_legal_move_is_read_in_each_of_python_chesss_notations(seed):
    for board in (*(each.copy(stack=False) for each in wander(seed, 60)), board_of(BUSY), SHUFFLED):
        for move in board.legal_moves:
            for text in (board.san(move), board.lan(move), board.uci(move), board.uci(move).upper()):
                assert read_move(board, text) == move, (board.fen(), text)


def test_any_typing_gives_a_legal_move_or_a_reply():
    rng, moves = random.Random(0), 0
    for board in wander(3):
        for _ in range(10):
            text = list(board.san(rng.choice(list(board.legal_moves))))
            text[rng.randrange(len(text))] = rng.choice(["", *"abgh1278KQNBxq=O0", rng.choice(string.printable)])
            try:
                assert board.is_legal(read_move(board, "".join(text)))
                moves += 1
            except InputError as error:
                assert str(error).endswith((".", "?"))
    assert 0 < moves < 1200


@pytest.mark.parametrize(
    ("position", "text", "san"),
    [
        (START, "nf3", "Nf3"),
        (START, "NF3", "Nf3"),
        (START, "♘f3", "Nf3"),
        (START, "1. e4!", "e4"),
        (START, "e2 e4", "e4"),
        (START, "B4", "b4"),
        (START, "Pe4", "e4"),
        (BUSY, "bc5", "bxc5"),
        (BUSY, "bb2", "Bb2"),
        (BUSY, "exd6 e.p.", "exd6"),
        (BUSY, "b8n", "b8=N"),
        (BUSY, "0-0", "O-O"),
        (BUSY, "e1h1", "O-O"),
        (SHUFFLED, "ooo", "O-O-O"),
        (SHUFFLED, "b1c1", "Kc1"),
    ],
)
def test_loose_spellings_are_understood(position, text, san):
    board = board_of(position)
    assert board.san(read_move(board, text)) == san


@pytest.mark.parametrize(
    ("position", "text", "reply"),
    [
        (START, "Nf4", "No knight of yours can go to f4. Did you mean Nf3 or f4?"),
        (START, "e5", "Did you mean e4?"),
        (START, "e7e5", "You have no piece on e7."),
        (START, "Nxf3", "nothing to take on f3"),
        (START, "e4=Q", "only on the last rank"),
        (START, "hnit", "Did you mean hint?"),
        (START, "--", "not a move"),
        (START, "0000", "not a move"),
        (START, "O-O", "in the way"),
        (BUSY, "b8", "Say what the pawn becomes: b8=Q+, b8=R+, b8=B or b8=N."),
        (BUSY, "Nd2", "Which one: Nfd2 or Nbd2?"),
        (BUSY, "Bxc5", "No bishop of yours can go to c5. Did you mean bxc5?"),
        (BUSY, "Qd1", "You have no queen."),
        (BUSY, "b1c1", "The knight on b1 cannot go to c1."),  # though the bishop can
        (SHUFFLED, "b1g1", "Did you mean O-O or O-O-O?"),
        ("4k3/4r3/8/8/8/8/4N3/4K2R w - - 0 1", "Nc3", "would put your king in check"),
        ("4k3/4r3/8/8/8/8/4N3/4K2R w - - 0 1", "O-O", "no right to castle"),
        ("4k3/4r3/8/8/8/8/8/4K2R w K - 0 1", "O-O", "out of check"),
        ("4k3/4r3/8/8/8/8/8/4K2R w K - 0 1", "Rh2", "You are in check. You can play Kf2"),
    ],
)
def test_a_slip_is_told_its_cause(position, text, reply):
    with pytest.raises(InputError, match=re.escape(reply)):
        read_move(board_of(position), text, ["hint"])
