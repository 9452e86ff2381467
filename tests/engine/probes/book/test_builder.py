"""The compiled shortcut for plain games must give just what the full reader and python-chess give."""

import io
import random
from pathlib import Path

import chess
import chess.pgn
import pytest

from lancehead.engine.probes.book.builder import BookBuilder
from lancehead.formats.pgn.games import BrokenGame, parse_games

pytestmark = pytest.mark.usefixtures("compiled")

PINNED_PAWN = "1. e4 e5 2. f4 exf4 3. e5 Qe7 4. a3 d5 5. Nf3"
RARE_MOVES = (
    "1. e4 Nf6 2. e5 d5 3. exd6 e6 4. dxc7 Be7 5. cxb8=N O-O 6. d4 Rxb8 7. Be3 a6 8. Nc3 a5 9. Qd2 a4 10. O-O-O"
)


def build(text, shortcut, depth=1000):
    """The book, the fate of the games, the complaints, and how many games took the long way."""
    builder, complaints, parsed = BookBuilder(depth), [], 0
    for record in parse_games(text.split("\n"), Path("games"), shortcut=builder.add_plain if shortcut else None):
        if isinstance(record, BrokenGame):
            complaints.append(record)
        else:
            builder.add(record.game)
            parsed += 1
    builder.tally.write_book(stream := io.BytesIO())
    return (stream.getvalue(), builder.games, complaints), parsed


def random_game(rng, plies):
    node = game = chess.pgn.Game()
    game.headers["Result"] = rng.choice(["1-0", "0-1", "1/2-1/2", "*"])
    board = chess.Board()
    while board.ply() < plies and (moves := list(board.legal_moves)):
        board.push(move := rng.choice(moves))
        comment = rng.choice(["", "", "", "[%clk 0:01:00] Réti's 2. e4"])
        node = node.add_variation(move, comment=comment, nags=rng.choice([[], [], [], [14]]))
    return game.accept(chess.pgn.StringExporter()) + "\n\n"


@pytest.mark.parametrize("depth", [7, 1000])
def test_the_shortcut_takes_clean_games_and_makes_the_same_book(depth):
    rng = random.Random(depth)
    text = "".join(random_game(rng, 200) for _ in range(12))
    for moves in (PINNED_PAWN, RARE_MOVES, "1.Nf3!? Nf6 2.Ng1 Ng8 3.Nf3", ""):
        text += f'[Event "?"]\n[Variant "Standard"]\n{moves} 1-0\n'
    assert build(text, True, depth) == (build(text, False, depth)[0], 0)


@pytest.mark.parametrize(
    "middle",
    [
        "1. e4 e5 2. Nc3 a6 3. Ne2 *",
        "1. e4 e5 2. O-O *",
        "1. e4 e5 3. Nf3 *",
        "1. e4 e5\n1. d4 *",
        "1. e4 d5 2. d5 *",
        "1. e4=Q *",
        f"{RARE_MOVES.replace('=N', '')} *",
        f"{RARE_MOVES.replace('O-O 6.', 'Kh8 6.')} *",
        '[Result "1-0"]\n1. e4 0-1',
        '[result "1-0"]\n1. e4 *',
        '[Result "1-0"]\n[Result "*"]\n1. e4 *',
        '[Event "again"]\n1. e4 *',
        '[Variant "Atomic"]\n1. e4 *',
        '[fen "4k3/8/8/8/8/8/4P3/4K3 w"]\n1. e4 *',
        "1. e4 *\n{ 2. d4 {afterwards}",
        '1. e4 {as in 1-0\n[Event "quoted"]\n1. d4 1-0\n} *',
    ],
)
def test_the_shortcut_is_not_fooled(middle):
    plain = '[Event "?"]\n\n1. c4 1-0\n\n'
    text = f'{plain}[Event "?"]\n{middle}\n\n{plain}'
    assert build(text, True)[0] == build(text, False)[0]


def test_the_shortcut_judges_seeded_damage_as_the_full_reader_does():
    rng = random.Random(3)
    text = "".join(random_game(rng, 8) for _ in range(3))
    for _ in range(150):
        damaged = list(text)
        damaged[rng.randrange(len(text))] = rng.choice([*'{}()[]"”;%$.-+=x12ObN* \n', ""])
        assert build("".join(damaged), True)[0] == build("".join(damaged), False)[0]
