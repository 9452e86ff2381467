import chess
import pytest


def test_growth_is_extrapolated_two_plies_at_a_time_and_marked(script):
    pruning = script("pruning")
    growth = pruning.Growth("Zigzag", [10, 20, 1000, 2000])
    assert growth.branching_factor == pytest.approx(10)
    assert [growth.nodes_at(depth) for depth in (4, 5, 8)] == pytest.approx([2000, 1e5, 2e7])
    assert [pruning.time_to_reach(growth, depth, 1000) for depth in (4, 8)] == ["2 s †", "5.6 h ‡"]
    assert pruning.time_to_reach(growth._replace(seconds=[0.1, 0.2, 0.3, 0.4]), 4, 1000) == "400 ms"


def test_a_small_study_ranks_the_searches(script, compiled, tmp_path):
    pruning = script("pruning")
    growths = [pruning.measure(name, count, 4, [chess.Board()]) for name, (count, _) in pruning.SEARCHES.items()]
    minimax, unordered, ordered, _ = growths
    assert minimax.nodes == pytest.approx([20, 420, 9322, 206_603])
    assert minimax.nodes[-1] > unordered.nodes[-1] > ordered.nodes[-1]
    assert sum("206,603" in row for row in pruning.tables(growths)) == 1
    pytest.importorskip("matplotlib")
    pruning.plot(growths, tmp_path / "plot.png")
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_the_study_takes_a_position(script, compiled, capsys):
    script("pruning").main(["8/8/8/2k5/2p1p3/2P1P3/8/4K3", "w"])
    assert "| 2 |" in (table := capsys.readouterr().out)
    assert table.splitlines()[2].split(" | ")[2] == "5"  # the king's moves, counted by minimax


def test_a_settled_position_gets_no_times(script):
    pruning = script("pruning")
    *_, last = pruning.tables(4 * [pruning.Growth("Mate in one", [15, 30, 45], [0.01, 0.01, 0.01])])
    assert "too few nodes" in last


@pytest.mark.parametrize(("fen", "cause"), [("8/8 w", "bad FEN"), ("7k/5Q2/6K1/8/8/8/8/8 b", "the game is over")])
def test_a_position_without_a_tree_gets_one_line(script, fen, cause):
    with pytest.raises(SystemExit, match=cause):
        script("pruning").main([fen])
