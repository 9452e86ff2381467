import chess
import pytest

from lancehead.ui.cli.main import main

pytestmark = pytest.mark.usefixtures("compiled")


@pytest.mark.parametrize(
    ("arguments", "nodes"),
    [
        (["0"], 1),
        (["4", "--threads", "2", "--hash", "1"], 197281),
        (["3", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -"], 2812),
        (["3", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8", "w", "-", "-", "0", "1"], 2812),
    ],
)
def test_a_position(capsys, arguments, nodes):
    assert main(["perft", *arguments]) == 0
    assert f"Nodes searched: {nodes}\n" in capsys.readouterr().out


def test_a_suite_names_its_wrong_counts(tmp_path, capsys):
    (path := tmp_path / "suite.epd").write_text(f"{chess.STARTING_FEN} ;D1 20 ;D2 401 ;D9 2439530234167\n")
    assert main(["perft", str(path), "--max-nodes", "1000"]) == 1
    assert "line 1, depth 2: counted 400, but the file says 401\n1 counts right, 1 wrong" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["99"], "from 0 to 20"), (["2", "nonsense"], "bad FEN"), (["missing.epd"], "missing.epd: No such file")],
)
def test_bad_input_gets_one_line(capsys, arguments, cause):
    assert main(["perft", *arguments]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line
