"""The result of a tuning: as a table, as a match that tests it, as JSON, and as OpenBench's input."""

import re
import shlex
from collections.abc import Iterable, Sequence
from pathlib import Path

from lancehead.errors import printable
from lancehead.files.plots import has_title
from lancehead.lab.tuning.record import Tuning
from lancehead.lab.tuning.spsa import Parameter

JSON_VERSION = 1
PLOT_TITLE = "Lancehead tuning"
OPENBENCH_FINAL_RATE = 0.002  # its custom; it begins several times higher
_OPENBENCH_LINES = re.compile(rb"(?:\w+, int(?:, [-+.e0-9]+){5}(?:\r?\n|\Z))+")
_MAX_OPENBENCH_BYTES = 1 << 20


def tuned_values(tuning: Tuning) -> dict[str, int]:
    return {parameter.name: round(value) for parameter, value in _pairs(tuning)}


def furthest_moved(tuning: Tuning) -> str:
    parameter, value = max(_pairs(tuning), key=lambda pair: abs(pair[1] - pair[0].start) / pair[0].step)
    return f"{parameter.name} {parameter.start} to {round(value)}"


def listing(parameters: Sequence[Parameter]) -> str:
    return _table(("Parameter", "Start", "Lowest", "Highest", "Step"), parameters)


def summary(tuning: Tuning) -> str:
    rows = [
        (each.name, each.start, round(value), f"{value - each.start:+.1f}", f"{tuning.spsa.drift * each.step:.1f}")
        for each, value in _pairs(tuning)
    ]
    table = _table(("Parameter", "Start", "Tuned", "Change", "Drift"), rows)
    heading = printable(f"After {tuning.games:,} games at {tuning.plan.limit}:")
    return f"{heading}\n\n{table}\n\nTo test these values:\n{_match_command(tuning)}"


def as_data(tuning: Tuning) -> dict[str, object]:
    parameters = {
        each.name: {"start": each.start, "tuned": round(value), "exact": value, "drift": tuning.spsa.drift * each.step}
        for each, value in _pairs(tuning)
    }
    plan = tuning.plan
    return {
        "version": JSON_VERSION,
        "games": tuning.games,
        "limit": plan.limit,
        "options": plan.options,
        "parameters": parameters,
    }


def openbench_lines(tuning: Tuning) -> str:
    """They carry on from the tuned values. The last has no line end, which OpenBench would refuse."""
    return "\n".join(
        f"{each.name}, int, {round(value)}, {each.low}, {each.high}, {each.step:g}, {OPENBENCH_FINAL_RATE}"
        for each, value in _pairs(tuning)
    )


def holds_openbench_lines(path: Path) -> bool:
    """Whether the file holds such lines and nothing else."""
    return path.stat().st_size < _MAX_OPENBENCH_BYTES and bool(_OPENBENCH_LINES.fullmatch(path.read_bytes()))


def is_plot_of_tuning(path: Path) -> bool:
    return has_title(path, PLOT_TITLE)


def _match_command(tuning: Tuning) -> str:
    words = ["lancehead", "match", "in-process", "in-process", "--sprt", "0", "5"]
    for name, text in tuning.plan.options.items():
        words += ["--option", printable(f"{name}={text}")]
    for parameter, value in _pairs(tuning):
        if round(value) != parameter.start:
            words += ["--option1", f"{parameter.name}={round(value)}"]
    return shlex.join(words)


def _pairs(tuning: Tuning) -> Iterable[tuple[Parameter, float]]:
    return zip(tuning.plan.parameters, tuning.spsa.values, strict=True)


def _table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    width = max(len(str(row[0])) for row in (headings, *rows))
    return "\n".join(f"{name:<{width}}" + "".join(f"{cell:>10}" for cell in rest) for name, *rest in (headings, *rows))
