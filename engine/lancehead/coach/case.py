"""What a detector is given: an error with its two lines, or one move with its line."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

import chess

from lancehead.coach.analyst import Analyst
from lancehead.coach.features import en_prise
from lancehead.coach.findings import Finding, drawn
from lancehead.coach.lines import Line, cost
from lancehead.coach.material import Gain, lasting_gain
from lancehead.coach.scores import centipawns
from lancehead.coach.wording import Phrase, PieceOn

_KEY_SHARE = 0.4  # of the fall in the score
_KEY_LEAD = 150  # centipawns, however great the fall


class Step:
    """The first move of a followed line, and what comes of it."""

    def __init__(self, analyst: Analyst, line: Line) -> None:
        self.analyst, self.line, self.boards = analyst, line, line.boards()
        self.before, self.after = self.boards[:2]
        self.move, self.side = line.moves[0], line.board.turn
        self.origin, self.square = self.move.from_square, self.move.to_square
        self.piece = self.before.piece_type_at(self.origin) or chess.PAWN
        self.piece_name = chess.piece_name(self.piece)
        self.answer = line.moves[1] if len(line.moves) > 1 else None
        self.is_capture, self.is_castling = self.before.is_capture(self.move), self.before.is_castling(self.move)
        self.is_taken = bool(self.answer and self.answer.to_square == self.square)

    def board_after(self, plies: int) -> chess.Board:
        """The last position, if the line is shorter."""
        return self.boards[min(plies, len(self.boards) - 1)]

    def target(self, square: chess.Square) -> PieceOn:
        """A piece that the one that has moved attacks."""
        return PieceOn(self.after, square, self.square)

    def attacks(self, *, pawns: bool = False) -> list[chess.Square]:
        """The pieces, or else the pawns, that this one could now take with a profit and could not before."""
        return [square for square in self._targets if (self.after.piece_type_at(square) == chess.PAWN) == pawns]

    @cached_property
    def _targets(self) -> list[chess.Square]:
        earlier = en_prise(self.before, not self.side, by=chess.BB_SQUARES[self.origin])
        targets = en_prise(self.after, not self.side, by=chess.BB_SQUARES[self.square])
        return [] if self.is_taken else [target for target in targets if target not in earlier]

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
        return _worthwhile_gain(self.played, not self.side)

    @cached_property
    def gain(self) -> Gain | None:
        """What the player wins in the better line."""
        return _worthwhile_gain(self.better, self.side)

    def is_key(self, step: Step | None) -> bool:
        """Whether no other move can replace this one: without it, much of the fall in the score is gone."""
        return bool(step and step.lead >= min(_KEY_SHARE * self.cost, _KEY_LEAD))

    def ground_lost(self, *groups: str) -> int:
        """How much worse these groups of the linear evaluation are where the played line ends, in centipawns."""
        return sum(self._losses[group] for group in groups)

    @cached_property
    def _losses(self) -> Counter[str]:
        losses: Counter[str] = Counter()
        sign = 1 if self.side == chess.WHITE else -1
        for line, weight in ((self.better, sign), (self.played, -sign)):
            for group in self.analyst.engine.explain(line.shown().end()).groups:
                losses[group.name] += weight * group.net
        return losses

    def allowed(self, kinds: Iterable[str], claim: Phrase, plies: int = 0) -> Finding:
        """A finding that so many plies of the played line bear out."""
        return drawn(kinds, claim, self.played.shown(plies), self.side, ply=1)

    def missed(self, kinds: Iterable[str], claim: Phrase, plies: int = 0) -> Finding:
        """A finding that so many plies of the better line bear out."""
        return drawn(kinds, claim, self.better.shown(plies), self.side)


def _worthwhile_gain(line: Line, side: chess.Color) -> Gain | None:
    """Material means nothing in a line that the other side draws by repetition."""
    return None if not centipawns(line.score) and line.end().is_repetition(2) else lasting_gain(line, side)
