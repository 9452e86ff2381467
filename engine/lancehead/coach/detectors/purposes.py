"""What a good move does, and what a side threatens."""

from typing import NamedTuple

import chess

from lancehead.coach.analyst import Analyst
from lancehead.coach.case import Step
from lancehead.coach.detectors.initiative import DEFENCE, THREAT
from lancehead.coach.detectors.mates import mate_phrase
from lancehead.coach.doubts import stiffest_defence
from lancehead.coach.findings import Finding, drawn
from lancehead.coach.lines import NAMED_MATE, Line, is_recapture
from lancehead.coach.marks import SHORT_MATE
from lancehead.coach.material import lasting_gain, plies_to_show
from lancehead.coach.registry import Force, Idea, idea_of, kind
from lancehead.coach.scores import centipawns, is_tablebase, mates_in
from lancehead.coach.theory import why_it_is_drawn
from lancehead.coach.winnings import sets_out_to_win, win_of
from lancehead.coach.wording import Phrase, Place, Quote
from lancehead.formats.players import side_name

MATE, WIN, RECAPTURE, DRAW, QUIET_MOVE = map(kind, ("mate", "win", "recapture", "draw", "quiet move"))

_PLIES_OF_A_THREAT = 5
_BETTER = 100  # centipawns


class _Threat(NamedTuple):
    line: Line
    words: Phrase  # as in "Qxb7, which wins a pawn"
    motifs: tuple[str, ...] = ()


def purpose(analyst: Analyst, line: Line) -> Finding:
    """What the first move of a followed line achieves, prevents or threatens."""
    side = line.board.turn
    step = Step(analyst, stiffest_defence(analyst, line, side))
    gain = None if line.score.is_mate() or why_it_is_drawn(line) else lasting_gain(step.line, side)
    if gain and sets_out_to_win(step):
        win, line = win_of(step.line, gain), step.line
        claim = win.clause
        if win.plies > 1:
            sequel = line.reply().quote(win.plies - 1)
            claim = (
                Phrase("prepares {}, which {}", sequel, claim) if win.motifs else Phrase("{} after {}", claim, sequel)
            )
        return drawn([WIN, *win.motifs], claim, line.shown(plies_to_show(line, gain, side)), side)
    point = _result(step) or _defence(step) or idea_of(step)
    point = point or Idea(QUIET_MOVE, Phrase(_standing(line)))
    return drawn([point.kind], point.clause, step.line.shown(point.plies), side)


def _result(step: Step) -> Idea | None:
    line = step.line
    if mate := mates_in(line.score):
        return Idea(MATE, _way_to_mate(step, mate), len(line.moves))
    if step.before.legal_moves.count() == 1:
        return Idea(QUIET_MOVE, Phrase("the only legal move"))
    if mate := mates_in(-line.score):
        return Idea(QUIET_MOVE, Phrase("cannot stop {}", mate_phrase(line.reply())), len(line.moves))
    if why := why_it_is_drawn(line):
        return Idea(DRAW, Phrase("keeps the draw, since {}", why), len(line.moves))
    if is_recapture(line.board, step.move):
        return Idea(RECAPTURE, Phrase("takes back on {}", Place(step.square)))
    return None


def _way_to_mate(step: Step, moves: int) -> Phrase:
    if moves == 1:
        return Phrase("gives mate")
    if moves <= SHORT_MATE and step.boards[-1].is_checkmate():
        return Phrase("forces {}", mate_phrase(step.line))
    if moves <= NAMED_MATE:
        return Phrase("forces mate in {}", moves)
    point = idea_of(step)
    return Phrase("{}, and wins by force", point.clause) if point else Phrase("wins by force")


def _defence(step: Step) -> Idea | None:
    if step.before.is_check():
        return idea_of(step, Force.FORCING) or Idea(DEFENCE, Phrase("gets out of check"))
    parried = _threat(step.analyst, step.analyst.with_a_free_move(step.before))
    if parried and not lasting_gain(step.line, not step.side):
        return Idea(DEFENCE, Phrase("meets the threat of {}", parried.words))
    return None


def _standing(line: Line) -> str:
    """For a move of which nothing else can be shown."""
    score = centipawns(line.score)
    if score >= _BETTER:
        return "keeps a tablebase win" if is_tablebase(line.score) else "keeps the advantage"
    return "keeps the game close" if score > -_BETTER else "plays on in a worse position"


def threat(analyst: Analyst, board: chess.Board) -> Finding | None:
    """What the side that has just moved would do with another move, if that mates or wins material."""
    if not (found := _threat(analyst, analyst.with_a_free_move(board))):
        return None
    claim = Phrase("{} threatens {}", side_name(not board.turn), found.words)
    return drawn([THREAT, *found.motifs], claim, found.line, board.turn)


def _threat(analyst: Analyst, line: Line | None) -> _Threat | None:
    if not line:
        return None
    move, side = Quote(line.board, line.moves[:1], is_numbered=False), line.board.turn
    if (mate := mates_in(line.score)) and mate <= NAMED_MATE:
        words = Phrase("{}, with mate in {}", move, mate) if mate > 1 else Phrase("{}", move)
        return _Threat(line.shown(len(line.moves)), words)
    line = stiffest_defence(analyst, line, side)
    if not (gain := lasting_gain(line, side)) or gain.plies > _PLIES_OF_A_THREAT:
        return None
    win = win_of(line, gain)
    clause = win.clause if win.plies == 1 else Phrase("wins {}", gain)
    return _Threat(line.shown(gain.plies), Phrase("{}, which {}", move, clause), win.motifs)
