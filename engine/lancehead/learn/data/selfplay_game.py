"""One game of self-play, from its random opening to its labelled positions. This runs on the workers."""

import random
from collections.abc import Iterator
from typing import NamedTuple

import chess

from lancehead import identity
from lancehead.engine.evaluation.chances import from_centipawns
from lancehead.engine.evaluation.quiet import is_quiet
from lancehead.lab.games.game import GameRecord, GameSpec, Opening, play_game
from lancehead.lab.games.notation import plain
from lancehead.lab.games.referee import Adjudication
from lancehead.lab.players.pool import EnginePool
from lancehead.play.rules import by_the_rules

SCORE_LIMIT = 1500  # from here on the game is decided, and the exact score is noise
HALFMOVE_CLOCK_LIMIT = 30  # from here on the score reflects the fifty-move rule, which the evaluation cannot learn
ADJUDICATION = Adjudication(resign_score=SCORE_LIMIT, draw_score=5)
_RESULTS = {chess.WHITE: "1.0", None: "0.5", chess.BLACK: "0.0"}


class LabelledGame(NamedTuple):
    number: int
    lines: list[str]
    failure: str = ""  # why the game was left out


def with_random_moves(opening: Opening, plies: int, rng: random.Random) -> Opening:
    """None of the moves ends the game."""
    board = opening.board()
    for _ in range(plies):
        moves = sorted(board.legal_moves, key=chess.Move.uci)  # python-chess does not promise an order
        rng.shuffle(moves)
        for move in moves:
            board.push(move)
            if not by_the_rules(board):
                break
            board.pop()
    return Opening.leading_to(board)


async def play_and_label(pool: EnginePool, spec: GameSpec) -> LabelledGame:
    record = await play_game(pool, spec)
    if record.ending.fault:  # a forfeit says nothing about the positions
        return LabelledGame(spec.number, [], plain(record.ending.reason))
    if all(reply.score is None for reply in record.replies):
        return LabelledGame(spec.number, [], "the engine gave no scores")
    return LabelledGame(spec.number, list(_labelled_positions(record)))


def _labelled_positions(record: GameRecord) -> Iterator[str]:
    board, result = record.spec.opening.board(), _RESULTS[record.ending.winner]
    for reply in record.replies:
        score = None if reply.score is None else reply.score.score()
        if score is not None and record.white_name.startswith(identity.NAME):
            score = from_centipawns(score, board)  # else each round of learning would scale the weights again
        is_suitable = board.halfmove_clock < HALFMOVE_CLOCK_LIMIT and is_quiet(board, reply.move)
        if is_suitable and score is not None and abs(score) < SCORE_LIMIT:
            yield f"{board.fen()} | {score if board.turn == chess.WHITE else -score} | {result}"
        board.push(reply.move)
