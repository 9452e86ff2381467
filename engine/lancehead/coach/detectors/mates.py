"""Mates that a move allows or misses."""

from lancehead.coach.case import Case
from lancehead.coach.findings import Finding
from lancehead.coach.lines import NAMED_MATE, Line
from lancehead.coach.marks import SHORT_MATE, allowed_mate, missed_mate
from lancehead.coach.material import PIECE
from lancehead.coach.registry import Advice, Rank, cause, kind
from lancehead.coach.scores import mates_in
from lancehead.coach.wording import Phrase, Quote

ALLOWED_MATE = kind(
    "allowed mate",
    Advice(
        "Guard your king", "Look at every check that your opponent will have, and at where your king can go after each."
    ),
)
MISSED_MATE = kind(
    "missed mate",
    Advice(
        "Finish the attack",
        "When the enemy king is short of squares, try every check, even those that give up a piece. Drill mates "
        "in one and two.",
    ),
)


def mate_phrase(line: Line) -> Phrase:
    """As in "mate in 2: 1.Re8+ Rxe8 2.Rxe8#", for a line in which the side to move mates."""
    length = mates_in(line.score)
    assert length
    if length == 1:
        return Phrase("mate in 1: {}", Quote(line.board, line.moves[:1], is_numbered=False))
    if length <= SHORT_MATE and line.end().is_checkmate():
        return Phrase("mate in {}: {}", length, line.quote(len(line.moves)))
    return Phrase(
        "{}, starting with {}", f"mate in {length}" if length <= NAMED_MATE else "a forced mate", line.quote()
    )


@cause(Rank.MATE)
def allows_mate(case: Case) -> Finding | None:
    length = allowed_mate(case.played, case.better)
    return _allowed(case) if length and length <= NAMED_MATE else None


@cause(Rank.LONG_MATE)
def allows_a_long_mate(case: Case) -> Finding | None:
    return _allowed(case) if allowed_mate(case.played, case.better) else None


@cause(Rank.SHORT_WIN)
def misses_a_short_mate(case: Case) -> Finding | None:
    """It matters more than a piece, unless the move turns the game round by dropping one."""
    length = missed_mate(case.played, case.better)
    is_turned = case.loss and case.loss.net >= PIECE and case.played.chances < 0.5
    return _missed(case) if length and (length == 1 or (length <= NAMED_MATE and not is_turned)) else None


@cause(Rank.LONG_MATE)
def misses_mate(case: Case) -> Finding | None:
    return _missed(case) if missed_mate(case.played, case.better) else None


def _allowed(case: Case) -> Finding:
    return case.allowed([ALLOWED_MATE], Phrase("allows {}", mate_phrase(case.played.reply())), len(case.played.moves))


def _missed(case: Case) -> Finding:
    return case.missed([MISSED_MATE], Phrase("misses {}", mate_phrase(case.better)), len(case.better.moves))
