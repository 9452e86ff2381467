"""Measures an engine that has no Syzygy path in endings of four pieces, with Syzygy as the oracle.

It counts the drawn positions that it scores above a pawn, and the won ones that it wins against the longest defence.
"""

import argparse
import random
import shlex
import sys
from collections.abc import Iterator
from itertools import cycle, islice

import chess
import chess.engine
import chess.syzygy
from probe_speed import random_board

DRAWN_ENDINGS = "KQvKR KQvKB KQvKN KQvKP KRvKR KRvKB KRvKN KRvKP KBvKP KNvKP KPvKP KBNvK KNNvK KBPvK KNPvK KPPvK"
DRAW, WIN = 0, 2


def positions(oracle: chess.syzygy.Tablebase, names: list[str], result: int, seed: int) -> Iterator[chess.Board]:
    """From each ending in turn, with this result for the side to move, and with either colour as the stronger."""
    rng = random.Random(seed)
    for name in cycle(names):
        board = random_board(rng, name)
        while board.is_game_over() or oracle.probe_wdl(board) != result:
            board = random_board(rng, name)
        yield board.mirror() if rng.random() < 0.5 else board


def longest_defence(oracle: chess.syzygy.Tablebase, board: chess.Board) -> chess.Move:
    def resistance(move: chess.Move) -> tuple[int, int]:
        after = board.copy(stack=False)
        after.push(move)
        return -oracle.probe_wdl(after), oracle.probe_dtz(after) if after.halfmove_clock else 0

    return max(board.legal_moves, key=resistance)


def is_overrated(engine: chess.engine.SimpleEngine, board: chess.Board, nodes: int) -> bool:
    info = engine.analyse(board, chess.engine.Limit(nodes=nodes), game=object(), info=chess.engine.INFO_SCORE)
    return abs(info["score"].relative.score(mate_score=10_000)) > 100


def is_won(engine: chess.engine.SimpleEngine, oracle: chess.syzygy.Tablebase, start: chess.Board, nodes: int) -> bool:
    board, game = start.copy(), object()
    while not (board.is_game_over() or board.is_repetition() or board.is_fifty_moves()):
        if board.turn == start.turn:
            board.push(engine.play(board, chess.engine.Limit(nodes=nodes), game=game).move or chess.Move.null())
        else:
            board.push(longest_defence(oracle, board))
    return board.is_checkmate() and board.turn != start.turn


def report(failure: str, failed: list[chess.Board], count: int) -> None:
    print(f"{failure}: {len(failed)} of {count}", *(f"  {board.fen()}" for board in failed), sep="\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("folder", help="the Syzygy tables of three and four pieces")
    parser.add_argument("--engine", type=shlex.split, default=[sys.executable, "-m", "lancehead"], help="its command")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE", help="for the engine")
    parser.add_argument("--draws", type=int, default=80, help="how many drawn positions to score")
    parser.add_argument("--draw-nodes", type=int, default=100_000, help="for each of them")
    parser.add_argument("--drawn-endings", nargs="+", default=DRAWN_ENDINGS.split(), help="where to take them from")
    parser.add_argument("--wins", type=int, default=16, help="how many won positions to play out")
    parser.add_argument("--win-nodes", type=int, default=300_000, help="for each move")
    parser.add_argument("--won-endings", nargs="+", default=["KBNvK", "KQvKR"], help="where to take them from")
    parser.add_argument("--seed", type=int, default=0, help="of the positions")
    args = parser.parse_args()

    with chess.syzygy.open_tablebase(args.folder) as oracle, chess.engine.SimpleEngine.popen_uci(args.engine) as engine:
        engine.configure(dict(option.split("=", 1) for option in args.option))
        drawn = islice(positions(oracle, args.drawn_endings, DRAW, args.seed), args.draws)
        overrated = [board for board in drawn if is_overrated(engine, board, args.draw_nodes)]
        report("Draws scored above 1.00", overrated, args.draws)
        won = islice(positions(oracle, args.won_endings, WIN, args.seed), args.wins)
        report("Wins not won", [board for board in won if not is_won(engine, oracle, board, args.win_nodes)], args.wins)


if __name__ == "__main__":
    main()
