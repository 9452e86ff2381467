"""Pawn breaks, passed pawns and space."""

import chess

from lancehead.coach.case import Step
from lancehead.coach.features import file_of, passed_pawns, pawns_of, rank_for, ranks_ahead
from lancehead.coach.registry import Advice, Force, Idea, idea, kind
from lancehead.coach.wording import FileOf, Phrase, Quote

_PLAN_WITH_PAWNS = Advice(
    "Know the pawn breaks",
    "In a quiet position, find each side's pawn moves that would challenge an enemy pawn. Prepare yours, and be "
    "ready for theirs.",
)
PAWN_BREAK, SPACE = kind("pawn break", _PLAN_WITH_PAWNS), kind("space", _PLAN_WITH_PAWNS)
PASSED_PAWN = kind(
    "passed pawn",
    Advice("Respect passed pawns", "Push your own while it is safe, and stop your opponent's before they get far."),
)

_CENTRE_FILES = chess.BB_FILE_C | chess.BB_FILE_D | chess.BB_FILE_E | chess.BB_FILE_F


@idea(Force.LASTING)
def runs_a_passed_pawn(step: Step) -> Idea | None:
    if step.piece != chess.PAWN or step.is_taken:
        return None
    if step.move.promotion:
        return Idea(PASSED_PAWN, Phrase("promotes"))
    if step.square not in passed_pawns(step.after, step.side):
        return None
    is_new = step.origin not in passed_pawns(step.before, step.side)
    return Idea(
        PASSED_PAWN, Phrase("makes a passed {}-pawn" if is_new else "pushes the passed {}-pawn", FileOf(step.square))
    )


@idea(Force.LASTING)
def breaks(step: Step) -> Idea | None:
    if (target := _challenged(step.before, step.move)) is None:
        return None
    return Idea(PAWN_BREAK, Phrase("strikes at {}", step.target(target)), title="the pawn break")


@idea(Force.USEFUL)
def prepares_a_break(step: Step) -> Idea | None:
    """The side's next move is a break, by the pawn that has just moved or with the support of the piece that has."""
    if len(step.line.moves) < 3 or _challenged(board := step.boards[2], move := step.line.moves[2]) is None:
        return None
    is_supported = move.to_square in board.attacks(step.square) - step.before.attacks(step.origin)
    if step.is_taken or not (move.from_square == step.square or is_supported):
        return None
    return Idea(PAWN_BREAK, Phrase("prepares the pawn break {}", Quote(board, [move], is_numbered=False)), 3)


@idea(Force.USEFUL)
def stops_a_passed_pawn(step: Step) -> Idea | None:
    """A piece or the king newly covers the path of one that has crossed the middle."""
    enemy = not step.side
    for pawn in passed_pawns(step.after, enemy) if not step.is_taken and step.piece != chess.PAWN else ():
        path = file_of(pawn) & ranks_ahead(pawn, enemy)
        now, earlier = (
            (board.attacks_mask(square) | chess.BB_SQUARES[square]) & path
            for board, square in ((step.after, step.square), (step.before, step.origin))
        )
        if rank_for(pawn, enemy) >= 5 and now and not earlier:
            return Idea(PASSED_PAWN, Phrase("covers the path of the passed {}-pawn", FileOf(pawn)))
    return None


@idea(Force.ROUTINE)
def gains_space(step: Step) -> Idea | None:
    if step.piece != chess.PAWN or step.is_capture or step.is_taken or rank_for(step.square, step.side) < 4:
        return None
    if chess.BB_SQUARES[step.square] & _CENTRE_FILES:
        return Idea(SPACE, Phrase("gains space in the centre"))
    return Idea(
        SPACE, Phrase("gains space on the {}", "queenside" if chess.square_file(step.square) < 4 else "kingside")
    )


def _challenged(board: chess.Board, move: chess.Move) -> chess.Square | None:
    """The enemy pawn that a pawn's advance attacks."""
    if board.piece_type_at(move.from_square) != chess.PAWN or board.is_capture(move):
        return None
    targets = chess.SquareSet(chess.BB_PAWN_ATTACKS[board.turn][move.to_square] & pawns_of(board, not board.turn))
    return min(targets, key=lambda square: abs(chess.square_file(square) - 3.5), default=None)
