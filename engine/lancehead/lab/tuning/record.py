"""The file of a tuning: its plan, then a line for each pair of games. Replaying it gives the values at any time."""

import json
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import BinaryIO

from lancehead.engine.search.parameters import PARAMETERS
from lancehead.errors import InputError
from lancehead.files.journal import append_and_sync, holds_only_start_of, open_journal
from lancehead.files.progress import announce
from lancehead.files.resuming import RunSettings
from lancehead.lab.tuning.spsa import Parameter, Signs, Spsa

FORMAT, VERSION = "lancehead-tuning", 2
_MAX_LINE_BYTES = 1 << 20
_MAX_SNAPSHOTS = 1000
_PAIR = re.compile(rb"([1-9][0-9]{0,9}) ([+-][012]) ([+-]+)\s*\n")
_TORN_PAIR = re.compile(rb"([1-9][0-9]{0,9}( ([+-]([012]( [+-]*\r?)?)?)?)?)?\0*")  # a power cut may add zeros


@dataclass(frozen=True)
class Plan:
    """What must stay the same for pairs to belong in one file."""

    parameters: tuple[Parameter, ...]
    rate: float
    options: dict[str, str]
    limit: str
    adjudication: str
    openings: str
    seed: int
    contents: dict[str, object] = field(default_factory=dict)  # what the options lead to; version 1 lacks it

    def settings(self) -> RunSettings:
        return RunSettings({name: value for name, value in asdict(self).items() if name != "contents"}, self.contents)

    def head(self) -> bytes:
        return f"{FORMAT} {VERSION}\n{json.dumps(asdict(self))}\n".encode()


class Tuning:
    """The state that a file's pairs lead to."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.spsa = Spsa(plan.parameters, plan.rate)
        self.played: set[int] = set()
        self._snapshots, self._stride = [(0, self.spsa.values)], 1

    @property
    def games(self) -> int:
        return 2 * len(self.played)

    def add(self, number: int, signs: Signs, lead: int) -> None:
        self.spsa.learn(signs, lead)
        self.played.add(number)
        if len(self.played) % self._stride == 0:
            self._snapshots.append((self.games, self.spsa.values))
        if len(self._snapshots) > _MAX_SNAPSHOTS:
            self._snapshots, self._stride = self._snapshots[::2], 2 * self._stride

    def history(self) -> list[tuple[int, list[float]]]:
        """The games and the values at evenly spaced moments, and now."""
        return [*self._snapshots, (self.games, self.spsa.values)]


class Record:
    def __init__(self, stream: BinaryIO, tuning: Tuning) -> None:
        self._stream, self.tuning = stream, tuning

    def append(self, number: int, signs: Signs, lead: int) -> None:
        line = f"{number + 1} {lead:+} {''.join('+' if sign > 0 else '-' for sign in signs)}\n"
        append_and_sync(self._stream, (b"" if self.tuning.played else self.tuning.plan.head()) + line.encode())
        self.tuning.add(number, signs, lead)


@contextmanager
def open_record(path: Path, plan: Plan, resume: bool) -> Iterator[Record]:
    """On resuming, a line that a kill left unfinished is cut off."""
    with open_journal(path, resume) as stream:
        tuning, whole_bytes = Tuning(plan), 0
        if not holds_only_start_of(stream, 0, plan.head()):
            with path.open("rb") as reader:
                tuning = Tuning(_plan_to_resume(path, _read_plan(path, reader), plan))
                whole_bytes = _replay(path, reader, tuning)
        stream.truncate(whole_bytes)
        yield Record(stream, tuning)


def read_tuning(path: Path) -> Tuning:
    """The file may be in use by a run."""
    if path.exists() and not path.is_file():
        raise InputError(f"{path}: this is not an ordinary file")
    with path.open("rb") as reader:
        tuning = Tuning(_read_plan(path, reader))
        _replay(path, reader, tuning)
    return tuning


def _read_plan(path: Path, reader: BinaryIO) -> Plan:
    name, _, version = reader.readline(100).decode(errors="replace").strip().partition(" ")
    if name != FORMAT:
        raise InputError(f"{path}: this is not a tuning, which begins with '{FORMAT} {VERSION}'")
    if version not in map(str, range(1, VERSION + 1)):
        raise InputError(f"{path}: this release reads tunings up to version {VERSION}, not {version!r}")
    try:
        plan = Plan(**json.loads(reader.readline(_MAX_LINE_BYTES)))
        plan = replace(plan, parameters=tuple(Parameter(*row) for row in plan.parameters))
        if _is_sound(plan):
            return plan
    except (ValueError, TypeError, AttributeError, RecursionError):
        pass
    raise InputError(f"{path}, line 2: the plan is damaged")


def _is_sound(plan: Plan) -> bool:
    return (
        bool(plan.parameters)
        and isinstance(plan.contents, dict)
        and 0 < plan.rate < math.inf
        and all(isinstance(value, str) for value in plan.options.values())
        and all(
            name.isidentifier() and low <= start <= high and 0 < step < math.inf
            for name, start, low, high, step in plan.parameters
        )
    )


def _plan_to_resume(path: Path, found: Plan, wanted: Plan) -> Plan:
    """Returns the plan to carry on with, or raises `InputError` if the file's is another."""
    is_earlier = not found.contents
    tuned, chosen, known = ({each.name for each in some} for some in (found.parameters, wanted.parameters, PARAMETERS))
    # A new release has other parameters and defaults, but the file's own are all that its pairs speak of.
    plan = replace(wanted, parameters=found.parameters) if is_earlier and tuned & known <= chosen else wanted
    plan.settings().check(path, found.settings().recorded(), has_contents=not is_earlier)
    if plan != wanted:
        announce(f"{path} carries on with its own {len(tuned)} parameters, and their starts and steps")
    return plan


def _replay(path: Path, reader: BinaryIO, tuning: Tuning) -> int:
    """Returns where the last whole pair ends, or 0 if there is none."""
    whole_bytes = 0
    for place, line in enumerate(iter(partial(reader.readline, _MAX_LINE_BYTES), b""), start=3):
        if _TORN_PAIR.fullmatch(line) and len(line) < _MAX_LINE_BYTES:
            break
        if line.isspace():
            continue
        if not (pair := _PAIR.fullmatch(line)) or len(pair[3]) != len(tuning.plan.parameters):
            raise InputError(f"{path}, line {place}: this is not the result of a pair of games")
        if (number := int(pair[1]) - 1) in tuning.played:
            raise InputError(f"{path}, line {place}: pair {number + 1} is there twice")
        tuning.add(number, tuple(1 if sign == ord("+") else -1 for sign in pair[3]), int(pair[2]))
        whole_bytes = reader.tell()
    return whole_bytes
