"""Turns a mistake into an exercise that accepts any good move."""

from collections.abc import Iterator
from dataclasses import dataclass

import chess
from chess.engine import Limit

from lancehead.coach import marks
from lancehead.coach.analyst import Analyst
from lancehead.coach.judgement import Judgement
from lancehead.coach.lines import Line, is_forcing
from lancehead.coach.scores import centipawns, mates_in
from lancehead.coach.wording import move_text
from lancehead.formats.players import side_name

_MOST_TURNS = 4
_WINNING, _LOSING = 250, -250  # centipawns
_MATE_NODES = 150_000


@dataclass(frozen=True)
class Exercise:
    """The position before a mistake. Play follows `answer`, and any other good move solves it at once."""

    ply: int  # of the mistake, from 1
    answer: Line  # it ends with a move of the solver's
    good_moves: tuple[tuple[chess.Move, ...], ...]  # for each of the solver's turns, with the answer's move first
    task: str  # as in "White to move and mate in 2."
    lesson: str

    @property
    def board(self) -> chess.Board:
        return self.answer.board

    def accepts(self, move: chess.Move, turn: int = 0) -> bool:
        """Whether the move is good at the solver's turn of that number, counted from 0."""
        return move in self.good_moves[turn]


def is_worth_practice(judgement: Judgement) -> bool:
    """True for a mistake, a blunder and a missed mate."""
    if not judgement.better:
        return False
    is_missed_mate = _short_mate(judgement.better) and marks.missed_mate(judgement.played, judgement.better)
    return judgement.mark in (marks.MISTAKE, marks.BLUNDER) or bool(is_missed_mate)


def make_exercise(analyst: Analyst, board: chess.Board, ply: int, judgement: Judgement) -> Exercise:
    """`board` is the position before the mistake, with the game's moves."""
    assert judgement.better
    mistake = judgement.played.moves[0]
    best = Line(board, judgement.better.moves, judgement.better.score)
    moves, good_moves = [best.moves[0]], [_good_moves(analyst, best, but=mistake)]
    if len(good_moves[0]) == 1 or _short_mate(best):
        for reply, sequel in _sequels(analyst, best):
            moves += [reply, sequel.moves[0]]
            good_moves.append(_good_moves(analyst, sequel) if _short_mate(sequel) else (sequel.moves[0],))
    answer = Line(board.copy(stack=False), moves, best.score)
    played = move_text(board, mistake) + judgement.mark.symbol
    lesson = f"The game went {played}" + (f" {judgement.claim}." if judgement.claim else "")
    return Exercise(ply, answer, tuple(good_moves), _task(answer, len(good_moves[0])), lesson)


def _good_moves(analyst: Analyst, best: Line, but: chess.Move | None = None) -> tuple[chess.Move, ...]:
    """The best of the other moves is taken again and again, until it is bad, and so all the rest are too."""
    good, others = [best.moves[0]], [move for move in best.board.legal_moves if move not in (best.moves[0], but)]
    if (mate := _short_mate(best)) == 1:
        return (*good, *(move for move in others if best._replace(moves=[move]).end().is_checkmate()))
    limit = Limit(depth=2 * mate + 8, nodes=_MATE_NODES) if mate else None
    while others and _is_as_good(analyst, line := analyst.best(best.board, limit, others), best):
        good.append(line.moves[0])
        others.remove(line.moves[0])
    return tuple(good)


def _is_as_good(analyst: Analyst, line: Line, best: Line) -> bool:
    """A move that the coach would not mark. If the task is a mate, it must come as soon."""
    if _short_mate(best):
        return line.score >= best.score
    if marks.mark_of(line, best):
        return False
    return not (marks.may_cost_the_queen(line, best) and marks.gives_away_the_queen(analyst.follow(line), best))


def _sequels(analyst: Analyst, line: Line) -> Iterator[tuple[chess.Move, Line]]:
    """Each reply and the line after it, for as long as the solver mates, or has one clear and forcing move."""
    for _ in range(1, _MOST_TURNS):
        if len(line.moves) < 2 or (position := line.cut(2).end()).is_game_over():
            return
        mate, reply = _short_mate(line), line.moves[1]
        line = analyst.best(position, Limit(depth=2 * mate + 8, nodes=_MATE_NODES) if mate else None)
        if not (_short_mate(line) or (is_forcing(position, line.moves[0]) and _is_clear(analyst, line))):
            return
        yield reply, line


def _is_clear(analyst: Analyst, best: Line) -> bool:
    second = analyst.second_best(best)
    return bool(second and best.chances - second.chances >= marks.CLEAR_LEAD)


def _short_mate(line: Line) -> int | None:
    mate = mates_in(line.score)
    return mate if mate and mate <= marks.SHORT_MATE else None


def _task(answer: Line, choices: int) -> str:
    side, lead = side_name(answer.board.turn), centipawns(answer.score)
    if (mate := _short_mate(answer)) and answer.end().is_checkmate():
        return f"{side} to move and mate in {mate}."
    if lead <= _LOSING:
        return f"{side} to move. Find a stubborn defence."
    if lead >= _WINNING:
        return f"{side} to move and win." if choices <= 3 else f"{side} to move. Keep the advantage."
    return f"{side} to move. Find {'the best' if choices == 1 else 'a good'} move."
