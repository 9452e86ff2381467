"""Features of endings, where the kind of ending and whose move it is matter more than any pair of pieces can say."""

from lancehead.compiled.board.bitboards import file_of, rearmost, relative_rank, several
from lancehead.compiled.board.pieces import QUEEN, type_of
from lancehead.compiled.board.position import Position, officers
from lancehead.compiled.evaluation.army import Army, credit
from lancehead.compiled.evaluation.features import KINGS_FACING, MATCHUP, PASSED_AGAINST, PASSED_BESIDE, PAWN_RACE
from lancehead.compiled.intrinsics import clamp, lowest_bit, popcount, set_bits
from lancehead.compiled.jit import inline

_NO_PIECE, _QUEEN_AND_MORE, _TWO_PIECES, _MORE_PIECES = 0, 5, 6, 7  # in between, a lone piece's type less one


@inline
def score_ending(position: Position, us: Army, them: Army) -> None:
    ours, theirs = _force(position, us), _force(position, them)
    pawn_lead = popcount(us.pawns) - popcount(them.pawns)
    credit(us, MATCHUP[ours, theirs, clamp(pawn_lead, 0, 3)], pawn_lead >= 0)
    for square in set_bits(us.passed_pawns):
        credit(us, PASSED_BESIDE[ours, relative_rank(us.color, square)])
        credit(us, PASSED_AGAINST[theirs, relative_rank(us.color, square)])

    is_race = us.to_move & (us.passed_pawns | them.passed_pawns != 0)
    credit(us, PAWN_RACE[_furthest_rank(us, them), _furthest_rank(them, us)], is_race)
    files = min(abs(file_of(us.king) - file_of(them.king)), 3)
    ranks = clamp(relative_rank(us.color, them.king) - relative_rank(us.color, us.king), -3, 3)
    credit(us, KINGS_FACING[ours + theirs == _NO_PIECE, files, ranks], us.to_move)


@inline
def _furthest_rank(us: Army, them: Army) -> int:
    return relative_rank(us.color, rearmost(them.color, us.passed_pawns)) if us.passed_pawns else 0


@inline
def _force(position: Position, army: Army) -> int:
    pieces = officers(position, army.color)
    if not several(pieces):
        return type_of(position.piece_on[lowest_bit(pieces)]) - 1 if pieces else _NO_PIECE
    if pieces & position.by_type[QUEEN]:
        return _QUEEN_AND_MORE
    return _TWO_PIECES if popcount(pieces) == 2 else _MORE_PIECES
