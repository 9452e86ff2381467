"""Moves that take, attack or threaten something, though the line shows no lasting gain."""

import chess

from lancehead.coach.case import Step
from lancehead.coach.detectors.losses import DROPPED_PAWN, HUNG_PIECE, MISSED_CAPTURE, MISSED_TACTIC
from lancehead.coach.features import en_prise, king_of, lined_up
from lancehead.coach.lines import NAMED_MATE, Line, is_recapture
from lancehead.coach.material import exchange_value, gain_after, lasting_gain, value_at
from lancehead.coach.motifs import COMBINATION, DISCOVERED_ATTACK, FORK, PIN, SKEWER
from lancehead.coach.registry import Advice, Force, Idea, idea, kind
from lancehead.coach.scores import mates_in
from lancehead.coach.wording import Phrase, PieceOn, Quote

_MOVE_WITH_A_THREAT = Advice(
    "Count the tempi",
    "Prefer moves that make a threat, and before you place a piece, ask whether a lesser one can chase it away.",
)
TEMPO, THREAT, DEFENCE = (kind(name, _MOVE_WITH_A_THREAT) for name in ("tempo", "threat", "defence"))

_PLIES_OF_A_THREAT = 5


@idea(Force.CAPTURE)
def takes_something(step: Step) -> Idea | None:
    if not step.is_capture or not step.before.piece_at(step.square):
        return None
    if step.is_taken and exchange_value(step.before, step.move) < value_at(step.before, step.square):
        return None
    clause = Phrase("takes {}", PieceOn(step.before, step.square))
    if pieces := step.attacks():
        clause = Phrase("{} and attacks {}", clause, step.target(pieces[0]))
    elif step.after.is_check():
        clause = Phrase("{} with check", clause)
    is_pawn = step.before.piece_type_at(step.square) == chess.PAWN
    return Idea(MISSED_CAPTURE, clause, kind_if_allowed=DROPPED_PAWN if is_pawn else HUNG_PIECE)


@idea(Force.SHARP)
def forks(step: Step) -> Idea | None:
    targets = [*step.attacks(), *step.attacks(pawns=True)]
    if step.square in step.after.checkers():
        targets = [king_of(step.after, not step.side), *targets]
    if len(targets) < 2 or step.is_taken or step.after.piece_type_at(targets[0]) == chess.PAWN:
        return None
    return Idea(FORK, Phrase("forks {} and {}", *map(step.target, targets[:2])))


@idea(Force.SHARP)
def uncovers_an_attack(step: Step) -> Idea | None:
    if step.is_castling or step.is_taken:
        return None
    if step.after.checkers_mask() & ~chess.BB_SQUARES[step.square]:
        return Idea(DISCOVERED_ATTACK, Phrase("uncovers check"))
    for target in en_prise(step.after, not step.side, by=~chess.BB_SQUARES[step.square] & chess.BB_ALL):
        sliders = step.after.attackers(step.side, target) - step.before.attackers(step.side, target) - {step.square}
        if sliders and step.after.piece_type_at(target) != chess.PAWN:
            attacked = PieceOn(step.after, target, sliders.pop())
            return Idea(DISCOVERED_ATTACK, Phrase("uncovers an attack on {}", attacked))
    return None


@idea(Force.SHARP)
def pins_or_skewers(step: Step) -> Idea | None:
    board, own = step.after, value_at(step.after, step.square)
    for front, rear in [] if step.is_taken else lined_up(board, step.square):
        if chess.PAWN in (board.piece_type_at(front), board.piece_type_at(rear)):
            continue
        if (front, rear) in lined_up(step.before, step.origin):
            continue
        pieces = PieceOn(board, front), step.target(rear)
        if value_at(board, rear) > max(own, value_at(board, front)):
            return Idea(PIN, Phrase("pins {} to {}", *pieces))
        if value_at(board, front) > own and (value_at(board, rear) > own or not board.is_attacked_by(board.turn, rear)):
            return Idea(SKEWER, Phrase("skewers {} and {}", *pieces))
    return None


@idea(Force.LASTING)
def goes_on_to_take(step: Step) -> Idea | None:
    """Forcing moves, and then a capture that leaves the side ahead of where it was."""
    line = step.line
    for ply in range(2, min(len(line.moves) - 1, _PLIES_OF_A_THREAT), 2):
        earlier = Step(step.analyst, Line(step.boards[ply - 2], line.moves[ply - 2 :], line.score))
        if not (earlier.is_capture or earlier.after.is_check() or earlier.attacks() or earlier.attacks(pawns=True)):
            break
        board, capture = step.boards[ply], line.moves[ply]
        is_fresh = board.piece_at(capture.to_square) and not is_recapture(line.cut(ply).end(), capture)
        if not (is_fresh and board.is_capture(capture) and exchange_value(board, capture) > 0):
            continue
        net = min(gain_after(line, plies, step.side).net for plies in (ply + 1, ply + 2))
        if net >= max(value_at(board, capture.to_square) - 1, 1):
            clause = Phrase("picks up {} after {}", PieceOn(board, capture.to_square), line.reply().quote(ply))
            return Idea(MISSED_TACTIC, clause, ply + 2, kind_if_allowed=COMBINATION)
    return None


@idea(Force.FORCING)
def gains_a_tempo(step: Step) -> Idea | None:
    """An attack on a piece, which has to move."""
    answer = step.answer
    if not answer or (target := answer.from_square) not in step.attacks() or step.after.is_capture(answer):
        return None
    words = "drives away {}" if step.piece == chess.PAWN else "gains time by attacking {}"
    return Idea(TEMPO, Phrase(words, step.target(target)), 2)


@idea(Force.FORCING)
def attacks_a_piece(step: Step) -> Idea | None:
    return Idea(THREAT, Phrase("attacks {}", step.target(targets[0]))) if (targets := step.attacks()) else None


@idea(Force.THREATENING)
def attacks_a_pawn(step: Step) -> Idea | None:
    targets = step.attacks(pawns=True) if step.piece != chess.PAWN else []
    return Idea(THREAT, Phrase("attacks {}", step.target(targets[0]))) if targets else None


@idea(Force.THREATENING)
def makes_a_threat(step: Step) -> Idea | None:
    """One that the same move would not have made a move earlier."""
    if step.is_taken or step.is_capture or not (threat := step.threat):
        return None
    move = Quote(threat.board, threat.moves[:1], is_numbered=False)
    if (mate := mates_in(threat.score)) and mate <= NAMED_MATE:
        return Idea(THREAT, Phrase("threatens a mating attack with {}", move))
    gain = lasting_gain(threat, step.side)
    if not gain or gain.plies > _PLIES_OF_A_THREAT or gain.has_promoted or gain.is_only_pawns:
        return None
    first = threat.moves[0]
    is_old = step.before.is_legal(first) and exchange_value(step.before, first) >= gain.net
    return None if is_old else Idea(THREAT, Phrase("threatens to win {} with {}", gain, move))


@idea(Force.USEFUL)
def rescues_something(step: Step) -> Idea | None:
    """Whatever was most worth taking can no longer be taken with a profit."""
    loose = en_prise(step.before, step.side)
    if not loose or step.before.is_check() or step.is_capture or is_recapture(step.line.board, step.move):
        return None
    ward, still = loose[0], en_prise(step.after, step.side)
    is_saved = step.square not in still if ward == step.origin else ward not in still
    return Idea(DEFENCE, Phrase("saves {}", PieceOn(step.before, ward))) if is_saved else None
