import chess
import pytest

from lancehead.errors import InputError
from lancehead.lab.games.openings import double_chess960_openings, load_openings
from match_support import piped


def positions(openings, count):
    return [openings.get(pair).board().epd() for pair in range(count)]


def test_built_in_openings_are_varied_and_seeded():
    first = positions(load_openings(None), 200)
    assert len(set(first)) == 200
    assert positions(load_openings(None), 60) == first[:60]
    assert positions(load_openings(None, seed=1), 60) != first[:60]


def test_chess960_uses_every_starting_position():
    openings = load_openings(None, chess960=True)
    assert {openings.get(pair).board().chess960_pos() for pair in range(960)} == set(range(960))


def test_every_opening_is_used_before_any_repeats(tmp_path):
    lines = [f"7k/8/8/8/8/8/{file or ''}P{7 - file or ''}/K7 w - -" for file in range(8)]
    (path := tmp_path / "book.epd").write_text("\n".join(lines))
    played = positions(load_openings(path), 16)
    assert sorted(played[:8]) == sorted(lines)
    assert lines != played[:8] == played[8:]


@pytest.mark.parametrize(("chess960", "castling"), [(False, "e1g1"), (True, "e1h1")])
def test_pgn_openings_keep_their_moves(tmp_path, chess960, castling):
    (path := tmp_path / "book.txt").write_text('[Event "?"]\n\n1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 4. O-O *\n')
    opening = load_openings(path, chess960).get(0)
    assert (len(opening.moves), opening.moves[-1].uci(), opening.chess960) == (7, castling, chess960)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.epd", "7k/8/8/8/8/8/P7/K7 w - -\nrubbish\n", "line 2: bad FEN"),
        ("a.epd", "7k/8/8/8/8/8/8/K7 w - -\n", "line 1: the game is over"),
        ("a.pgn", '[Event "?"]\n\n1. e4 e4 *\n', "line 3: illegal move"),
        ("a.pgn", "1. f3 e5 2. g4 Qh4# 0-1\n", "the game is over"),
    ],
)
def test_bad_openings(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=message):
        load_openings(tmp_path / name)


def test_published_lines(test_data):
    openings = load_openings(test_data / "openings" / "lines.pgn")
    assert openings.count == 2000
    assert len(openings.get(0).moves) == 16


@pytest.mark.parametrize(
    "text",
    [
        '[Event "?"]\n\n1. e4 c5 *\n',
        "My repertoire\n\n1.e4 c5\n",
        "# Sicilian\nrnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq -\n",
    ],
)
def test_a_pipe_is_told_by_its_content(text):
    with piped(text.encode("utf-16-be")) as path:
        openings = load_openings(path, encoding="utf-16-be")
    assert positions(openings, 1) == ["rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq -"]


def test_double_chess960_gives_each_side_its_own_rank_and_rooks():
    openings = double_chess960_openings(seed=0)
    boards = [openings.get(pair).board() for pair in (*range(0, 960, 16), *range(960, 1920, 16))]
    assert len({board.fen() for board in boards}) == len(boards)
    assert sum(board.chess960_pos() is None for board in boards) > 110
    for board in boards:
        assert board.is_valid()
        assert board.clean_castling_rights() == board.rooks
        for rank in board.board_fen().lower().split("/")[::7]:
            assert chess.BaseBoard(f"{rank}/pppppppp/8/8/8/8/PPPPPPPP/{rank.upper()}").chess960_pos() is not None
