"""The wrong trade or recapture, and trades that help."""

import chess

from lancehead.coach.case import Case, Step
from lancehead.coach.detectors.ideas import missed_idea, sequel
from lancehead.coach.detectors.weaknesses import new_weakness, weaknesses
from lancehead.coach.features import besiegers, en_prise, material_lead
from lancehead.coach.findings import Finding
from lancehead.coach.lines import is_recapture
from lancehead.coach.material import value_at
from lancehead.coach.registry import Advice, Force, Idea, Rank, cause, idea, idea_of, kind
from lancehead.coach.wording import Phrase, PieceOn, Place

_TRADE_WITH_A_REASON = Advice(
    "Trade for a reason",
    "Before a capture, picture the board after each way of taking back, and ask whose pieces are then better. Trade "
    "when you are ahead or under attack.",
)
WRONG_TRADE, WRONG_RECAPTURE, TRADE = (
    kind(name, _TRADE_WITH_A_REASON) for name in ("wrong trade", "wrong recapture", "trade")
)

_CLEARLY_AHEAD = 2  # pawns


@cause(Rank.WRONG_TAKER)
def takes_with_the_wrong_piece(case: Case) -> Finding | None:
    step, remedy = case.error, case.remedy
    if not (step.is_capture and remedy.is_capture and step.square == remedy.square and step.origin != remedy.origin):
        return None
    verb = "takes back" if is_recapture(case.board, step.move) else "takes"
    start = Phrase("{} on {} with the wrong piece", verb, Place(step.square))
    if (more := sequel(case)).kinds:
        return case.allowed([WRONG_RECAPTURE, *more.kinds], Phrase("{}{}", start, more.words), more.plies)
    loose = [each for each in en_prise(step.after, case.side) if each not in en_prise(remedy.after, case.side)]
    if loose and loose[0] != step.square:
        claim = Phrase("{}, and leaves {} hanging", start, PieceOn(step.after, loose[0]))
        return case.allowed([WRONG_RECAPTURE], claim)
    if found := new_weakness(case, 2):
        return case.allowed([WRONG_RECAPTURE], Phrase("{}, and {}", start, found[1]), found[0])
    point = missed_idea(case, Force.USEFUL, after_taking=True)
    point = point if point and point.kind != TRADE else None  # both moves make that trade
    claim = Phrase("{}: {} {}", start, case.better.quote(), point.clause if point else "was right")
    return case.missed([WRONG_RECAPTURE], claim, point.plies if point else 0)


@cause(Rank.CONCESSION)
def makes_the_wrong_trade(case: Case) -> Finding | None:
    """A trade that the better line does not make, with what speaks against it if that can be shown."""
    step = case.error
    if not (case.reply and (trade := _trade(step))) or _is_traded_anyway(step, case.remedy):
        return None
    if found := new_weakness(case, 2):
        return case.allowed([WRONG_TRADE], Phrase("{}, which {}", trade, found[1]), found[0])
    if (point := idea_of(case.reply, after_taking=True)) and point.kind != TRADE:
        claim = Phrase("{}, and {} {}", trade, case.reply.line.quote(), point.clause)
        return case.allowed([WRONG_TRADE], claim, point.plies + 1)
    if step.piece != chess.PAWN and material_lead(step.before, case.side) < 0:
        return case.allowed([WRONG_TRADE], Phrase("{} while behind in material", trade), 2)
    return case.allowed([WRONG_TRADE], Phrase("{}, a trade that {} avoids", trade, case.better.quote()), 2)


@idea(Force.LASTING)
def trades_to_advantage(step: Step) -> Idea | None:
    if not (trade := _trade(step)) or step.piece == chess.PAWN:
        return None
    enemy = not step.side
    if step.square in besiegers(step.before, step.side) and step.before.pieces(chess.QUEEN, enemy):
        return Idea(TRADE, Phrase("trades off {}, an attacker of the king", PieceOn(step.before, step.square)), 2)
    known = set(map(str, weaknesses(step.before, enemy)))
    if weakness := next((each for each in weaknesses(step.boards[2], enemy) if str(each) not in known), None):
        return Idea(TRADE, Phrase("{} and {}", trade, weakness), 2)
    if material_lead(step.before, step.side) >= _CLEARLY_AHEAD:
        return Idea(TRADE, Phrase("{} while ahead in material", trade), 2)
    return None


@idea(Force.USEFUL)
def trades(step: Step) -> Idea | None:
    return Idea(TRADE, trade, 2) if step.piece != chess.PAWN and (trade := _trade(step)) else None


@idea(Force.USEFUL)
def offers_a_trade(step: Step) -> Idea | None:
    """The piece attacks its like, and the line takes the offer up."""
    if step.is_capture or len(step.line.moves) < 3 or step.piece == chess.PAWN:
        return None
    reply = Step(step.analyst, step.line.reply())
    if reply.square != step.square or reply.piece != step.piece or not reply.is_taken:
        return None
    return Idea(TRADE, Phrase("offers a trade of {}s on {}", step.piece_name, Place(step.square)), 3)


def _trade(step: Step) -> Phrase | None:
    """As in "trades queens", if the move takes a piece of its own worth and is taken back."""
    given, taken = (value_at(step.before, square) for square in (step.origin, step.square))
    if not (step.is_capture and step.is_taken and given == taken):
        return None
    if step.before.piece_type_at(step.square) == step.piece:
        return Phrase("trades {}s on {}", step.piece_name, Place(step.square))
    return Phrase("trades {} for {}", PieceOn(step.before, step.origin), PieceOn(step.before, step.square))


def _is_traded_anyway(step: Step, other: Step) -> bool:
    """Whether the same two pieces take each other within the first plies of the other line."""
    return any({move.from_square, move.to_square} == {step.origin, step.square} for move in other.line.moves[:3])
