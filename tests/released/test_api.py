"""Programs that import the release keep working."""

import inspect

import chess
import pytest
from chess.engine import INFO_ALL, INFO_NONE, Limit, Mate

import lancehead
from lancehead import Engine

SEARCH_KEYWORDS = {"game": None, "root_moves": None, "options": None}
PLAY_KEYWORDS = SEARCH_KEYWORDS | {"info": INFO_NONE, "ponder": False, "draw_offered": False, "opponent": None}
ANALYSE_KEYWORDS = SEARCH_KEYWORDS | {"info": INFO_ALL, "multipv": None}


def test_the_public_names():
    assert {"Contribution", "Engine", "Explanation", "__version__"} <= set(lancehead.__all__)
    assert all(getattr(lancehead, name) for name in lancehead.__all__)


@pytest.mark.parametrize(
    ("function", "positional", "defaults"),
    [
        (Engine, "", {}),
        (Engine.configure, "self options", {}),
        (Engine.play, "self board limit", PLAY_KEYWORDS),
        (Engine.analyse, "self board limit", ANALYSE_KEYWORDS),
        (Engine.explain, "self board", {}),
        (Engine.close, "self", {}),
        (Engine.quit, "self", {}),
    ],
)
def test_released_calls_still_bind(function, positional, defaults):
    signature, arguments = inspect.signature(function), {name: name for name in positional.split()}
    assert signature.bind(*arguments).arguments == signature.bind(**arguments).arguments == arguments
    assert {name: signature.parameters[name].default for name in defaults} == defaults


def test_results_keep_their_members(compiled):
    board = chess.Board("6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1")
    with Engine() as engine:
        assert engine.id["name"].startswith("Lancehead") and engine.id["author"]
        assert engine.options["hash"].default == 16
        assert engine.play(board, Limit(depth=3)).move == board.parse_san("Ra8#")
        best, _ = engine.analyse(board, Limit(depth=3), multipv=2)
        explanation = engine.explain(board)
    assert best["score"].white() == Mate(1)
    assert {"wdl", "pv", "depth", "seldepth", "multipv", "nodes", "nps", "time", "hashfull", "tbhits"} <= set(best)
    assert sum(group.net for group in explanation.groups) == explanation.score.white().score()
