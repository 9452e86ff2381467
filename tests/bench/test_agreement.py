import sys

TAGS = '[WhiteElo "2000"]\n[FEN "4k3/8/8/8/8/8/P2q4/4K2R w - - 0 1"]\n'


def test_taking_the_queen_is_agreed_with_and_running_from_it_is_not(compiled, script, pgn, monkeypatch, capsys):
    pgn.write_text(f"{TAGS}\n1. Kxd2 *\n\n{TAGS}\n1. Kf1 *\n")
    monkeypatch.setattr(sys, "argv", ["agreement.py", str(pgn), "--elo", "2000", "--only-moves"])
    script("agreement").main()
    first, *_, last = capsys.readouterr().out.splitlines()
    assert first == "Agreement: 50.0% +- 69.3% of 2 moves"
    assert last == "Only move, capture: of 2, people found 50% and the level 100%"
