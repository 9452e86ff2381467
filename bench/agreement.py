"""Measures how often a sparring level plays the move that a person of its rating played."""

import argparse
import math
import shlex
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from statistics import fmean

import chess.engine

from lancehead.errors import InputError, describe
from lancehead.files.progress import progress_bar, show_on
from lancehead.lab.people import Choice, choices_in
from lancehead.ui.progress import StderrDisplay

OPENING_PLIES = 10
LIMIT = chess.engine.Limit(depth=100)  # the level's own limit decides
JUDGE_LIMIT = chess.engine.Limit(nodes=5000)
CLEAR_LEAD, MATE = 100, 10_000  # centipawns
SHORT = 3  # squares


def moves_of(engine: chess.engine.SimpleEngine, choices: Sequence[Choice]) -> Iterator[chess.Move | None]:
    """The engine moves once in each position, as it would in a game, with all its randomness."""
    with progress_bar(len(choices), "position") as bar:
        for choice in choices:
            yield engine.play(choice.board, LIMIT).move
            bar.update(1)


def only_move(engine: chess.engine.SimpleEngine, board: chess.Board) -> chess.Move | None:
    """The best move, if the next is clearly worse."""
    best, second = engine.analyse(board, JUDGE_LIMIT, multipv=2)
    lead = best["score"].relative.score(mate_score=MATE) - second["score"].relative.score(mate_score=MATE)
    return best["pv"][0] if lead >= CLEAR_LEAD else None


def kinds_of(board: chess.Board, move: chess.Move) -> Iterator[str]:
    yield "capture" if board.is_capture(move) else "check" if board.gives_check(move) else "quiet"
    if board.piece_type_at(move.from_square) not in (chess.PAWN, chess.KING):
        advance = chess.square_rank(move.to_square) - chess.square_rank(move.from_square)
        yield "piece backward" if (advance if board.turn else -advance) < 0 else "piece forward or sideways"
        yield "piece long" if chess.square_distance(move.from_square, move.to_square) > SHORT else "piece short"


def report_only_moves(
    engine: chess.engine.SimpleEngine, choices: Sequence[Choice], moves: Sequence[chess.Move | None]
) -> None:
    found: dict[str, list[tuple[bool, bool]]] = defaultdict(list)
    with progress_bar(len(choices), "position") as bar:
        for (board, theirs), ours in zip(choices, moves, strict=True):
            if best := only_move(engine, board):
                for kind in kinds_of(board, best):
                    found[kind].append((theirs == best, ours == best))
            bar.update(1)
    for kind, pairs in sorted(found.items()):
        people, level = (fmean(column) for column in zip(*pairs, strict=True))
        print(f"Only move, {kind}: of {len(pairs):,}, people found {people:.0%} and the level {level:.0%}")


def summary(agreed: Sequence[bool]) -> str:
    if not agreed:
        return "no moves"
    share = sum(agreed) / len(agreed)
    return f"{share:.1%} +- {1.96 * math.sqrt(share * (1 - share) / len(agreed)):.1%} of {len(agreed):,} moves"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("games", type=Path, help="PGN with WhiteElo and BlackElo, such as lichess's database")
    parser.add_argument("--elo", type=int, default=1500, help="the level, and the players' rating")
    parser.add_argument("--within", type=int, default=100, help="how far a player's rating may be from that")
    parser.add_argument("--positions", type=int, default=10_000, help="the most to take")
    parser.add_argument("--engine", type=shlex.split, default=[sys.executable, "-m", "lancehead"], help="its command")
    parser.add_argument("--only-moves", action="store_true", help="also count who finds them, by kind of move")
    args = parser.parse_args()
    show_on(StderrDisplay())
    try:
        choices = list(islice(choices_in(args.games, args.elo - args.within, args.elo + args.within), args.positions))
    except (InputError, OSError) as error:
        sys.exit(describe(error))
    with chess.engine.SimpleEngine.popen_uci(args.engine, timeout=None) as engine:
        engine.configure({"UCI_LimitStrength": True, "UCI_Elo": args.elo})
        moves = list(moves_of(engine, choices))
        agreed = [move == choice.move for move, choice in zip(moves, choices, strict=True)]
        later = [each for each, choice in zip(agreed, choices, strict=True) if choice.board.ply() >= OPENING_PLIES]
        print(f"Agreement: {summary(agreed)}\nAfter move {OPENING_PLIES // 2}: {summary(later)}")
        if args.only_moves:
            engine.configure({"UCI_LimitStrength": False})
            report_only_moves(engine, choices, moves)


if __name__ == "__main__":
    main()
