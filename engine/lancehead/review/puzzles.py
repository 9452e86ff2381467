"""Turns mistakes into puzzles, keeping those that have one clear answer."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import chess
import chess.pgn

from lancehead.coach.analyst import Analyst
from lancehead.coach.coach import Coach
from lancehead.coach.detectors.mates import MISSED_MATE
from lancehead.coach.lines import Line, is_forcing
from lancehead.coach.marks import CLEAR_LEAD, INACCURACY, SHORT_MATE
from lancehead.coach.scores import mates_in
from lancehead.coach.wording import move_text, side_name
from lancehead.formats.pgn.comments import set_comments
from lancehead.review.annotation import Findings

_MOST_MOVES = 4
_WORTH_SOLVING, _WINNING = 0.4, 0.68  # winning chances after the answer
_SOURCE_TAGS = ("Site", "Date", "Round", "White", "Black", "Link")


class Puzzle(NamedTuple):
    ply: int  # of the mistake, from 1
    answer: Line  # it ends with a move of the solver's
    task: str  # as in "White to move and mate in 2."
    lesson: str


def find_puzzles(coach: Coach, findings: Findings, side: chess.Color | None) -> Iterator[Puzzle]:
    """From the mistakes of one side, or of both."""
    for index, judgement in findings.judgements.items():
        board = judgement.played.board
        is_grave = judgement.mark != INACCURACY or judgement.kind == MISSED_MATE
        if not (judgement.better and is_grave and side in (None, board.turn)):
            continue
        if judgement.better.chances < _WORTH_SOLVING or not (answer := _solve(coach.analyst, board)):
            continue
        if answer.moves[0] == judgement.better.moves[0]:
            played = move_text(board, judgement.played.moves[0]) + judgement.mark.symbol
            lesson = f"The game went {played}" + (f" {judgement.claim}." if judgement.claim else "")
            yield Puzzle(index + 1, answer, _task(answer), lesson)


def _solve(analyst: Analyst, board: chess.Board) -> Line | None:
    """The answer goes on for as long as it is forcing and each of the solver's moves is the only good one."""
    first = analyst.best(board)
    if not _is_clear(analyst, first):
        return None
    answer, latest = first.cut(1), first
    for _ in range(1, _MOST_MOVES):
        if len(latest.moves) < 2 or not any((position := latest.cut(2).end()).legal_moves):
            break
        reply, latest = latest.moves[1], analyst.best(position)
        mate = mates_in(latest.score)
        if mate != 1 and not ((mate or is_forcing(position, latest.moves[0])) and _is_clear(analyst, latest)):
            break
        answer = answer._replace(moves=[*answer.moves, reply, latest.moves[0]])
    return answer


def _is_clear(analyst: Analyst, best: Line) -> bool:
    second, mate = analyst.second_best(best), mates_in(best.score)
    if not second:
        return False
    return best.chances - second.chances >= CLEAR_LEAD or bool(
        mate and mate <= SHORT_MATE and not mates_in(second.score)
    )


def _task(answer: Line) -> str:
    side = side_name(answer.board.turn)
    if answer.end().is_checkmate():
        return f"{side} to move and mate in {len(answer.moves) // 2 + 1}."
    return f"{side} to move and win." if answer.chances >= _WINNING else f"{side} to move. Find the one good move."


def puzzle_pgn(puzzle: Puzzle, number: int, source: Mapping[str, str]) -> str:
    """The answer is the main line, as lichess's studies and other trainers expect."""
    game = chess.pgn.Game()
    game.headers.update(
        {"Event": f"Puzzle {number}", **{name: source[name] for name in _SOURCE_TAGS if name in source}}
    )
    game.setup(puzzle.answer.board)
    game.headers.update(Annotator="Lancehead")
    set_comments(game, [puzzle.task])
    game.add_line(puzzle.answer.moves, comment=puzzle.lesson)
    return game.accept(chess.pgn.StringExporter(columns=80))
