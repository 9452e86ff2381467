"""The coach: judges a move, and says why."""

import chess
from chess.engine import Limit

from lancehead.coach import endings, merits, tactics
from lancehead.coach.doubts import second_opinion, stiffest_defence, with_sound_reply
from lancehead.coach.lines import NAMED_MATE, Analyst, Line, cost, is_recapture
from lancehead.coach.marks import BRILLIANT, GOOD, INACCURACY, MISTAKE, Judgement, Kind, Mark, Reason, mark_for
from lancehead.coach.material import PIECE, lasting_gain, lasting_net
from lancehead.coach.positional import positional_reason
from lancehead.coach.scores import centipawns, is_tablebase, mates_in
from lancehead.engine.library import Engine

SHORT_MATE = 3  # one so short is marked when missed or allowed, however the game stands
_MATE_SLACK = 3  # a mate that comes fewer moves sooner or later than it had to is no error
_PIECE_CENTIPAWNS, _LEAST_CENTIPAWNS = 150, 50  # what a piece costs; it may be less if it was in trouble already
_DECIDED = 500  # centipawns; beyond this a piece more or less is no matter
_PLIES_TO_DROP_A_PIECE = 8


class Coach:
    """Each position is searched to `limit`. Boards are never changed, and their moves count for repetitions."""

    def __init__(self, engine: Engine, limit: Limit, game: object = None) -> None:
        self.analyst = Analyst(engine, limit, game)

    def best(self, board: chess.Board) -> Line:
        return self.analyst.best(board)

    def judge(self, board: chess.Board, move: chess.Move) -> Judgement | None:
        """An error or a fine move. None means an ordinary one."""
        played = self.analyst.after(board, move)
        return self.compare(played, self.analyst.best(board))

    def purpose(self, board: chess.Board, move: chess.Move) -> str | None:
        """What a move wins, threatens or prevents, as a sentence. None if nothing of the kind can be shown."""
        claim = merits.purpose(self.analyst, self.analyst.follow(self.analyst.after(board, move)))
        return claim and f"{claim}."

    def threat(self, board: chess.Board) -> str | None:
        """What the side to move is threatened with, as in "Qxb7, which wins a pawn"."""
        return merits.threat(self.analyst, board)

    def compare(self, played: Line, best: Line) -> Judgement | None:
        """As `judge`, for a caller who has searched both lines."""
        if played.moves[0] == best.moves[0]:
            return self._praise(played)
        if not self._is_suspect(played, best):
            return None
        played, better = self._look_closer(played, best)
        mark = _mark(played, better)
        if not (mark or _is_open(played, better)) or not (lines := self._cross_examine(played, better, mark)):
            return None
        played, better = lines
        if played.moves[0].to_square == better.moves[0].to_square and is_recapture(played.board, played.moves[0]):
            played, better = played._replace(uncounted=1), better._replace(uncounted=1)
        played = self.analyst.follow(played)
        if not played.score.is_mate() and played.end().is_checkmate():  # the search had missed it
            played = self.analyst.follow(self.analyst.look_for_mate(played, NAMED_MATE))
        if not mark and not _drops_a_piece(played):
            return None
        side = played.board.turn
        better = stiffest_defence(self.analyst, self.analyst.follow(better), side)
        played = stiffest_defence(self.analyst, self._slow_loss(played, better) or played, not side)
        reason = self._reason(played, better)
        if not mark and not reason.played_plies:
            return None
        lines = played.shown(reason.played_plies), better.shown(reason.better_plies)
        return Judgement(mark or INACCURACY, reason.kind, reason.sentence, *lines)

    def _praise(self, played: Line) -> Judgement | None:
        if not (reason := merits.praise(self.analyst, played)):
            return None
        mark = BRILLIANT if reason.kind == Kind.SACRIFICE else GOOD
        return Judgement(mark, reason.kind, reason.sentence, self.analyst.follow(played).shown(reason.played_plies))

    def _is_suspect(self, played: Line, best: Line) -> bool:
        """Winning chances hardly move in a lopsided game, but a piece that is dropped is still worth a word."""
        if _mark(played, best):
            return True
        if not _is_open(played, best) or cost(played, best) < _LEAST_CENTIPAWNS:
            return False
        return _drops_a_piece(self.analyst.follow(played))

    def _cross_examine(self, played: Line, better: Line, mark: Mark | None) -> tuple[Line, Line] | None:
        """The two lines to argue from, if the critic agrees that the move is an error. Proven results need none."""
        if any(line.score.is_mate() or is_tablebase(line.score) for line in (played, better)):
            return played, better
        critic = self.analyst.critic
        if not (opinion := second_opinion(critic, played, better)):
            return None
        if not mark and cost(*opinion) > cost(played, better):  # it sees better what a dropped piece costs
            return opinion
        return with_sound_reply(critic, played, opinion[0]), better

    def _look_closer(self, played: Line, best: Line) -> tuple[Line, Line]:
        """Search both moves again, equally hard, and make sure of any mate."""
        played, better = (line if line.score.is_mate() else self.analyst.look_again(line) for line in (played, best))
        lengths = [abs(line.score.mate() or 0) for line in (played, better) if line.score.is_mate()]
        if lengths and min(lengths) <= NAMED_MATE + 2:
            length = min(*lengths, NAMED_MATE)
            return self.analyst.look_for_mate(played, length), self.analyst.look_for_mate(better, length)
        return played, better

    def _slow_loss(self, played: Line, better: Line) -> Line | None:
        """If the fall in the score is a piece's worth and neither line shows why, a longer line may."""
        side = played.board.turn
        is_shown = max(lasting_net(played, not side), lasting_net(better, side)) >= PIECE
        if is_shown or cost(played, better) < _PIECE_CENTIPAWNS or played.score.is_mate() or better.score.is_mate():
            return None
        longer = self.analyst.critic.follow(played.cut(1), far=True)
        return longer if lasting_net(longer, not side) >= PIECE else None

    def _reason(self, played: Line, better: Line) -> Reason:
        """The plainest cause that can be shown."""
        allowed, missed = _allowed_mate(played, better), _missed_mate(played, better)
        if allowed and allowed <= NAMED_MATE:
            return tactics.allowed_mate(played)
        if draw := endings.thrown_away_win(played):
            return draw
        if missed and missed <= SHORT_MATE and not _drops_a_piece(played):
            return tactics.missed_mate(better)
        return (
            tactics.lost_material(self.analyst, played, better, at_least=PIECE)
            or (tactics.missed_mate(better) if missed and missed <= NAMED_MATE else None)
            or endings.ending_reason(self.analyst, played, better)
            or (tactics.missed_mate(better) if missed else None)
            or tactics.missed_material(self.analyst, played, better, at_least=PIECE)
            or (tactics.allowed_mate(played) if allowed else None)
            or tactics.lost_material(self.analyst, played, better, at_least=1)
            or tactics.missed_material(self.analyst, played, better, at_least=1)
            or positional_reason(self.analyst, played, better)
            or Reason(Kind.UNEXPLAINED, "")
        )


