"""Has a UCI engine search every move that the built-in book can play, and lists those that it finds unsound."""

import argparse
import sys
from pathlib import Path
from typing import NamedTuple

import chess
import chess.engine
from build import REPERTOIRE, Choice, read_choices

from lancehead.errors import InputError, describe
from lancehead.files.progress import passing_bar, show_on
from lancehead.ui.cli.arguments import whole_number
from lancehead.ui.progress import StderrDisplay, bars_hidden

MAX_LOSS = 50  # centipawns, against the engine's own choice
MIN_SCORE = -100  # for the side that moves, so that small losses cannot add up along a line
SECOND_LOOK = 10  # short searches are noisy, so a move fails only after one with this many times the nodes
MATE = 30_000


class Verdict(NamedTuple):
    score: int
    loss: int
    preferred: chess.Move

    @property
    def sound(self) -> bool:
        return self.loss <= MAX_LOSS and self.score >= MIN_SCORE


def judge(engine: chess.engine.SimpleEngine, choice: Choice, nodes: int) -> Verdict:
    def search(only: list[chess.Move] | None) -> tuple[int, chess.Move]:
        limit = chess.engine.Limit(nodes=nodes)
        # A new game for each search makes its result independent of the lines before it.
        info = engine.analyse(choice.board, limit, root_moves=only, game=object())
        if "score" not in info or not info.get("pv") or (only and info["pv"][0] not in only):
            raise InputError("the engine must report a score and a line, and obey searchmoves")
        return info["score"].relative.score(mate_score=MATE), info["pv"][0]

    best, preferred = search(None)
    score = best if preferred == choice.move else search([choice.move])[0]
    return Verdict(score, max(0, best - score), preferred)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, epilog="example: python books/check.py stockfish")
    parser.add_argument("engine", help="the program to run")
    parser.add_argument("--nodes", type=whole_number(1, 10**12), default=20_000, help="per search (default: 20000)")
    parser.add_argument("--repertoire", type=Path, default=REPERTOIRE, help="the folder of PGN files to read")
    args = parser.parse_args()
    show_on(StderrDisplay())
    if not (choices := {choice.pair: choice for choice in read_choices(args.repertoire)}):
        raise InputError(f"{args.repertoire}: no lines found")
    verdicts = []
    with (
        chess.engine.SimpleEngine.popen_uci(args.engine, timeout=600) as engine,
        passing_bar(len(choices), "move") as bar,
    ):
        name = engine.id.get("name", args.engine)
        for choice in choices.values():
            if not (verdict := judge(engine, choice, args.nodes)).sound:
                verdict = judge(engine, choice, args.nodes * SECOND_LOOK)
            if not verdict.sound:
                with bars_hidden():
                    print(
                        f"{choice.opening}: {choice.board.variation_san([choice.move])} scores {verdict.score}, "
                        f"{verdict.loss} less than {choice.board.san(verdict.preferred)}"
                    )
            verdicts.append(verdict)
            bar.update()
    unsound = sum(not verdict.sound for verdict in verdicts)
    mean_loss = sum(verdict.loss for verdict in verdicts) / len(verdicts)
    print(f"{name}: {len(verdicts):,} moves, {unsound} unsound, mean loss {mean_loss:.1f} centipawns")
    return 1 if unsound else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (InputError, OSError, chess.engine.EngineError) as error:
        sys.exit(describe(error))
