import chess
import pytest

from lancehead.errors import InputError
from lancehead.formats.epd import read_epd

POSITION = "r3k2r/8/8/8/8/8/4P3/RN1NK2R w KQkq -"


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "suite.epd"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_epd(path))

    return read


@pytest.mark.parametrize(
    "rest",
    [
        ' bm Rxa8+ O-O; id "one; two";',
        ' 0 1 bm Rxa8 0-0;id "one; two"',
        ' ; bm Rxa8 + O-O! ; id "one; two" ; # a remark',
        ' - bm Rxa8 O-O; id "one; two";',
        ' - 0 1 bm Rxa8 O-O; 12:30; 7 "a; bm e4"; id "one; two"; eval=+3',
        ' bm Rxa8 O-O; id "one; two";\0',
        '; BM a1a8, e1g1; id "one; two";',
        "\tid \u201cone; two\u201d;\tbm Ra1xa8 O-O",
    ],
)
def test_spellings_of_one_record(read, rest):
    (record,) = read(POSITION + rest)
    assert record.board.fen() == f"{POSITION} 0 1"
    assert [move.uci() for move in record.moves("bm")] == ["a1a8", "e1g1"]
    assert (record.name, record.mate(), record.moves("am")) == ("one; two", None, [])


@pytest.mark.parametrize(("newline", "encoding"), [("\r\n", "utf-8-sig"), ("\r", "utf-8"), ("\r\n", "utf-16")])
def test_line_ends_marks_and_comments_change_nothing(read, newline, encoding):
    lines = ["# title", "", POSITION, "  ", "// more", f"{POSITION} 7 30"]
    records = read(newline.join(lines).encode(encoding))
    assert [(record.name, record.board.fen()) for record in records] == [
        ("line 3", f"{POSITION} 0 1"),
        ("line 6", f"{POSITION} 7 30"),
    ]


def test_counters_as_operations(read):
    assert read(f"{POSITION} hmvc 7; fmvn 30;")[0].board.fen() == f"{POSITION} 7 30"


@pytest.mark.parametrize(("rest", "mate", "moves"), [("dm 3;", 3, 0), ("bm #4;", 4, 0), ("bm e4 #-2", -2, 1)])
def test_mates(read, rest, mate, moves):
    (record,) = read(f"{POSITION} {rest}")
    assert (record.mate(), len(record.moves("bm"))) == (mate, moves)


def test_perft_counts(read):
    assert read(f"{POSITION} 0 1 ;D2 400 ;D1 20; dm 2")[0].perft_counts() == {1: 20, 2: 400}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hello", "bad FEN"),
        ("8/8/8/8/8/8/8/8 w - - bm e4;", "no king"),
        (f"{POSITION} bm e5;", "not a legal move"),
        (f"{POSITION} bm --;", "not a legal move"),
        (f"{POSITION} bm Nc3;", "ambiguous"),
        (f"{POSITION} dm soon;", "whole number"),
        (f"{POSITION} dm 0;", "must not be 0"),
        (f"{POSITION} ;D1 4 8", "whole number"),
        (f"{POSITION} 0 1 20 400", "expected an operation"),
    ],
)
def test_a_bad_line_is_reported_with_its_number(read, line, cause):
    with pytest.raises(InputError, match=f"suite.epd, line 3: .*{cause}"):
        [(record.moves("bm"), record.mate(), record.perft_counts()) for record in read(f"{POSITION}\n\n{line}\n")]


def test_a_file_without_positions(read):
    with pytest.raises(InputError, match="no positions"):
        read("# nothing\n")


@pytest.mark.parametrize(("name", "count"), [("wac", 300), ("mates", 300), ("bratko-kopec", 24)])
def test_published_suites(test_data, name, count):
    records = list(read_epd(test_data / "suites" / f"{name}.epd"))
    assert len(records) == count
    assert all(record.moves("bm") or record.mate() for record in records)


@pytest.mark.parametrize(("name", "count"), [("perft", 180), ("perft960", 700)])
def test_published_perft_counts(test_data, name, count):
    records = list(read_epd(test_data / "suites" / f"{name}.epd"))
    assert len(records) == count
    for record in records:
        counts = record.perft_counts()
        assert counts
        if 1 in counts:
            assert counts[1] == record.board.legal_moves.count()


@pytest.mark.parametrize("name", ["balanced", "unbalanced"])
def test_published_openings(test_data, name):
    path = test_data / "openings" / f"{name}.epd"
    assert [record.board for record in read_epd(path)] == [chess.Board(fen) for fen in path.read_text().splitlines()]
