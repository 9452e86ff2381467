"""The coach: judges a move, and says why."""

import chess
from chess.engine import Limit

from lancehead.coach import marks
from lancehead.coach.analyst import Analyst
from lancehead.coach.case import Case
from lancehead.coach.detectors import merits
from lancehead.coach.detectors.purposes import purpose, threat
from lancehead.coach.doubts import stiffest_defence
from lancehead.coach.findings import UNEXPLAINED, Finding
from lancehead.coach.judgement import Judgement
from lancehead.coach.kinds import cause_of
from lancehead.coach.lines import NAMED_MATE, Line, cost, from_where_they_differ, reaches_fifty_moves
from lancehead.coach.marks import BEST, BLUNDER, BRILLIANT, GOOD, SOUND, Mark
from lancehead.coach.material import PIECE, lasting_net
from lancehead.coach.outlook import outlook
from lancehead.coach.registry import Rank
from lancehead.coach.scores import centipawns
from lancehead.coach.winnings import plainest
from lancehead.engine.library import Engine

_PIECE_CENTIPAWNS = 150  # what a piece costs; it may be less if it was in trouble already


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

    def compare(self, played: Line, best: Line) -> Judgement | None:
        """As `judge`, for a caller who has searched both lines."""
        if cost(played, best) > 0 and not centipawns(best.score) and reaches_fifty_moves(played.cut(1).end()):
            best = self.analyst.best_unclaimed(played.board)  # the search saw every move as a draw
        if _is_best(played, best):
            return self._praise(played)
        if not self._is_suspect(played, best):
            return None
        played, better = self._look_closer(played, best)
        if not self._is_suspect(played, better) or not (verdict := _verdict(case := self._case(played, better))):
            return None
        mark, finding = verdict
        played, better = (finding.line, case.better.shown()) if finding.ply else (case.played.shown(), finding.line)
        return Judgement(mark, finding, played, better)

    def explain(self, board: chess.Board, move: chess.Move) -> Judgement:
        """A verdict on any move. An ordinary one is `BEST` or `SOUND`, and its finding says what it does."""
        return self.explain_line(self.analyst.after(board, move), self.analyst.best(board))

    def explain_line(self, played: Line, best: Line) -> Judgement:
        """As `explain`, for a caller who has searched both lines."""
        if judgement := self.compare(played, best):
            return judgement
        finding = purpose(self.analyst, self.analyst.follow(played))
        if _is_best(played, best):
            return Judgement(BEST, finding, finding.line)
        return Judgement(SOUND, finding, finding.line, preferred=self.analyst.follow(best).shown())

    def hint(self, board: chess.Board) -> Finding:
        """What the best move does. It is the first of the finding's line. The game must not be over."""
        return purpose(self.analyst, plainest(self.analyst, self.analyst.follow(self.best(board))))

    def threat(self, board: chess.Board) -> Finding | None:
        """What would mate the side to move or win material, if it passed."""
        return threat(self.analyst, board)

    def outlook(self, line: Line) -> str:
        """How play may go, and what counts most after that, as whole sentences."""
        return outlook(self.analyst, line)

    def _praise(self, played: Line) -> Judgement | None:
        if not (finding := merits.praise(self.analyst, played)):
            return None
        return Judgement(BRILLIANT if merits.SACRIFICE in finding.kinds else GOOD, finding, finding.line)

    def _is_suspect(self, played: Line, better: Line) -> bool:
        """Winning chances hardly move in a lopsided game, but the queen still counts."""
        if marks.mark_of(played, better):
            return True
        may_cost_her = marks.may_cost_the_queen(played, better)
        return may_cost_her and marks.gives_away_the_queen(self.analyst.follow(played), better)

    def _look_closer(self, played: Line, best: Line) -> tuple[Line, Line]:
        """Search both moves again, equally hard, and make sure of any mate."""
        played, better = (line if line.score.is_mate() else self.analyst.look_again(line) for line in (played, best))
        lengths = [abs(line.score.mate() or 0) for line in (played, better) if line.score.is_mate()]
        if lengths and min(lengths) <= NAMED_MATE + 2:
            length = min(*lengths, NAMED_MATE)
            return self.analyst.look_for_mate(played, length), self.analyst.look_for_mate(better, length)
        return played, better

    def _case(self, played: Line, better: Line) -> Case:
        """Follow both lines, each with its plainest win and its stiffest defence."""
        analyst, board, move = self.analyst, played.board, played.moves[0]
        played, better = analyst.follow(played), plainest(analyst, analyst.follow(better))
        if not played.score.is_mate() and played.end().is_checkmate():  # the search had missed it
            played = analyst.follow(analyst.look_for_mate(played, NAMED_MATE))
        if len(played.moves) > 1:
            played = played._replace(moves=[move, *plainest(analyst, played.reply()).moves])
        played, better = from_where_they_differ(played, better)
        better = stiffest_defence(analyst, better, board.turn)
        played = stiffest_defence(analyst, self._slow_loss(played, better) or played, not board.turn)
        return Case(analyst, played, better)

    def _slow_loss(self, played: Line, better: Line) -> Line | None:
        """If the fall in the score is a piece's worth and neither line shows why, a longer line may."""
        side = played.board.turn
        is_shown = max(lasting_net(played, not side), lasting_net(better, side)) >= PIECE
        if is_shown or cost(played, better) < _PIECE_CENTIPAWNS or played.score.is_mate() or better.score.is_mate():
            return None
        longer = self.analyst.follow(played.cut(2), far=True)
        return longer if lasting_net(longer, not side) >= PIECE else None


def _verdict(case: Case) -> tuple[Mark, Finding] | None:
    """A mark that the scores alone do not bear out stands only with a grave cause."""
    mark = marks.mark_of(case.played, case.better)
    if mark != BLUNDER and marks.gives_away_the_queen(case.played, case.better):
        finding = cause_of(case, Rank.PIECE)
        if UNEXPLAINED not in finding.kinds:
            return BLUNDER, finding
    if not mark:
        return None
    is_doubtful = marks.is_doubtful(mark, case.played, case.better)
    finding = cause_of(case, Rank.ENDING if is_doubtful else Rank.BARE_RESULT)
    return None if is_doubtful and UNEXPLAINED in finding.kinds else (mark, finding)


def _is_best(played: Line, best: Line) -> bool:
    """A search sometimes sees the point of a move only once it is played."""
    return played.moves[0] == best.moves[0] or played.chances - best.chances >= marks.INACCURACY.threshold
