import re
import shlex
import sys
import threading
from contextlib import closing

import chess
import pytest
from chess.engine import Cp

from lancehead.errors import InputError
from lancehead.lab.games.game import GameSpec, Opening, play_game
from lancehead.lab.games.limits import Limit
from lancehead.lab.players import process
from lancehead.lab.players.guard import kill_tree
from lancehead.lab.players.player import EngineSpec
from lancehead.lab.players.pool import EnginePool
from lancehead.play.clock import TimeControl
from lancehead.play.rules import Fault
from match_support import is_alive, living_engines, mock

NODES = Limit(nodes=9)
TWO_MOVES_LEFT = Opening("r3k3/8/8/8/8/8/8/4K2R w - - 96 80")


@pytest.fixture
def play(log):
    """Plays a short game of a mock as White against a sound one, and checks at the end that no engine is left."""
    with closing(EnginePool()) as pool:

        def play(*arguments, limit=NODES, options=(), opening=TWO_MOVES_LEFT, ponder=False, black=()):
            white = EngineSpec(mock("--log", log, *arguments), options, ponder=ponder)
            return pool.run(play_game, GameSpec(0, white, EngineSpec(mock(*black), seat=1), opening, limit))

        yield play
    assert not living_engines(log)


def test_an_engine_lives_on_and_hears_of_each_game(play, log):
    for _ in range(2):
        record = play(limit=Limit(TimeControl(50, 0.5, 40)), options=(("hash", "32"), ("own book", "False")))
    assert record.ending.reason == "Draw by the fifty-move rule"
    assert [(reply.score, reply.depth) for reply in record.replies] == [(Cp(0), 7)] * 4
    (heard,) = (path.read_text().splitlines() for path in log.iterdir())
    assert heard[1:3] == ["setoption name Hash value 32", "setoption name Own Book value false"]
    assert heard.count("ucinewgame") == heard.count("go wtime 50500 btime 50500 winc 500 binc 500 movestogo 40") == 2


@pytest.mark.parametrize(
    ("behaviour", "fault", "detail"),
    [
        ("crash", Fault.CRASH, "exit status 3, out of cheese"),
        ("illegal", Fault.ILLEGAL_MOVE, "a1a1"),
        ("null", Fault.ILLEGAL_MOVE, "0000"),
        ("none", Fault.ILLEGAL_MOVE, "(none)"),
    ],
)
def test_a_faulty_engine_loses_and_is_restarted(play, log, behaviour, fault, detail):
    for _ in range(2):
        record = play("--fault", behaviour, "--after", 1)
        assert (record.ending.result, record.ending.fault, record.ending.culprit) == ("0-1", fault, chess.WHITE)
        assert len(record.replies) == 2
        assert detail in record.ending.reason
    assert len(list(log.iterdir())) == 2


def test_a_hung_engine_is_killed_even_inside_a_wrapper(play, log):
    record = play("--fault", "hang", "--wrapped", limit=Limit(depth=1, timeout=0.2))
    assert (record.ending.result, record.ending.fault) == ("0-1", Fault.HANG)
    assert not living_engines(log)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell and process groups")
def test_the_children_of_an_engine_are_awaited_if_they_are_slow_to_die(tmp_path, monkeypatch):
    monkeypatch.setattr(process, "kill_tree", lambda pid: threading.Timer(0.3, kill_tree, [pid]).start())
    script = f"sleep 60 >/dev/null 2>&1 & echo $! >{shlex.quote(str(tmp_path / 'child'))}; exec {mock()}"
    with closing(EnginePool()) as pool:
        pool.run(EnginePool.engines, EngineSpec(shlex.join(["sh", "-c", script])))
        assert is_alive(child := int((tmp_path / "child").read_text()))
    assert not is_alive(child)


def test_a_slow_engine_loses_on_time(play):
    record = play("--think", 0.1, limit=Limit(TimeControl(0.05)))
    assert (record.ending.result, record.ending.fault) == ("0-1", Fault.TIME_LOSS)


def test_getting_ready_is_not_on_the_clock(play):
    record = play("--settle", 1.1, "--think", 0.02, limit=Limit(TimeControl(1), margin=0.05))
    assert record.ending.fault is None
    assert record.replies[0].seconds >= 0.02


def test_lancehead_is_warmed_up_before_the_clock_starts(play, log):
    play("--name", "Lancehead 9", limit=Limit(seconds=5))
    (heard,) = (path.read_text().splitlines() for path in log.iterdir())
    assert [line for line in heard if line.startswith(("go", "ucinewgame"))][1:4] == [
        "go depth 1",
        "ucinewgame",
        "go movetime 5000",
    ]


@pytest.mark.parametrize(
    ("option", "cause"),
    [(("Hash", "999"), "at most 64"), (("Colour", "red"), "Colour"), (("Own Book", "maybe"), "true or false")],
)
def test_a_bad_option_is_no_lost_game(play, option, cause):
    with pytest.raises(InputError, match=cause):
        play(options=(option,))


def test_a_program_that_is_no_engine(play):
    with pytest.raises(InputError, match=r"cannot start .*exit status 2, .*unrecognized arguments"):
        play("--nonsense")


def test_an_engine_without_chess960(play):
    with pytest.raises(InputError, match="does not play Chess960"):
        play("--no-chess960", opening=Opening(chess960=True))


@pytest.mark.parametrize(
    ("guess", "orders"),
    [("hit", ["go", "go ponder", "ponderhit", "go ponder", "stop"]), ("miss", ["go", "go ponder", "stop"] * 2)],
)
def test_pondering_is_off_the_clock_and_ends_with_the_game(play, log, guess, orders):
    record = play("--ponder", guess, ponder=True, limit=Limit(TimeControl(50)), black=("--think", 0.3))
    assert [(reply.score, reply.seconds < 0.3) for reply in record.replies[::2]] == [(Cp(0), True)] * 2
    (heard,) = (path.read_text() for path in log.iterdir())
    assert "setoption name Ponder value true" in heard
    assert re.findall(r"^(?:go ponder|go|ponderhit|stop)", heard, re.MULTILINE) == orders


def test_thinking_after_a_ponder_hit_is_on_the_clock(play):
    record = play("--ponder", "hit", "--think", 0.05, ponder=True)
    assert record.replies[2].seconds >= 0.05


def test_a_crash_while_pondering_loses_the_game(play):
    for _ in range(2):
        record = play("--ponder", "hit", "--fault", "crash-pondering", ponder=True)
        assert (record.ending.fault, record.ending.culprit, len(record.replies)) == (Fault.CRASH, chess.WHITE, 2)
