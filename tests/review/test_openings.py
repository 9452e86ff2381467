import io
from pathlib import Path

import chess.pgn
import pytest

from lancehead.review.openings import NAMES, opening_of

REPERTOIRE = Path(__file__).parents[2] / "books" / "repertoire"


def opening(text):
    return opening_of(chess.pgn.read_game(io.StringIO(text)))


def repertoire():
    for path in REPERTOIRE.glob("*.pgn"):
        with path.open(encoding="utf-8") as stream:
            yield from iter(lambda stream=stream: chess.pgn.read_game(stream), None)


@pytest.mark.parametrize(
    ("text", "family", "variation"),
    [
        ("1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 6. Rg1", "Sicilian Defence", "Najdorf"),
        ("1. Nc3 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 a6 5. e4 Nf6", "Sicilian Defence", "Najdorf"),
        ("1. d4 e6 2. e4 d5 3. e5", "French Defence", "Advance"),
        ("1. e4 e5 2. Nf3 Nc6 3. Bc4 h6", "Italian Game", ""),
        ('[ECO "C50"]\n[Opening "?"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4', "Italian Game", ""),
        ('[Opening "Slav Defense: Modern Line"]\n\n1. e4', "Slav Defense", "Modern Line"),
        ('[Opening "Sicilian"]\n[Variation "Kan"]\n\n1. e4', "Sicilian", "Kan"),
        ('[ECOUrl "https://example.org/French-Defense-Exchange-4.Nf3"]\n\n1. e4', "French Defense", "Exchange"),
        ('[FEN "7k/8/8/8/8/8/8/KR6 w - - 0 1"]\n\n1. Rb7', "From a position", ""),
    ],
)
def test_an_opening_is_named_by_its_tags_or_else_by_position(text, family, variation):
    assert opening(text)[:2] == (family, variation)


@pytest.mark.parametrize(
    ("text", "plies", "sentence"),
    [
        ("1. e4 e5 2. Nf3 Nc6 3. Bc4 h6 4. d4", 5, "3...h6 leaves the book, which has 3...Bc5 or 3...Nf6."),
        ("1. e4 e5 2. Qh5 Nc6 3. Qf3", 4, "3.Qf3 leaves the book."),
        ("1. e4 e5 2. Nf3 Nc6 3. Bb5", 5, "None"),
        ("1. Nc3 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 a6 5. e4 Nf6", 10, "None"),
        ('[FEN "7k/8/8/8/8/8/8/KR6 w - - 0 1"]\n\n1. Rb7', 0, "None"),
    ],
)
def test_a_game_leaves_the_book_with_the_move_after_which_it_never_returns(text, plies, sentence):
    assert (opening(text).book_plies, str(opening(text).departure)) == (plies, sentence)


def test_the_names_and_the_repertoire_agree():
    positions = set()
    for line in repertoire():
        assert opening_of(line).departure is None, line.headers["Opening"]
        board = line.board()
        for move in line.mainline_moves():
            board.push(move)
            positions.add(board.epd())
    names = [line.split(": ") for line in NAMES.read_text(encoding="utf-8").splitlines() if line and line[0] != "#"]
    named = [chess.pgn.read_game(io.StringIO(moves)).end().board().epd() for _, moves in names]
    assert len(set(named)) == len(names) > 250 and set(named) <= positions
