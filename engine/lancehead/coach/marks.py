"""The marks that a move can get. Errors are graded as lichess grades them, since players compare the two."""

from typing import NamedTuple

import chess.pgn

from lancehead.coach.lines import NAMED_MATE, SHOWN_PLIES, Line, cost
from lancehead.coach.material import lasting_gain
from lancehead.coach.scores import centipawns, mates_in


class Mark(NamedTuple):
    name: str
    symbol: str
    nag: int
    threshold: float = 0  # the winning chances lost that earn it; see `rule` for what else does
    rule: str = ""  # for a legend

    def __str__(self) -> str:
        return self.name


INACCURACY = Mark(
    "inaccuracy",
    "?!",
    chess.pgn.NAG_DUBIOUS_MOVE,
    0.05,
    "loses 5 points of winning chances (in a lopsided game, only with a piece to show for it), or misses or allows "
    "a short mate in a game that was decided anyway",
)
MISTAKE = Mark(
    "mistake",
    "?",
    chess.pgn.NAG_MISTAKE,
    0.1,
    "loses 10 points (likewise), misses or allows a short mate in a game that was all but decided, or misses a mate "
    "in one",
)
BLUNDER = Mark(
    "blunder",
    "??",
    chess.pgn.NAG_BLUNDER,
    0.15,
    "loses 15 points, misses or allows a short mate in an open game, allows a mate in one, or gives away the queen",
)
GOOD = Mark("good move", "!", chess.pgn.NAG_GOOD_MOVE, rule="the only good move, unless it is obvious")
BRILLIANT = Mark("brilliant move", "!!", chess.pgn.NAG_BRILLIANT_MOVE, rule="a sound sacrifice that is clearly best")
ERRORS = (INACCURACY, MISTAKE, BLUNDER)
MARKS = (*ERRORS, GOOD, BRILLIANT)
BEST, SOUND = Mark("best move", "", chess.pgn.NAG_NULL), Mark("sound move", "", chess.pgn.NAG_NULL)

CLEAR_LEAD = 0.15  # in winning chances, of the only good move over the next
SHORT_MATE = 3
_MATE_SLACK = 3  # a mate that comes fewer moves sooner or later than it had to is no error
_DECIDED, _ALL_BUT_DECIDED, _EASY_WIN = 999, 700, 500  # centipawns
_DOUBTFUL_FROM = {INACCURACY: 200, MISTAKE: 300}  # centipawns
_LEAST_COST_OF_A_QUEEN = 100  # centipawns
_QUEEN_FOR_A_MINOR, _QUEEN_FOR_A_ROOK_AND_PAWN = 6, 3  # in pawns


def mark_for(chances_lost: float) -> Mark | None:
    return next((mark for mark in reversed(ERRORS) if round(chances_lost, 6) >= mark.threshold), None)


def mark_of(played: Line, better: Line) -> Mark | None:
    """The mark that the two scores give. None if the move is no error."""
    marks = [mark_for(better.chances - played.chances)]
    if (length := allowed_mate(played, better)) and length <= NAMED_MATE:
        marks.append(BLUNDER if length == 1 else _for_a_mate(length, -centipawns(better.score)))
    if (length := missed_mate(played, better)) and length <= NAMED_MATE:
        marks += [_for_a_mate(length, centipawns(played.score)), MISTAKE if length == 1 else None]
    return max(filter(None, marks), key=lambda mark: mark.threshold, default=None)


def _for_a_mate(length: int, lead: int) -> Mark | None:
    """`lead` is what the side that could mate has in the line without that mate."""
    if lead > _DECIDED:
        return INACCURACY if length <= SHORT_MATE else None
    return MISTAKE if lead > _ALL_BUT_DECIDED else BLUNDER


def allowed_mate(played: Line, better: Line) -> int | None:
    """The moves in which the player is now mated, unless that was coming anyway."""
    length, anyway = mates_in(-played.score), mates_in(-better.score)
    return length if length and (not anyway or anyway >= length + _MATE_SLACK) else None


def missed_mate(played: Line, better: Line) -> int | None:
    """The moves in which the player could have mated, unless the move mates about as soon."""
    length, still = mates_in(better.score), mates_in(played.score)
    return length if length and (not still or still >= length + (1 if length == 1 else _MATE_SLACK)) else None


def is_doubtful(mark: Mark, played: Line, better: Line) -> bool:
    """Whether one side is so far ahead after either move that this mark may be only a swing of the search."""
    lead = max(centipawns(played.score), -centipawns(better.score))
    return mark in _DOUBTFUL_FROM and lead >= _DOUBTFUL_FROM[mark]


def may_cost_the_queen(played: Line, better: Line) -> bool:
    """A test of the scores alone, to spare the work of following the lines."""
    has_queen = bool(played.board.pieces(chess.QUEEN, played.board.turn))
    is_mate_anyway = mates_in(played.score) or mates_in(-better.score)
    return has_queen and not is_mate_anyway and cost(played, better) >= _LEAST_COST_OF_A_QUEEN


def gives_away_the_queen(played: Line, better: Line) -> bool:
    """For followed lines. A player who is winning easily may trade her for a rook to keep things simple."""
    least = _QUEEN_FOR_A_MINOR if centipawns(played.score) >= _EASY_WIN else _QUEEN_FOR_A_ROOK_AND_PAWN
    loss, anyway = (lasting_gain(line, not line.board.turn) for line in (played, better))
    if not (may_cost_the_queen(played, better) and loss and loss.won[chess.QUEEN] and loss.plies <= SHOWN_PLIES):
        return False
    is_lost_anyway = anyway and anyway.won[chess.QUEEN] and anyway.plies <= loss.plies + SHOWN_PLIES
    return loss.net >= least and not is_lost_anyway
