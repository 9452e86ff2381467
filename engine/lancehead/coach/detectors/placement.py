"""Where the pieces stand: outposts, open files, development, and pieces that are left out of play."""

import chess

from lancehead.coach.case import Case, Step
from lancehead.coach.detectors.ideas import sequel
from lancehead.coach.detectors.weaknesses import DEAREST_WEAKNESS
from lancehead.coach.features import (
    file_of,
    files_beside,
    is_ending,
    is_wide_open,
    pawns_of,
    pieces_of,
    rank_for,
    ranks_ahead,
    safe_moves,
    with_turn,
)
from lancehead.coach.findings import Finding
from lancehead.coach.material import MINORS, exchange_value
from lancehead.coach.registry import Advice, Force, Idea, Rank, cause, idea, kind
from lancehead.coach.wording import FileOf, Phrase, PieceOn, Place

_SQUARES = Advice(
    "Fight for the good squares",
    "Look for squares that no pawn can attack, in both camps. Before a move, ask which squares it stops guarding.",
)
_IMPROVE = Advice(
    "Bring every piece into play",
    "When nothing is forced, find your worst piece and a better square for it. Develop before you move a piece twice.",
)
OUTPOST, WEAK_SQUARE = kind("outpost", _SQUARES), kind("weak square", _SQUARES)
STRANDED_PIECE, ACTIVITY, DEVELOPMENT = (kind(name, _IMPROVE) for name in ("stranded piece", "activity", "development"))

_RIM = chess.BB_FILE_A | chess.BB_FILE_H
_FREER = 3  # safe moves
_PLIES_TO_ARRIVE = 5
_LAST_OPENING_MOVE = 20


@cause(Rank.CONCESSION)
def strands_a_piece(case: Case) -> Finding | None:
    """The piece that moves, or a bishop that it blocks, is left with hardly a move, which it has in the better line."""
    step, later, otherwise = case.error, case.error.after, case.remedy.after
    if step.is_taken or step.is_capture or step.is_castling or later.is_check() or case.cost > DEAREST_WEAKNESS:
        return None
    for square in chess.SquareSet(pieces_of(later, case.side) & (later.bishops | chess.BB_SQUARES[step.square])):
        origin = step.origin if square == step.square else square
        elsewhere = case.remedy.square if case.remedy.origin == origin else origin
        if (moves := safe_moves(later, square)) > 1 or not otherwise.piece_at(elsewhere):
            continue
        had = min(safe_moves(step.before, origin), safe_moves(otherwise, elsewhere))
        if had < moves + _FREER or case.ground_lost("Mobility", "Placement") <= 0:
            continue
        words = "strands {}, which has {}" if square == step.square else "shuts in {}, which has {}"
        claim = Phrase(words, PieceOn(later, square), "only one safe move" if moves else "no safe move")
        return case.allowed([STRANDED_PIECE], claim)
    return None


@cause(Rank.CONCESSION)
def gives_up_a_square(case: Case) -> Finding | None:
    """The reply comes to a square that the piece guarded, where it would have been lost, also after the better move."""
    step, reply = case.error, case.reply
    if not reply or reply.is_capture or reply.is_taken or reply.is_castling or reply.piece == chess.KING:
        return None
    if reply.square not in step.before.attacks(step.origin) - step.after.attacks(step.square):
        return None
    for board in (with_turn(step.before, not case.side), case.remedy.after):
        if not board.is_pseudo_legal(reply.move) or exchange_value(board, reply.move) >= 0:
            return None
    more = sequel(case)
    words = more.words if more.kinds else Phrase(", and allows {}", reply.line.quote())
    claim = Phrase("gives up control of {}{}", Place(reply.square), words)
    return case.allowed([WEAK_SQUARE, *more.kinds], claim, more.plies)


@cause(Rank.WEAKNESS)
def sidelines_a_piece(case: Case) -> Finding | None:
    step = case.error
    if step.is_taken or step.is_capture or step.piece in (chess.PAWN, chess.KING) or step.after.is_check():
        return None
    if case.ground_lost("Mobility", "Placement", "Pieces") < case.cost / 4 or case.cost > DEAREST_WEAKNESS:
        return None
    if step.piece == chess.KNIGHT and chess.BB_SQUARES[step.square] & _RIM:
        return case.allowed(
            [STRANDED_PIECE], Phrase("puts the knight on the edge of the board, on {}", Place(step.square))
        )
    if safe_moves(step.after, step.square) + _FREER <= safe_moves(step.before, step.origin):
        return case.allowed(
            [ACTIVITY], Phrase("leaves the {} with less scope on {}", step.piece_name, Place(step.square))
        )
    return None


