"""What a detector is given: an error with its two lines, or one move with its line."""

from collections.abc import Iterable
from functools import cached_property

import chess

from lancehead.coach.analyst import Analyst
from lancehead.coach.findings import Finding, drawn
from lancehead.coach.lines import Line, after_a_pass, cost
from lancehead.coach.material import Gain, lasting_gain
from lancehead.coach.scores import centipawns
from lancehead.coach.wording import Phrase, PieceOn


class Step:
    """The first move of a followed line, and what comes of it."""

    def __init__(self, analyst: Analyst, line: Line) -> None:
        self.analyst, self.line, self.boards = analyst, line, line.boards()
        self.before, self.after = self.boards[:2]
        self.move, self.side = line.moves[0], line.board.turn
        self.origin, self.square = self.move.from_square, self.move.to_square
        self.piece = self.before.piece_type_at(self.origin)
        self.answer = line.moves[1] if len(line.moves) > 1 else None
        self.is_capture, self.is_castling = self.before.is_capture(self.move), self.before.is_castling(self.move)
        self.is_taken = bool(self.answer and self.answer.to_square == self.square)

    def board_after(self, plies: int) -> chess.Board:
        """The last position, if the line is shorter."""
        return self.boards[min(plies, len(self.boards) - 1)]

    def target(self, square: chess.Square) -> PieceOn:
        """A piece that the one that has moved attacks."""
        return PieceOn(self.after, square, self.square)

    def stays(self, plies: int) -> bool:
        """Whether the piece is still on its new square after so many plies."""
        return not any(self.square in (move.from_square, move.to_square) for move in self.line.moves[1:plies])

    @cached_property
    def lead(self) -> int:
        """How much better the move is than any other, in centipawns. It takes a search."""
        second = self.analyst.second_best(self.line, briefly=True)
        return cost(second, self.line) if second else 0

    @cached_property
    def threat(self) -> Line | None:
        """What the mover would do with another move, followed to its end. It takes a search."""
        return self.analyst.with_a_free_move(self.after)


class Case:
    """An error. Both lines start before the move, and have been followed."""

    def __init__(self, analyst: Analyst, played: Line, better: Line) -> None:
        self.analyst, self.played, self.better = analyst, played, better
        self.board, self.side, self.cost = played.board, played.board.turn, cost(played, better)
        self.error, self.remedy = Step(analyst, played), Step(analyst, better)
        self.reply = Step(analyst, played.reply()) if len(played.moves) > 1 else None

    @cached_property
    def loss(self) -> Gain | None:
        """What the opponent wins in the played line."""
        return lasting_gain(self.played, not self.side)

    @cached_property
    def gain(self) -> Gain | None:
        """What the player wins in the better line."""
        return lasting_gain(self.better, self.side)

    @cached_property
    def harm(self) -> int:
        """How much worse the move is than none at all, in centipawns. It takes a search."""
        if not (passed := after_a_pass(self.board)) or not any(passed.legal_moves):
            return self.cost
        return -centipawns(self.analyst.gaze(passed).score) - centipawns(self.played.score)

    def allowed(self, kinds: Iterable[str], claim: Phrase, plies: int = 0) -> Finding:
        """A finding that so many plies of the played line bear out."""
        return drawn(kinds, claim, self.played.shown(plies), self.side, ply=1)

    def missed(self, kinds: Iterable[str], claim: Phrase, plies: int = 0) -> Finding:
        """A finding that so many plies of the better line bear out."""
        return drawn(kinds, claim, self.better.shown(plies), self.side)
