"""The searches that make a review."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import chess
import chess.pgn
from chess.engine import ConfigMapping, ConfigValue, EngineError, Limit

from lancehead.coach.analyst import Analyst
from lancehead.coach.coach import Coach
from lancehead.coach.judgement import Judgement
from lancehead.engine.library import Engine
from lancehead.options import OPTIONS, is_same_name
from lancehead.review.exercises import is_worth_practice, make_exercise
from lancehead.review.record import Review, assemble

DEFAULT_LIMIT = Limit(depth=16)
_CHOOSING_THE_EVALUATION = (OPTIONS["use_network"].name, OPTIONS["eval_file"].name)


def strongest(options: ConfigMapping) -> dict[str, ConfigValue]:
    """These options with the network turned on, unless they choose an evaluation themselves."""
    has_chosen = any(is_same_name(name, chooser) for name in options for chooser in _CHOOSING_THE_EVALUATION)
    return {**options} if has_chosen else {OPTIONS["use_network"].name: True, **options}


def start_engine(options: ConfigMapping | None = None) -> Engine:
    """An engine to review with, which has the `strongest` of these options. Raises EngineError for a bad one."""
    engine = Engine()
    try:
        engine.configure(strongest(options or {}))
    except EngineError:
        engine.close()
        raise
    return engine


def effort_text(limit: Limit) -> str:
    """As in "to depth 16"."""
    parts = (
        limit.depth and f"to depth {limit.depth}",
        limit.nodes and f"with {limit.nodes:,} nodes a move",
        limit.time and f"for {limit.time:g} s a move",
    )
    return ", ".join(part for part in parts if part)


class Reviewer:
    """Each job starts with an empty hash table, so that no result depends on what the engine did before."""

    def __init__(
        self, engine: Engine, limit: Limit = DEFAULT_LIMIT, settings: Mapping[str, object] | None = None
    ) -> None:
        """`settings` are recorded in each review, beside the limit."""
        self._engine, self._limit = engine, limit
        self._settings = {"limit": effort_text(limit), **(settings or {})}

    def judge(self, board: chess.Board, move: chess.Move) -> Judgement:
        return Coach(self._engine, self._limit, game=object()).explain(board, move)

    def review(self, game: chess.pgn.Game, number: int = 1, on_move: Callable[[], object] = lambda: None) -> Review:
        """The record, as yet without exercises.

        It goes from the last move to the first, so that the hash table brings hindsight to the earlier positions.
        """
        coach, board = Coach(self._engine, self._limit, game=object()), game.end().board()
        after = coach.analyst.outcome(board)
        scores, judgements = [after.pov_score], {}
        while board.move_stack:
            move = board.pop()
            best = coach.best(board)
            if judgement := coach.compare(after.preceded_by(best.board, move), best):
                judgements[len(board.move_stack) + 1] = judgement
                if judgement.better:  # it has had a closer look at both moves
                    best = best._replace(score=judgement.better.score)
                    scores[-1] = judgement.played.reply().pov_score
            scores.append(best.pov_score)
            after = best
            on_move()
        return assemble(number, game, scores[::-1], judgements, self._settings)

    def with_exercises(self, review: Review, side: chess.Color | None = None) -> Review:
        """The review with an exercise for each mistake of one side, or of both. Those that it has are used again."""
        known, exercises, board = {exercise.ply: exercise for exercise in review.exercises}, [], review.start
        for move in review.moves:
            if move.judgement and is_worth_practice(move.judgement) and side in (None, move.color):
                analyst = Analyst(self._engine, self._limit, game=object())
                exercises.append(known.get(move.ply) or make_exercise(analyst, board, move.ply, move.judgement))
            board.push(move.move)
        return replace(review, exercises=exercises)
