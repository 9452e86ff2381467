import threading
from contextlib import closing

import chess
import pytest

from lancehead.errors import InputError
from lancehead.lab.games.game import GameSpec, Opening, play_game
from lancehead.lab.games.limits import Limit
from lancehead.lab.players.player import EngineSpec
from lancehead.lab.players.pool import MAX_ENGINES_KEPT, EnginePool, PoolClosedError
from lancehead.play.rules import Fault

pytestmark = pytest.mark.usefixtures("compiled")


@pytest.fixture
def pool():
    with closing(EnginePool()) as pool:
        yield pool


def play(pool, limit, command="in-process", **settings):
    white, black = (EngineSpec(command, seat=seat, **settings) for seat in (0, 1))
    opening = Opening.leading_to(chess.Board.from_chess960_pos(100))
    return pool.run(play_game, GameSpec(0, white, black, opening, limit))


def test_it_plays_the_same_game_as_the_process_does(pool):
    games = [play(pool, Limit(nodes=300), command) for command in ("in-process", "in-process", "lancehead")]
    first, again, over_uci = ([(reply.move, reply.score, reply.depth) for reply in game.replies] for game in games)
    assert first == again == over_uci
    assert len(first) > 20
    assert games[0].white_name == games[2].white_name


def test_a_search_that_takes_too_long_is_ended(pool):
    assert play(pool, Limit(depth=200, timeout=0.05)).ending.fault is Fault.HANG
    assert play(pool, Limit(depth=1)).ending.fault is None


def test_closing_the_pool_ends_a_search(pool):
    (closer := threading.Timer(0.2, pool.close)).start()
    with pytest.raises(PoolClosedError):
        play(pool, Limit(depth=200, timeout=3600))
    closer.join()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [({"options": (("Hash", "0"),)}, "Hash must be"), ({"ponder": True}, "does not ponder")],
)
def test_what_it_cannot_do_is_no_lost_game(pool, settings, cause):
    with pytest.raises(InputError, match=cause):
        play(pool, Limit(depth=1), **settings)


def test_a_pool_keeps_a_few_idle_engines_but_one_for_each_seat(pool):
    def start(seat, hash_size="1"):
        spec = EngineSpec("in-process", (("Hash", hash_size),), seat)
        return pool.run(lambda pool, spec: pool.engines(spec), spec)[0]

    engines = [start(seat) for seat in range(MAX_ENGINES_KEPT + 2)]
    assert sum(engine.running for engine in engines) == MAX_ENGINES_KEPT
    assert start(0) is engines[0]
    start(0, hash_size="2")
    assert not engines[0].running
