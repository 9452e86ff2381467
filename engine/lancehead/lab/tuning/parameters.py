"""Which of the search's parameters to tune, and how far to shake each."""

from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

from lancehead.engine.search.parameters import PARAMETERS
from lancehead.errors import InputError
from lancehead.lab.tuning.spsa import Parameter
from lancehead.options import Option, is_same_name

CLOCK_PREFIXES = ("clock_", "time_")
_SHARE_OF_RANGE, _SHARE_OF_SIZE = 1 / 6, 0.4


def choose_parameters(patterns: Sequence[str], fixed: Iterable[str], on_clock: bool) -> tuple[Parameter, ...]:
    """Those that match a pattern, but none that is fixed. The clock's would only drift in games without one."""
    fixed = list(fixed)
    numbers = [option for option in PARAMETERS if not isinstance(option.default, bool)]
    free = [option for option in numbers if not any(is_same_name(option.name, name) for name in fixed)]
    useful = [option for option in free if on_clock or not option.name.startswith(CLOCK_PREFIXES)]
    for pattern in patterns:
        for options, cause in (
            (numbers, "no parameter has such a name; `lancehead tune --list` shows them"),
            (free, "it is also fixed by --option"),
            (useful, "the clock's parameters need --tc"),
        ):
            if not any(_matches(option, pattern) for option in options):
                raise InputError(f"cannot tune {pattern[:60]!r}: {cause}")
    return tuple(_to_parameter(option) for option in useful if any(_matches(option, each) for each in patterns))


def _matches(option: Option, pattern: str) -> bool:
    return fnmatchcase(option.name, pattern.lower())


def _to_parameter(option: Option) -> Parameter:
    """A range may reach far out only to turn a technique off, so the step also keeps to the value's own size."""
    start, width = int(option.default), option.high - option.low
    size = max(abs(start), min(start - option.low, option.high - start)) or width
    step = max(min(_SHARE_OF_RANGE * width, _SHARE_OF_SIZE * size), 1.0)
    return Parameter(option.name, start, option.low, option.high, round(step, 1))
