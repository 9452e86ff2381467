"""The search's parameters as options, for tuning."""

from lancehead.compiled.search.params import TUNABLES
from lancehead.options import Option

PARAMETERS = [
    Option(name, bool(default) if name.startswith("use_") else default, low, high)
    for name, (default, low, high) in TUNABLES.items()
]
