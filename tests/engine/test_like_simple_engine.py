"""The same calls on the library and on python-chess's `SimpleEngine`."""

import inspect
from fractions import Fraction

import chess
import pytest
from chess.engine import EngineError, EngineTerminatedError, Limit, Opponent, SimpleAnalysisResult, SimpleEngine

from lancehead import Analysis, Engine
from uci_process import COMMAND

ABOUT_PROCESSES = {"communicate", "popen", "popen_uci", "popen_xboard"}


def nodes(engine, **options):
    return engine.analyse(chess.Board(), Limit(depth=7), game=object(), options=options)["nodes"]


@pytest.mark.parametrize(("ours", "theirs"), [(Engine, SimpleEngine), (Analysis, SimpleAnalysisResult)])
def test_every_method_is_there_with_the_same_parameters(ours, theirs):
    def parameters(member):
        return [(each.name, each.kind) for each in inspect.signature(member).parameters.values()]

    for name, member in vars(theirs).items():
        if not name.startswith("_") and name not in ABOUT_PROCESSES:
            own = getattr(ours, name)
            assert isinstance(own, property) if isinstance(member, property) else parameters(own) == parameters(member)


@pytest.mark.parametrize("start", [Engine, lambda **keywords: SimpleEngine.popen_uci(COMMAND, **keywords)])
def test_a_bots_game_from_start_to_quit(compiled, start):
    board, opponent = chess.Board(), Opponent("someone", "GM", 2500, False)
    with start(timeout=60) as engine:
        assert engine.timeout == 60 and not engine.returncode.done()
        engine.configure({"UCI_LimitStrength": True, "UCI_Elo": 1512.0})
        engine.send_opponent_information(opponent=opponent, engine_rating=1512)
        engine.ping()
        board.push(engine.play(board, Limit(nodes=100), ponder=True, draw_offered=True, opponent=opponent).move)
        engine.send_game_result(board, chess.WHITE, "Black resigned")
        engine.quit()
        assert engine.returncode.result(60) == 0
    for call in (engine.ping, engine.send_opponent_information, lambda: engine.send_game_result(board)):
        with pytest.raises(EngineTerminatedError):
            call()


@pytest.mark.parametrize(
    "options",
    [
        *({"aspiration_window": value} for value in (90, 90.0, 90.9, "90", Fraction(181, 2))),
        *({"use_pruning": value} for value in (False, 0, 0.0, "false")),
    ],
)
def test_values_are_read_alike_and_last_for_one_call(both, options):
    usual = nodes(both[0])
    assert nodes(both[0], **options) == nodes(both[1], **options) != usual == nodes(both[0])


@pytest.mark.parametrize("value", [799, 2600.0e9, float("nan"), "strong", "1512.0", [1512]])
def test_the_same_values_are_refused(either, value):
    with pytest.raises(EngineError, match="UCI_Elo"):
        either.configure({"UCI_Elo": value})


def test_no_root_moves_means_every_move(either):
    def search(call, **keywords):
        return call(chess.Board(), Limit(depth=5), game=object(), **keywords)

    assert search(either.play, root_moves=[]).move == search(either.play).move is not None
    assert search(either.analyse, root_moves=[])["pv"] == search(either.analyse)["pv"]


def test_configure_keeps_a_parameter_until_it_is_restored(compiled):
    with Engine() as engine:
        usual, unpruned = nodes(engine), nodes(engine, use_pruning=False)
        with pytest.raises(EngineError, match="razoring_margin"):
            engine.configure({"use_pruning": False, "razoring_margin": 1})
        assert nodes(engine) == usual
        engine.configure({"use_pruning": False})
        assert nodes(engine) == unpruned > usual
        engine.configure({"use_pruning": None})
        assert nodes(engine) == usual
