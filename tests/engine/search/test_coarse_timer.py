"""Windows' timer, simulated. Cute Chess and fastchess forfeit a move that is late at all."""

import math
import random
from types import SimpleNamespace

import chess
import pytest

from lancehead.engine.search import clock, limits
from lancehead.engine.search.limits import Control, Limits
from lancehead.engine.search.parallel import ParallelSearch, Task
from lancehead.engine.search.reports import Listener
from lancehead.engine.search.workspace import Workspace
from lancehead.options import Settings

TICK = 0.015625
OVERHEAD = Settings().move_overhead / 1000


class Timer:
    """Time passes only in waits, which end on the first tick that is late enough."""

    def __init__(self, nap_tick):
        self.now, self._nap_tick = 0.0, nap_tick

    def perf_counter(self):
        return self.now

    def sleep(self, seconds):
        self.wait(seconds, self._nap_tick)

    def wait(self, seconds, tick=TICK):
        self.now = (math.floor((self.now + seconds) / tick) + 1) * tick


@pytest.fixture(params=[0.0005, TICK], ids=["fine naps", "every wait coarse"])
def timer(request, monkeypatch):
    timer = Timer(request.param)
    for module in (clock, limits):
        monkeypatch.setattr(module, "time", timer)
    return timer


@pytest.fixture(scope="module")
def workspace(compiled):
    return Workspace(1)


def time_taken(timer, workspace, allowed):
    """By a search that never finishes by itself, and the time that it planned."""
    workspace.begin_search()
    control = Control()
    control._changed = SimpleNamespace(wait=timer.wait, set=lambda: None, clear=lambda: None)
    plan = clock.Clock(allowed, control, OVERHEAD)
    ParallelSearch(workspace.searchers, Task(chess.Board(), allowed, control, plan, Listener()))._supervise()
    return control.elapsed(), plan.hard


def test_a_fixed_time_is_never_passed_and_little_of_it_is_wasted(timer, workspace):
    rng = random.Random(1)
    for _ in range(500):
        timer.now, seconds = rng.random(), 10 ** rng.uniform(-1.6, 0.5)
        taken, planned = time_taken(timer, workspace, Limits(move_time=seconds))
        assert planned - TICK <= taken < seconds - 0.002


def test_a_low_clock_never_runs_out(timer, workspace):
    rng = random.Random(2)
    for _ in range(500):
        timer.now, seconds = rng.random(), 10 ** rng.uniform(-1.6, 0)
        allowed = Limits(clock=seconds, increment=rng.choice([0, 0.1, 5]), moves_to_go=rng.choice([None, 1, 2]))
        assert time_taken(timer, workspace, allowed)[0] < seconds - 0.002


@pytest.mark.parametrize("timer", [0.0005], indirect=True)
@pytest.mark.parametrize("milliseconds", [5, 10, 15, 20])
def test_with_fine_naps_even_less_than_a_tick_is_kept_to(timer, workspace, milliseconds):
    seconds = milliseconds / 1000
    for allowed in (Limits(move_time=seconds), Limits(clock=seconds, increment=1)):
        for phase in range(16):
            timer.now = phase / 1000
            assert time_taken(timer, workspace, allowed)[0] < seconds
