"""A line of play with its score, and the plain facts of its moves."""

from collections.abc import Sequence
from typing import NamedTuple

import chess
from chess.engine import Mate, PovScore, Score

from lancehead.coach.scores import centipawns, mates_in, score_text, winning_chances
from lancehead.coach.wording import Quote, line_text

NAMED_MATE = 5  # the length of a longer mate is not stated, since a search seldom finds the shortest
SHOWN_PLIES = 6
_FIFTY_MOVES = 100  # plies


class Line(NamedTuple):
    board: chess.Board  # where it starts
    moves: Sequence[chess.Move]
    score: Score  # for the side to move there
    uncounted: int = 0  # plies whose capture is no part of the claim, as when both moves take back
    is_one_of_many: bool = False  # other lines as good win other pieces

    @property
    def chances(self) -> float:
        return winning_chances(self.score)

    @property
    def pov_score(self) -> PovScore:
        return PovScore(self.score, self.board.turn)

    def __str__(self) -> str:
        """As in "12...Nf6 13.e5 (+0.35)"."""
        return f"{line_text(self.board, self.moves)} ({score_text(self.pov_score)})"

    def boards(self) -> list[chess.Board]:
        """The position at the start and after each move, without history."""
        boards = [self.board.copy(stack=False)]
        boards[0].promoted = chess.BB_EMPTY  # so that it tells who promoted in this line
        for move in self.moves:
            boards.append(boards[-1].copy(stack=False))
            boards[-1].push(move)
        return boards

    def end(self) -> chess.Board:
        board = self.board.copy()
        for move in self.moves:
            board.push(move)
        return board

    def pauses(self) -> list[int]:
        """The numbers of plies after which no exchange is under way. The end is one, if the line was followed."""
        boards = self.boards()
        inner = [ply for ply in range(1, len(self.moves)) if not is_forcing(boards[ply], self.moves[ply])]
        return [*inner, len(self.moves)]

    def cut(self, plies: int) -> "Line":
        return self._replace(moves=self.moves[:plies])

    def quote(self, plies: int = 1) -> Quote:
        return Quote(self.board, self.moves[:plies])

    def shown(self, at_least: int = 0) -> "Line":
        """As much as a reader needs."""
        plies = next((ply for ply in self.pauses() if ply >= max(at_least, SHOWN_PLIES)), len(self.moves))
        return Line(self.board.copy(stack=False), self.moves[:plies], self.score)

    def reply(self) -> "Line":
        """The same line, one move on."""
        mate = mates_in(self.score)
        return Line(self.cut(1).end(), self.moves[1:], Mate(1 - mate) if mate else -self.score)

    def preceded_by(self, board: chess.Board, move: chess.Move) -> "Line":
        mate = mates_in(-self.score)
        return Line(board, [move, *self.moves], -self.score if mate is None else Mate(mate + 1))


def cost(played: Line, better: Line) -> int:
    """In centipawns."""
    return centipawns(better.score) - centipawns(played.score)


def from_where_they_differ(played: Line, better: Line) -> tuple[Line, Line]:
    """If both moves take the same piece, it counts for neither."""
    move = played.moves[0]
    is_shared = move.to_square == better.moves[0].to_square and played.board.is_capture(move)
    return played._replace(uncounted=int(is_shared)), better._replace(uncounted=int(is_shared))


def is_forcing(board: chess.Board, move: chess.Move) -> bool:
    return board.is_check() or board.is_capture(move) or bool(move.promotion) or board.gives_check(move)


def is_recapture(board: chess.Board, move: chess.Move) -> bool:
    if not board.move_stack or board.peek().to_square != move.to_square:
        return False
    earlier = board.copy(stack=1)
    return earlier.is_capture(earlier.pop())


def is_drawn(board: chess.Board) -> bool:
    """Whether the last move has drawn the game. Past fifty moves that nobody claimed, it goes on to seventy-five."""
    is_over = board.is_stalemate() or board.is_insufficient_material() or board.is_seventyfive_moves()
    return is_over or reaches_fifty_moves(board) or board.is_repetition()


def reaches_fifty_moves(board: chess.Board) -> bool:
    return board.halfmove_clock == _FIFTY_MOVES and board.is_fifty_moves()


def after_a_pass(board: chess.Board) -> chess.Board | None:
    """The position with the other side to move, which shows its threats. A side in check cannot pass."""
    if board.is_check():
        return None
    passed = board.copy(stack=False)
    passed.push(chess.Move.null())
    passed.clear_stack()
    return passed
