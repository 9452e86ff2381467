"""Lancehead, a UCI chess engine. The names in `__all__` are public; every submodule may change in any release."""

from typing import TYPE_CHECKING

from lancehead.identity import VERSION

if TYPE_CHECKING:
    from lancehead.library import Contribution, Engine, Explanation

__version__ = VERSION
__all__ = ["Contribution", "Engine", "Explanation", "__version__"]

if not TYPE_CHECKING:  # or type checkers would accept any misspelt name

    def __getattr__(name: str) -> object:
        """Import the library on first use, so that the command starts at once."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from lancehead import library

        return getattr(library, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
