"""How long to think. A soft limit decides whether to begin another iteration; a hard one cuts the search off."""

import math
import time

from lancehead.compiled.search.params import Params, default_params
from lancehead.engine.search.limits import Control, Limits

_MOST_OF_CLOCK, _MOST_OF_CLOCK_BEFORE_CONTROL = 0.5, 0.8
_LEAST_OF_SOFT_LIMIT = 0.25
_LATE_MOVE = 40
_PONDER_BONUS = 1.2  # correct guesses will save time later
_SETTLING = 0.52  # what each iteration that keeps the best move leaves of the doubt about it
_TICK = 1 / 64  # on Windows, a wait for an event ends only on a tick of the system's timer
_NAP = 0.001
_DEFAULTS = default_params()


class Clock:
    def __init__(
        self,
        limits: Limits,
        control: Control,
        overhead: float = 0.0,
        may_ponder: bool = False,
        params: Params = _DEFAULTS,
        move_number: int = 1,
    ) -> None:
        self._control, self._params = control, params
        self._last_nap = 0.0  # as long as it really took
        self.soft = self.hard = math.inf
        if limits.is_timed and limits.clock is not None:
            moves = min(limits.moves_to_go or _horizon(params, move_number), 2 * params.clock_horizon)
            usable = max(limits.clock - overhead, 0)
            share = max(usable + (moves - 1) * (limits.increment - overhead), usable / 4) / moves
            # The increment arrives after the move, so however large it is, it cannot be spent now.
            most = usable * (_MOST_OF_CLOCK_BEFORE_CONTROL if moves == 1 else _MOST_OF_CLOCK)
            self.hard = min(params.clock_hard_share / 100 * share, most)
            self.soft = min(params.clock_soft_share / 100 * share * (_PONDER_BONUS if may_ponder else 1), self.hard / 2)
        if limits.is_timed and limits.move_time is not None:
            self.hard = min(self.hard, max(limits.move_time - overhead, limits.move_time / 2))

    @property
    def earliest(self) -> float:
        """No search has thought enough before this."""
        return self.soft * _LEAST_OF_SOFT_LIMIT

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
        params = self._params
        factor = (params.clock_if_settled + params.clock_if_unsettled * _SETTLING**stability) / 100
        factor *= (params.clock_if_contested - params.clock_per_best_move_share * best_move_share) / 100
        factor *= min(max(1 + params.clock_per_pawn_lost / 100 * score_drop / 100, 0.85), 1.5)
        return self._control.elapsed() >= self.soft * max(factor, _LEAST_OF_SOFT_LIMIT)


def _horizon(params: Params, move_number: int) -> float:
    """The moves that the clock must last for. Most games are decided early, so time saved for late is often wasted."""
    lateness = min(move_number / _LATE_MOVE, 1)
    return params.clock_horizon + lateness * (params.clock_late_horizon - params.clock_horizon)
