import pytest
from chess.engine import SimpleEngine

from lancehead import Engine
from uci_process import COMMAND


@pytest.fixture(scope="module")
def both(compiled):
    """The library, and python-chess's wrapper round an engine process."""
    with Engine() as ours, SimpleEngine.popen_uci([*COMMAND, "uci", "--parameters"], timeout=60) as theirs:
        yield ours, theirs


@pytest.fixture(params=[0, 1], ids=["Engine", "SimpleEngine"])
def either(both, request):
    return both[request.param]
