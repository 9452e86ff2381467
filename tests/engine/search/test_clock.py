import math
import random

from lancehead.engine.search.clock import Clock
from lancehead.engine.search.limits import Control, Limits


def test_no_plan_exceeds_the_clock_less_the_overhead():
    rng = random.Random(1)
    for _ in range(2000):
        seconds, increment, overhead = (rng.choice([0, 10 ** rng.uniform(-3, 4)]) for _ in range(3))
        limits = Limits(clock=seconds, increment=increment, moves_to_go=rng.choice([None, 1, 2, 40, 10**9]))
        clock = Clock(limits, Control(), overhead, may_ponder=rng.random() < 0.5, move_number=rng.randint(1, 99))
        assert 0 <= clock.soft <= clock.hard <= max(seconds - overhead, 0)


def test_a_later_move_gets_a_larger_share_unless_the_control_counts_the_moves():
    def plans(**control):
        return [Clock(Limits(clock=60, **control), Control(), move_number=number).soft for number in (1, 20, 40, 90)]

    first, middle, late, last = plans()
    assert first < middle < late == last < 3
    assert len(set(plans(moves_to_go=20))) == 1


def test_the_clock_does_not_run_while_pondering():
    clock = Clock(Limits(clock=1), control := Control(pondering=True))
    assert clock.time_left() == math.inf
    control.ponder_hit()
    assert clock.time_left() < 1


def test_doubt_buys_time():
    clock = Clock(Limits(clock=10_000), control := Control())
    control.began -= clock.soft
    assert clock.has_thought_enough(stability=9, best_move_share=0.9, score_drop=0)
    assert not clock.has_thought_enough(stability=0, best_move_share=0.9, score_drop=0)
    assert not clock.has_thought_enough(stability=9, best_move_share=0.2, score_drop=0)
    assert not clock.has_thought_enough(stability=4, best_move_share=0.8, score_drop=80)
