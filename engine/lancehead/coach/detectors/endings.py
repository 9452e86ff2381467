"""The play of king and rook in endings."""

import chess

from lancehead.coach.case import Case, Step
from lancehead.coach.detectors.draws import TECHNIQUE
from lancehead.coach.detectors.ideas import allowed_finding, allowed_idea, missed_finding, missed_idea
from lancehead.coach.features import file_of, is_ending, is_pawn_ending, king_of, passed_pawns, pawns_of, ranks_ahead
from lancehead.coach.findings import Finding
from lancehead.coach.registry import Force, Idea, Rank, cause, idea, kind
from lancehead.coach.theory import has_opposition, key_squares
from lancehead.coach.wording import FileOf, Phrase, PieceOn, Place

KING_ACTIVITY, OPPOSITION, KEY_SQUARE, ROOK_PLACEMENT = (
    kind(name, TECHNIQUE) for name in ("king activity", "opposition", "key square", "rook placement")
)

_PLIES_TO_MARCH = 9
_WITHIN_REACH = 4  # moves of a king


@cause(Rank.ENDING)
def loses_the_fight_of_the_kings(case: Case) -> Finding | None:
    """In a pawn ending, the opposition or a key square is the cause, and the pawns that fall are its effect."""
    if not is_pawn_ending(case.board):
        return None
    missed, allowed = missed_idea(case, Force.LASTING), allowed_idea(case, Force.LASTING)
    if missed and missed.kind in (OPPOSITION, KEY_SQUARE) and case.is_key(case.remedy):
        return missed_finding(case, missed)
    if allowed and allowed.kind in (OPPOSITION, KEY_SQUARE) and case.is_key(case.reply):
        return allowed_finding(case, allowed)
    return None


@cause(Rank.CONCESSION)
def walks_the_wrong_way(case: Case) -> Finding | None:
    """The king steps away from a passed pawn or from the centre, which it does not in the better line."""
    step = case.error
    if step.piece != chess.KING or step.is_capture or step.is_castling or not is_ending(step.before):
        return None
    otherwise = king_of(case.remedy.after, case.side)
    for pawn in passed_pawns(step.after, not case.side)[:1]:
        now, *others = (chess.square_distance(king, pawn) for king in (step.square, step.origin, otherwise))
        if max(others) < now <= _WITHIN_REACH:
            claim = Phrase("takes the king away from the passed {}-pawn", FileOf(pawn))
            return case.allowed([KING_ACTIVITY], claim)
    if case.remedy.piece == chess.KING and _off_centre(step.square) > max(
        _off_centre(step.origin), _off_centre(otherwise)
    ):
        return case.allowed([KING_ACTIVITY], Phrase("takes the king away from the centre, to {}", Place(step.square)))
    return None


@idea(Force.SHARP)
def reaches_a_key_square(step: Step) -> Idea | None:
    """The term is exact only for a lone pawn."""
    pawns = step.after.pieces(chess.PAWN, step.side)
    if step.piece != chess.KING or not is_pawn_ending(step.after) or step.after.pawns.bit_count() != 1 or not pawns:
        return None
    pawn = pawns.pop()
    if step.square not in (keys := key_squares(pawn, step.side)) or step.origin in keys:
        return None
    return Idea(KEY_SQUARE, Phrase("reaches {}, a key square of {}", Place(step.square), PieceOn(step.after, pawn)))


@idea(Force.SHARP)
def takes_the_opposition(step: Step) -> Idea | None:
    if step.piece != chess.KING or not has_opposition(step.after):
        return None
    return Idea(OPPOSITION, Phrase("takes the opposition on {}", Place(step.square)))


@idea(Force.LASTING)
def gets_behind_a_passed_pawn(step: Step) -> Idea | None:
    if not _is_rook_on_a_new_file(step):
        return None
    for owner in chess.COLORS:
        for pawn in passed_pawns(step.after, owner):
            is_behind = chess.BB_SQUARES[pawn] & file_of(step.square) & ranks_ahead(step.square, owner)
            if is_behind and pawn in step.after.attacks(step.square):
                return Idea(ROOK_PLACEMENT, Phrase("puts the rook behind the passed {}-pawn", FileOf(pawn)))
    return None


@idea(Force.USEFUL)
def cuts_off_the_king(step: Step) -> Idea | None:
    """The rook takes the file between the enemy king and a passed pawn."""
    if not _is_rook_on_a_new_file(step):
        return None
    board, file = step.after, chess.square_file(step.square)
    king = chess.square_file(king_of(board, not step.side))
    if file_of(step.square) & board.occupied != chess.BB_SQUARES[step.square]:
        return None
    if any((chess.square_file(pawn) - file) * (king - file) < 0 for pawn in passed_pawns(board, step.side)):
        return Idea(ROOK_PLACEMENT, Phrase("cuts off the king along the {}-file", FileOf(step.square)))
    return None


@idea(Force.USEFUL)
def activates_the_king(step: Step) -> Idea | None:
    """It heads for a pawn that it takes in the line, or for a passed pawn, or for the centre."""
    if step.piece != chess.KING or step.is_castling or step.is_capture or not is_ending(step.after):
        return None
    for ply in range(2, min(len(step.line.moves), _PLIES_TO_MARCH), 2):
        goal, board = step.line.moves[ply].to_square, step.boards[ply]
        is_prey = chess.BB_SQUARES[goal] & pawns_of(board, not step.side) & step.after.pawns
        if is_prey and step.line.moves[ply].from_square == king_of(board, step.side) and _nears(step, goal):
            return Idea(KING_ACTIVITY, Phrase("takes the king towards {}", PieceOn(step.after, goal)), ply + 1)
    for pawn in (*passed_pawns(step.after, not step.side)[:1], *passed_pawns(step.after, step.side)[:1]):
        if _nears(step, pawn):
            return Idea(KING_ACTIVITY, Phrase("takes the king towards the passed {}-pawn", FileOf(pawn)))
    if _off_centre(step.square) < _off_centre(step.origin):
        return Idea(KING_ACTIVITY, Phrase("takes the king towards the centre"))
    return None


def _is_rook_on_a_new_file(step: Step) -> bool:
    is_new = file_of(step.origin) != file_of(step.square)
    return step.piece == chess.ROOK and is_new and not step.is_taken and is_ending(step.after)


def _nears(step: Step, goal: chess.Square) -> bool:
    return chess.square_distance(step.square, goal) < chess.square_distance(step.origin, goal)


def _off_centre(square: chess.Square) -> int:
    return min(chess.square_manhattan_distance(square, each) for each in chess.SquareSet(chess.BB_CENTER))
