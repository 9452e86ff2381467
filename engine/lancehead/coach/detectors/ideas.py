"""Errors that miss one strong move or allow one. The `idea` detectors say what that move does."""

from typing import NamedTuple

from lancehead.coach.case import Case, Step
from lancehead.coach.detectors.initiative import DEFENCE, TEMPO
from lancehead.coach.findings import Finding
from lancehead.coach.lines import is_recapture
from lancehead.coach.marks import MISTAKE
from lancehead.coach.registry import IDEAS, Force, Idea, Rank, cause, idea_of, kind
from lancehead.coach.wording import Phrase, PieceOn

MISSED_IDEA, ALLOWED_IDEA = kind("missed idea"), kind("allowed idea")

_NOISE = 15  # centipawns


class Sequel(NamedTuple):
    """Words that go on from a concession to the reply that exploits it."""

    words: Phrase = Phrase("")
    kinds: tuple[str, ...] = ()
    plies: int = 0


@cause(Rank.MISSED_KEY_MOVE)
def misses_a_key_move(case: Case) -> Finding | None:
    """If the reply is a key move too, the more forceful of the two is the point."""
    if not (case.is_key(case.remedy) and (missed := missed_idea(case, Force.USEFUL))):
        return None
    allowed = allowed_idea(case, Force.USEFUL)
    if allowed and case.reply and allowed.force <= missed.force and case.is_key(case.reply):
        return None
    return missed_finding(case, missed)


@cause(Rank.ALLOWED_KEY_MOVE)
def allows_a_key_move(case: Case) -> Finding | None:
    allowed = allowed_idea(case, Force.USEFUL)
    return allowed_finding(case, allowed) if allowed and case.is_key(case.reply) else None


@cause(Rank.IDEA)
def misses_or_allows_an_idea(case: Case) -> Finding | None:
    """Other moves would do nearly as well, so the idea must be absent from the other line, and not only put off."""
    slightest = Force.ROUTINE if case.better.chances - case.played.chances < MISTAKE.threshold else Force.USEFUL
    allowed, missed = allowed_idea(case, Force.THREATENING), missed_idea(case, slightest)
    if allowed and case.reply:
        is_chased = allowed.kind == TEMPO and case.error.square in case.reply.attacks()
        if case.reply.move in case.better.moves[1:5:2] or not (is_chased or _stands_out(case.reply, allowed)):
            allowed = None
    if missed and (case.remedy.move in case.played.moves[2:3] or not _stands_out(case.remedy, missed)):
        missed = None
    if allowed and (not missed or allowed.force <= missed.force):
        return allowed_finding(case, allowed)
    return missed and missed_finding(case, missed)


def missed_idea(case: Case, slightest: Force, *, after_taking: bool = False) -> Idea | None:
    """What the better move does, unless the move played does the same, or takes the piece that it aims at."""
    missed = idea_of(case.remedy, slightest, after_taking=after_taking)
    if not missed or _does_the_same(case.error, missed):
        return None
    named = {fact.square for fact in missed.clause.facts() if isinstance(fact, PieceOn)}
    return None if case.error.is_capture and case.error.square in named else missed


def allowed_idea(case: Case, slightest: Force) -> Idea | None:
    """What the reply does, unless it only takes back, or the better move allows the same."""
    reply = case.reply
    if not reply or is_recapture(reply.line.board, reply.move) or not (allowed := idea_of(reply, slightest)):
        return None
    is_allowed_anyway = len(case.better.moves) > 1 and _does_the_same(Step(case.analyst, case.better.reply()), allowed)
    return None if is_allowed_anyway or allowed.kind == DEFENCE else allowed


def sequel(case: Case) -> Sequel:
    if not (case.reply and (allowed := allowed_idea(case, Force.THREATENING))):
        return Sequel()
    words = Phrase(", and allows {}", _move_with(case.reply, allowed))
    return Sequel(words, (allowed.kind_if_allowed or allowed.kind,), allowed.plies + 1)


def _does_the_same(step: Step, point: Idea) -> bool:
    others = (detect(step) for detect, force in IDEAS.items() if force == point.force)
    return any(other and str(other.clause) == str(point.clause) for other in others)


def _stands_out(step: Step, point: Idea) -> bool:
    """A slight idea must lead the other moves. For a weighty one it is enough that none is clearly better."""
    return step.lead >= (-_NOISE if point.force <= Force.LASTING else _NOISE)


def _move_with(step: Step, point: Idea) -> Phrase:
    return Phrase("{}{}, which {}", point.title and f"{point.title} ", step.line.quote(), point.clause)


def missed_finding(case: Case, point: Idea) -> Finding:
    return case.missed([point.kind, MISSED_IDEA], Phrase("misses {}", _move_with(case.remedy, point)), point.plies)


def allowed_finding(case: Case, point: Idea) -> Finding:
    assert case.reply
    kinds = [point.kind_if_allowed or point.kind, ALLOWED_IDEA]
    return case.allowed(kinds, Phrase("allows {}", _move_with(case.reply, point)), point.plies + 1)