def _mark(played: Line, best: Line) -> Mark | None:
    marks = [mark_for(best.chances - played.chances)]
    for length in (_allowed_mate(played, best), _missed_mate(played, best)):
        if length and length <= SHORT_MATE:
            is_only_slower = played.score.is_mate() and best.score.is_mate()
            marks.append(INACCURACY if is_only_slower or length == SHORT_MATE else MISTAKE)
    return max(filter(None, marks), key=lambda mark: mark.threshold, default=None)


def _allowed_mate(played: Line, best: Line) -> int | None:
    length, anyway = mates_in(-played.score), mates_in(-best.score)
    return length if length and (not anyway or anyway >= length + _MATE_SLACK) else None


def _missed_mate(played: Line, best: Line) -> int | None:
    length, still = mates_in(best.score), mates_in(played.score)
    return length if length and (not still or still >= length + (1 if length == 1 else _MATE_SLACK)) else None


def _is_open(played: Line, best: Line) -> bool:
    """Whether the move costs anything in a game that is not decided either way."""
    return cost(played, best) > 0 and centipawns(best.score) > -_DECIDED and centipawns(played.score) < _DECIDED


def _drops_a_piece(played: Line) -> bool:
    loss = lasting_gain(played, not played.board.turn)
    return bool(loss and loss.net >= PIECE and loss.plies <= _PLIES_TO_DROP_A_PIECE)
