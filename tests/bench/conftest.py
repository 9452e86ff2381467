from importlib import import_module
from pathlib import Path

import pytest


@pytest.fixture
def script(monkeypatch):
    """Imports a script of bench/, which expects its own folder on the path."""
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "bench")
    return import_module
