import pytest

from lancehead.engine.probes.tablebases import TablebaseSet
from lancehead.ui.cli.main import main

pytestmark = pytest.mark.usefixtures("compiled")


def probe(capsys, *arguments):
    status = main(["tablebase", "probe", *map(str, arguments)])
    printed = capsys.readouterr()
    return status, [line.split() for line in printed.out.splitlines()], printed.err


def test_built_in_tables_show_the_fastest_mate_first(capsys):
    status, lines, _ = probe(capsys, "7k/8/6K1/8/8/8/8/R7", "w")
    assert status == 0
    assert lines[0] == ["White", "to", "move:", "win"]
    assert lines[2] == ["Ra8#", "a1a8", "win", "-", "1"]


def test_the_loser_s_longest_defence_comes_first(capsys):
    _, lines, _ = probe(capsys, "8/8/8/8/8/2k5/8/K6R b")
    distances = [int(line[-1]) for line in lines[2:-1]]
    assert lines[0][-1] == "loss"
    assert distances == sorted(distances, reverse=True)
    assert len(set(distances)) > 1


def test_four_pieces_without_syzygy(capsys):
    for clock, result in ((0, ["win"]), (90, ["cursed", "win"])):
        status, lines, _ = probe(capsys, f"8/8/8/4k3/8/8/8/KBN5 w - - {clock} 1")
        assert (status, lines[0][3:]) == (0, result)


def test_syzygy_tables_and_the_clock(capsys, test_data):
    for clock, result in ((0, ["win"]), (90, ["cursed", "win"])):
        _, lines, errors = probe(capsys, f"8/8/8/4k3/8/8/8/KBN5 w - - {clock} 1", "--syzygy", test_data / "syzygy")
        assert (lines[0][3:], errors) == (result, "")
        assert 30 < int(lines[2][-2]) < 66


def test_a_finished_game(capsys):
    assert probe(capsys, "R6k/8/6K1/8/8/8/8/8 b") == (0, [["Black", "is", "checkmated."]], "")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["startpos"], "up to 7 pieces"),
        (["nonsense"], "bad FEN"),
        (["4k3/8/8/8/8/8/8/4K2R w K"], "castling"),
        (["8/8/8/4k3/8/8/8/KBB5 w"], "--syzygy"),
        (["8/8/8/4k3/8/8/8/KBB5 w", "--syzygy", "no such folder"], "no such folder"),
    ],
)
def test_what_cannot_be_probed(capsys, arguments, cause):
    status, lines, errors = probe(capsys, *arguments)
    assert (status, lines) == (1, [])
    assert cause in errors


def test_generate_writes_tables_that_load(tmp_path):
    assert main(["tablebase", "generate", "--output", str(tmp_path / "new")]) == 0
    assert TablebaseSet(tmp_path / "new").take_messages() == []
