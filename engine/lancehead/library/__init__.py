"""The Python API, which users import from `lancehead` itself."""

from lancehead.library.engine import Engine
from lancehead.runtime.explanation import Contribution, Explanation

__all__ = ["Contribution", "Engine", "Explanation"]
