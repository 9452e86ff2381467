"""How long to think. A soft limit decides whether to begin another iteration; a hard one cuts the search off."""

import math
import time

from lancehead.search.limits import Control, Limits

_HORIZON = 24  # the moves that the time in hand must last for, when the control does not say
_SOFT_SHARE = 0.75  # of an even share: an iteration begun just inside the limit runs well past it
_HARD_MULTIPLE = 5
_MOST_OF_CLOCK, _MOST_OF_CLOCK_BEFORE_CONTROL = 0.5, 0.8
_PONDER_BONUS = 1.2  # correct guesses will save time later
_BY_STABILITY = (1.9, 1.35, 1.1, 1.0, 0.92, 0.86, 0.8)  # by iterations since the best move changed
_TICK = 1 / 64  # on Windows, a wait for an event ends only on a tick of the system's timer
_NAP = 0.001


class Clock:
    def __init__(self, limits: Limits, control: Control, overhead: float = 0.0, may_ponder: bool = False) -> None:
        self._control = control
        self._last_nap = 0.0  # as long as it really took
        self.soft = self.hard = math.inf
        if limits.is_timed and limits.clock is not None:
            moves = min(limits.moves_to_go or _HORIZON, 2 * _HORIZON)
            usable = max(limits.clock - overhead, 0)
            share = max(usable + (moves - 1) * (limits.increment - overhead), usable / 4) / moves
            # The increment arrives after the move, so however large it is, it cannot be spent now.
            most = usable * (_MOST_OF_CLOCK_BEFORE_CONTROL if moves == 1 else _MOST_OF_CLOCK)
            self.hard = min(_HARD_MULTIPLE * _SOFT_SHARE * share, most)
            self.soft = min(_SOFT_SHARE * share * (_PONDER_BONUS if may_ponder else 1), self.hard / 2)
        if limits.is_timed and limits.move_time is not None:
            self.hard = min(self.hard, max(limits.move_time - overhead, limits.move_time / 2))

    def time_left(self) -> float:
        """Until the hard limit. While pondering our clock is not running."""
        since = self._control.on_clock_since
        return math.inf if since is None else since + self.hard - time.perf_counter()

    def is_up(self) -> bool:
        """Whether to stop now, as even the shortest sleep might pass the hard limit."""
        return self.time_left() <= self._last_nap

    def sleep(self, seconds: float) -> None:
        """For at most this long, and never past the hard limit: the last stretch goes in naps on a finer timer."""
        if (safe := self.time_left() - 2 * _TICK) > 0:
            self._control.sleep(min(seconds, safe))
        else:
            began = time.perf_counter()
            time.sleep(_NAP)
            self._last_nap = time.perf_counter() - began

    def has_thought_enough(self, stability: int, best_move_share: float, score_drop: int) -> bool:
        """Think longer if the best move keeps changing, its rivals took many nodes to refute, or the score falls."""
        factor = _BY_STABILITY[min(stability, len(_BY_STABILITY) - 1)]
        factor *= 2.1 - 1.5 * best_move_share
        factor *= min(max(1 + score_drop / 100, 0.9), 1.5)
        return self._control.elapsed() >= self.soft * factor
