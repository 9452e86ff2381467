"""A weakened king, castling lost, and attacks on the king."""

import chess

from lancehead.coach.case import Case, Step
from lancehead.coach.detectors.ideas import Sequel, sequel
from lancehead.coach.detectors.weaknesses import DEAREST_WEAKNESS
from lancehead.coach.features import besiegers, is_open_to_attack, king_of, shelter, with_turn
from lancehead.coach.findings import Finding
from lancehead.coach.lines import after_a_pass
from lancehead.coach.motifs import mating_move
from lancehead.coach.registry import Advice, Force, Idea, Rank, cause, idea, kind
from lancehead.coach.wording import FileOf, Phrase, PieceOn, Place, Quote
from lancehead.formats.players import side_name

_SHELTER_THE_KING = Advice(
    "Keep your king sheltered",
    "Castle early, above all when the centre can open, and move the pawns in front of your king only for a reason.",
)
WEAKENED_KING, CASTLING = kind("weakened king", _SHELTER_THE_KING), kind("castling", _SHELTER_THE_KING)
KING_ATTACK = kind(
    "king attack",
    Advice(
        "Count attackers and defenders",
        "With queens on, count the pieces near each king. If the attackers are more, look for checks and for ways "
        "to bring up another.",
    ),
)

_NOTICEABLE = 15  # centipawns of the linear evaluation
_CENTRE_FILES = chess.BB_FILE_D | chess.BB_FILE_E
_RUN_OF_CHECKS = 3
_PLIES_TO_EXPLOIT = 8


@cause(Rank.CONCESSION)
def weakens_the_king(case: Case) -> Finding | None:
    """A pawn leaves the shelter, which the evaluation counts against the king, and a check soon follows."""
    step, side = case.error, case.side
    pawns = shelter(step.before, side) & ~_CENTRE_FILES
    if not pawns & chess.BB_SQUARES[step.origin] or step.is_capture or not is_open_to_attack(step.after, side):
        return None
    if case.remedy.board_after(3).piece_type_at(step.origin) != chess.PAWN:
        return None
    if case.ground_lost("King shelter", "King attack") < max(_NOTICEABLE, min(case.cost, 200) / 5):
        return None
    more, king = sequel(case), PieceOn(step.after, king_of(step.after, side))
    if not any(board.is_check() for board in step.boards[2 : _PLIES_TO_EXPLOIT + 1 : 2]):
        return None
    if not (step.boards[2].is_check() or {KING_ATTACK, WEAKENED_KING} & set(more.kinds)):
        if case.cost > DEAREST_WEAKNESS:
            return None
        more = Sequel()
    claim = Phrase("weakens {} by moving the {}-pawn{}", king, FileOf(step.origin), more.words)
    return case.allowed([WEAKENED_KING, *more.kinds], claim, more.plies)


@cause(Rank.CONCESSION)
def gives_up_castling(case: Case) -> Finding | None:
    if case.error.is_castling or not _loses_castling(case.board, case.error.after, case.side):
        return None
    if not (case.remedy.is_castling or case.remedy.after.has_castling_rights(case.side)):
        return None
    if not (more := sequel(case)).kinds and case.cost > DEAREST_WEAKNESS:
        return None
    return case.allowed([CASTLING, *more.kinds], Phrase("gives up the right to castle{}", more.words), more.plies)


@idea(Force.AT_THE_KING)
def threatens_mate(step: Step) -> Idea | None:
    if step.is_taken or not (passed := after_a_pass(step.after)) or not (mate := mating_move(passed)):
        return None
    return Idea(KING_ATTACK, Phrase("threatens {}", Quote(passed, [mate], is_numbered=False)))


@idea(Force.AT_THE_KING)
def takes_away_castling(step: Step) -> Idea | None:
    """A check or a capture that the king has to answer itself."""
    for plies in (2, 4):
        if plies >= len(step.boards):
            break
        board, answer = step.boards[plies - 1], step.line.moves[plies - 1]
        is_forced = board.is_check() or answer.to_square == step.line.moves[plies - 2].to_square
        if not is_forced:
            break
        if _loses_castling(board, step.boards[plies], not step.side) and is_open_to_attack(board, not step.side):
            return Idea(CASTLING, Phrase("costs {} the right to castle", side_name(not step.side)), plies)
    return None


@idea(Force.SHARP)
def breaks_open_the_shelter(step: Step) -> Idea | None:
    enemy, later = not step.side, step.board_after(2)
    king = king_of(step.before, enemy)
    if not step.is_capture or chess.BB_SQUARES[king] & _CENTRE_FILES or not is_open_to_attack(later, enemy):
        return None
    pawns = shelter(step.before, enemy)
    drawn_away = chess.BB_SQUARES[step.answer.from_square] if step.answer and step.is_taken else chess.BB_EMPTY
    is_opened = (later.pawns & later.occupied_co[enemy] & pawns).bit_count() < pawns.bit_count()
    if is_opened and pawns & (chess.BB_SQUARES[step.square] | drawn_away):
        return Idea(WEAKENED_KING, Phrase("breaks up the pawns in front of {}", PieceOn(step.before, king)), 2)
    return None


@idea(Force.SHARP)
def hunts_the_king(step: Step) -> Idea | None:
    checks = step.boards[1 : 2 * _RUN_OF_CHECKS : 2]
    if len(checks) < _RUN_OF_CHECKS or not all(board.is_check() for board in checks) or step.is_taken:
        return None
    king = PieceOn(step.after, king_of(step.after, not step.side))
    return Idea(KING_ATTACK, Phrase("starts a run of checks against {}", king), 2 * _RUN_OF_CHECKS - 1)


@idea(Force.FORCING)
def drives_the_king(step: Step) -> Idea | None:
    if not (step.after.is_check() and step.answer) or step.is_taken:
        return None
    if step.answer.from_square != king_of(step.after, not step.side):
        return None
    return Idea(KING_ATTACK, Phrase("drives the king to {}", Place(step.answer.to_square)), 2)


@idea(Force.USEFUL)
def joins_the_attack(step: Step) -> Idea | None:
    enemy = not step.side
    now = besiegers(step.after, enemy)
    if len(now) < 2 or step.square not in now or step.origin in besiegers(step.before, enemy) or step.is_taken:
        return None
    if not is_open_to_attack(step.after, enemy):
        return None
    king = PieceOn(step.after, king_of(step.after, enemy))
    return Idea(KING_ATTACK, Phrase("brings another piece to bear on {}", king))


@idea(Force.USEFUL)
def castles(step: Step) -> Idea | None:
    return Idea(CASTLING, Phrase("gets the king out of the centre")) if step.is_castling else None


@idea(Force.USEFUL)
def stops_castling(step: Step) -> Idea | None:
    could, can = (any(with_turn(board, not step.side).generate_castling_moves()) for board in step.boards[:2])
    if could and not can and not step.after.is_check() and not step.is_taken:
        return Idea(CASTLING, Phrase("stops {} from castling", side_name(not step.side)))
    return None


def _loses_castling(before: chess.Board, after: chess.Board, side: chess.Color) -> bool:
    return before.has_castling_rights(side) and not after.has_castling_rights(side)
