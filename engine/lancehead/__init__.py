"""Lancehead, a UCI chess engine.

The names in `__all__`, and `lancehead.textbook`, are public. Every other submodule may change in any release.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from lancehead.identity import VERSION

if TYPE_CHECKING:
    from lancehead.coach.judgement import Judgement
    from lancehead.engine.analysis import Analysis
    from lancehead.engine.cancellation import to_thread
    from lancehead.engine.evaluation.batch import Features
    from lancehead.engine.evaluation.explanation import Contribution, Explanation
    from lancehead.review.library import Engine
    from lancehead.review.record import Review

__version__ = VERSION
__all__ = [
    "Analysis",
    "Contribution",
    "Engine",
    "Explanation",
    "Features",
    "Judgement",
    "Review",
    "__version__",
    "to_thread",
]
_HOMES = {
    "Analysis": "engine.analysis",
    "Contribution": "engine.evaluation.explanation",
    "Engine": "review.library",
    "Explanation": "engine.evaluation.explanation",
    "Features": "engine.evaluation.batch",
    "Judgement": "coach.judgement",
    "Review": "review.record",
    "to_thread": "engine.cancellation",
}

if not TYPE_CHECKING:  # or type checkers would accept any misspelt name

    def __getattr__(name: str) -> object:
        """Import the library on first use, so that the command starts at once."""
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