@idea(Force.SHARP)
def takes_an_outpost_with_a_threat(step: Step) -> Idea | None:
    if not ((targets := step.attacks()) and (point := takes_an_outpost(step))):
        return None
    return point._replace(clause=Phrase("{} and attacks {}", point.clause, step.target(targets[0])))


@idea(Force.LASTING)
def takes_an_outpost(step: Step) -> Idea | None:
    if step.is_capture or not step.stays(2) or not _is_outpost(step.after, step.square):
        return None
    return Idea(OUTPOST, Phrase("takes the outpost on {}", Place(step.square)), 2)


@idea(Force.LASTING)
def reaches_the_seventh_rank(step: Step) -> Idea | None:
    ranks = [rank_for(square, step.side) for square in (step.origin, step.square)]
    if step.piece != chess.ROOK or step.is_taken or ranks[1] != 7 or ranks[0] == 7:
        return None
    enemies = (step.after.pawns & chess.BB_RANKS[chess.square_rank(step.square)]) | (
        step.after.kings & ranks_ahead(step.square, step.side)
    )
    if not enemies & step.after.occupied_co[not step.side]:
        return None
    return Idea(ACTIVITY, Phrase("brings the rook to the seventh rank"))


@idea(Force.USEFUL)
def heads_for_an_outpost(step: Step) -> Idea | None:
    for ply in range(2, min(len(step.line.moves), _PLIES_TO_ARRIVE), 2):
        move = step.line.moves[ply]
        goes_on = step.stays(ply) and move.from_square == step.square and not step.boards[ply].is_capture(move)
        if goes_on and _is_outpost(step.boards[ply + 1], move.to_square):
            return Idea(OUTPOST, Phrase("heads for the outpost on {}", Place(move.to_square)), ply + 1)
    return None


@idea(Force.USEFUL)
def takes_a_file(step: Step) -> Idea | None:
    file = file_of(step.square)
    if step.piece != chess.ROOK or step.is_taken or file == file_of(step.origin):
        return None
    if file & pawns_of(step.after, step.side) or is_wide_open(step.after):
        return None
    how_open = "half-open" if file & step.after.pawns else "open"
    return Idea(ACTIVITY, Phrase("takes the {} {}-file", how_open, FileOf(step.square)))


@idea(Force.USEFUL)
def invades(step: Step) -> Idea | None:
    if step.piece in (chess.PAWN, chess.KING) or step.is_taken or is_wide_open(step.after):
        return None
    if rank_for(step.origin, step.side) >= 6 or rank_for(step.square, step.side) < 6:
        return None
    return Idea(ACTIVITY, Phrase("gets into the enemy camp on {}", Place(step.square)))


@idea(Force.ROUTINE)
def develops(step: Step) -> Idea | None:
    if (
        step.piece not in MINORS
        or rank_for(step.origin, step.side) != 1
        or step.before.fullmove_number > _LAST_OPENING_MOVE
    ):
        return None
    return None if step.is_taken else Idea(DEVELOPMENT, Phrase("develops {}", PieceOn(step.before, step.origin)))


@idea(Force.ROUTINE)
def activates_a_piece(step: Step) -> Idea | None:
    if step.piece in (chess.PAWN, chess.KING) or step.is_taken:
        return None
    if safe_moves(step.after, step.square) < safe_moves(step.before, step.origin) + _FREER:
        return None
    return Idea(ACTIVITY, Phrase("gives {} more scope", PieceOn(step.before, step.origin)))


def _is_outpost(board: chess.Board, square: chess.Square) -> bool:
    """A minor piece in the enemy's half that no pawn can ever attack. A pawn guards it, or it is a far knight."""
    piece = board.piece_at(square)
    if not piece or piece.piece_type not in MINORS or chess.BB_SQUARES[square] & _RIM:
        return False
    side, rank = piece.color, rank_for(square, piece.color)
    if pawns_of(board, not side) & files_beside(square) & ranks_ahead(square, side) or is_wide_open(board):
        return False
    if piece.piece_type == chess.BISHOP and is_ending(board):
        return False
    is_guarded = bool(board.attackers_mask(side, square) & board.pawns)
    return (rank in (5, 6) and is_guarded) or (rank == 6 and piece.piece_type == chess.KNIGHT)
