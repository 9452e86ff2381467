"""A reviewed game: the record that every output is made from."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import chess
import chess.pgn
from chess.engine import PovScore

from lancehead.coach.judgement import Judgement
from lancehead.coach.marks import ERRORS, Mark
from lancehead.coach.scores import score_text
from lancehead.formats import notebook
from lancehead.formats.counts import counted
from lancehead.formats.moves import move_number
from lancehead.formats.pgn.clocks import clocks_of
from lancehead.formats.players import players, side_name, tag
from lancehead.review.accuracy import Grade, accuracy_of, average_loss, grade_moves
from lancehead.review.exercises import Exercise
from lancehead.review.openings import Opening, opening_of
from lancehead.review.remarks import own_words, without_our_remarks

PHASES = OPENING, MIDDLEGAME, ENDGAME = ("opening", "middlegame", "endgame")
_OPENING_MOVES, _MIDDLEGAME_PIECES, _ENDGAME_PIECES = 12, 10, 6


class ReviewedMove(NamedTuple):
    ply: int  # from 1, in this game
    color: chess.Color
    number: int
    move: chess.Move
    san: str
    score: PovScore  # after it
    grade: Grade
    phase: str
    clock: float | None  # seconds left after it
    comment: str  # the game's own
    judgement: Judgement | None  # if it has a mark

    @property
    def is_error(self) -> bool:
        return bool(self.judgement and self.judgement.mark in ERRORS)

    def __str__(self) -> str:
        """As in 12...Nf6?!."""
        symbol = self.judgement.mark.symbol if self.judgement else ""
        return f"{move_number(self.number, self.color)}{self.san}{symbol}"


class Performance(NamedTuple):
    accuracy: float
    average_loss: float
    marks: Counter[Mark]


def performance(moves: Sequence[ReviewedMove]) -> Performance | None:
    """The figures for some of one player's moves in one game, or None if there are no moves."""
    grades = [move.grade for move in moves]
    marks = Counter(move.judgement.mark for move in moves if move.judgement)
    return Performance(accuracy_of(grades), average_loss(grades), marks) if moves else None


@dataclass(frozen=True, repr=False)
class Review:
    """All that was found in one game. It prints as a summary with each marked move."""

    number: int  # in the input
    game: chess.pgn.Game  # as it came, less the remarks of any earlier review
    start_score: PovScore
    moves: list[ReviewedMove]
    opening: Opening
    settings: Mapping[str, object]  # all that decided the results; empty if Lancehead 0.1, with its marks, made them
    exercises: list[Exercise] = field(default_factory=list)

    @property
    def headers(self) -> chess.pgn.Headers:
        return self.game.headers

    @property
    def start(self) -> chess.Board:
        return self.game.board()

    @property
    def scores(self) -> list[PovScore]:
        """At the start, and after each move."""
        return [self.start_score, *(move.score for move in self.moves)]

    @property
    def link(self) -> str | None:
        """The game's web address. Nothing else is given, since a tag could as well hold a script."""
        addresses = (tag(self.headers, name) for name in ("Link", "GameURL", "Site"))
        return next((address for address in addresses if re.fullmatch(r"https?://\S+", address)), None)

    def moves_by(self, color: chess.Color) -> list[ReviewedMove]:
        return [move for move in self.moves if move.color == color]

    def performance(self, color: chess.Color) -> Performance | None:
        """One side's accuracy, average loss and marks, or None if it made no move."""
        return performance(self.moves_by(color))

    def to_pgn(self) -> str:
        """The annotated game, as `lancehead analyse` writes it."""
        from lancehead.review.pgn import review_pgn  # which imports this module

        return review_pgn(self)

    def to_json(self) -> dict[str, Any]:
        """The game's object in `lancehead analyse --json`."""
        from lancehead.review.as_json import game_json

        return game_json(self)

    def __repr__(self) -> str:
        return f"<Review of {players(self.headers)!r}, {counted(len(self.moves), 'move')}>"

    def __str__(self) -> str:
        marked = (f"{move} {move.judgement.sentence}" for move in self.moves if move.judgement)
        return "\n".join([*self._heading(), *marked])

    def _repr_html_(self) -> str:
        rows = (
            (str(move), move.judgement.mark.name, score_text(move.score), move.judgement.sentence)
            for move in self.moves
            if move.judgement
        )
        return notebook.paragraph(*self._heading()) + notebook.table(("Move", "Mark", "Score", "Why"), rows)

    def _heading(self) -> list[str]:
        if not self.moves:
            return [f"{players(self.headers)}: the game has no moves."]
        lines = [f"{players(self.headers)}: {self.opening.name}. {self.opening.departure or ''}".rstrip()]
        for color in chess.COLORS:
            if side := self.performance(color):
                name = side_name(color)
                lines.append(f"{name}: accuracy {side.accuracy:.0f}%, {errors_text(side.marks)}")
        return lines


def errors_text(marks: Counter[Mark]) -> str:
    """As in "2 inaccuracies, 1 mistake, 0 blunders"."""
    return ", ".join(counted(marks[mark], mark.name) for mark in ERRORS)


def assemble(
    number: int,
    game: chess.pgn.Game,
    scores: Sequence[PovScore],
    judgements: Mapping[int, Judgement],
    settings: Mapping[str, object],
) -> Review:
    """The record, from all that takes a search: a score for the start and each move, and judgements by ply."""
    game = without_our_remarks(game)
    board, moves, phase = game.board(), [], 0
    facts = zip(game.mainline(), grade_moves(scores, board.turn), clocks_of(game), strict=True)
    for ply, (node, grade, clock) in enumerate(facts, start=1):
        phase = max(phase, _phase_of(board))  # a promotion does not bring the middlegame back
        moves.append(
            ReviewedMove(
                ply=ply,
                color=board.turn,
                number=board.fullmove_number,
                move=node.move,
                san=board.san_and_push(node.move),
                score=scores[ply],
                grade=grade,
                phase=PHASES[phase],
                clock=clock,
                comment=own_words(node),
                judgement=judgements.get(ply),
            )
        )
    return Review(number, game, scores[0], moves, opening_of(game), settings)


def _phase_of(board: chess.Board) -> int:
    pieces = (board.occupied & ~board.pawns & ~board.kings).bit_count()
    if pieces <= _ENDGAME_PIECES:
        return PHASES.index(ENDGAME)
    is_over = pieces <= _MIDDLEGAME_PIECES or board.fullmove_number > _OPENING_MOVES
    return PHASES.index(MIDDLEGAME if is_over else OPENING)
