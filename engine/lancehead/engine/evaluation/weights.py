"""The weights file: a version, a line `name middlegame/endgame ...` for each row of each feature, and the pairs."""

import hashlib
import re
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from lancehead.compiled.evaluation.evaluate import Evaluator
from lancehead.compiled.evaluation.features import FEATURE_COUNT, VERSION_1_COUNT
from lancehead.compiled.evaluation.registry import FEATURES
from lancehead.compiled.evaluation.scores import pair
from lancehead.compiled.memory import clear
from lancehead.engine.evaluation import pair_tables
from lancehead.errors import InputError
from lancehead.files.atomic import write_atomically
from lancehead.files.text import read_lines

FORMAT, VERSION = "lancehead-weights", 2
PAIRS, NO_PAIRS = "pairs", "none"
MAX_WEIGHT = 4000
MAX_LINES = 100_000
BUILT_IN = Path(__file__).parents[2] / "data" / "weights.txt"
_PAIR = re.compile(r"([+-]?[0-9]{1,9})/([+-]?[0-9]{1,9})")


@dataclass(frozen=True)
class Weights:
    values: tuple[tuple[int, int], ...]  # middlegame and endgame, by feature index
    pairs: bytes = b""  # as `pair_tables` describes them, if there are any
    rows_missing: int = 0  # rows that the file lacked, and that kept their built-in values

    @cached_property
    def fingerprint(self) -> str:
        """Of every weight and pair, however their file is laid out."""
        return hashlib.sha256(repr(self.values).encode() + self.pairs).hexdigest()[:16]

    def install(self, evaluator: Evaluator) -> None:
        for index, (middlegame, endgame) in enumerate(self.values):
            evaluator.weights[index] = pair(middlegame, endgame)
        clear(evaluator.pawn_cache)
        clear(evaluator.pairs)
        if self.pairs:
            evaluator.pairs.is_used, evaluator.pairs.tables = True, self._pair_tables

    @cached_property
    def _pair_tables(self) -> Any:
        return pair_tables.unfold(self.pairs)


@cache
def built_in_weights() -> Weights:
    return _read(BUILT_IN, Weights(((0, 0),) * FEATURE_COUNT))


def read_weights(path: Path) -> Weights:
    """Rows that the file lacks, such as features newer than it, keep their built-in values."""
    return _read(path, built_in_weights())


def write_weights(path: Path, weights: Weights) -> None:
    lines = [
        f"{FORMAT} {VERSION}",
        "# Weights are middlegame/endgame. The comment above a feature names its columns.",
    ]
    for feature in FEATURES:
        lines += ["", f"# {feature.group}" + (f": {' '.join(feature.axes[-1].labels)}" if feature.axes else "")]
        width = max(len(name) for name, _ in feature.rows())
        for name, indexes in feature.rows():
            pairs = ("{}/{}".format(*weights.values[index]).rjust(8) for index in indexes)
            lines.append(" ".join((name.ljust(width), *pairs)))
    lines += ["", "# The pair tables, packed."]
    lines += [f"{PAIRS} {piece}" for piece in (pair_tables.encode(weights.pairs) if weights.pairs else [NO_PAIRS])]
    write_atomically(path, "\n".join(lines) + "\n")


def _read(path: Path, fallback: Weights) -> Weights:
    unread = dict(row for feature in FEATURES for row in feature.rows())
    known, values, version, pieces = set(unread), list(fallback.values), 0, []
    for number, line in enumerate(islice(read_lines(path), MAX_LINES + 1), start=1):
        words = line.partition("#")[0].split()
        try:
            if number > MAX_LINES:
                raise InputError(f"a weights file has at most {MAX_LINES:,} lines")
            if not words:
                continue
            if not version:
                version = _parse_header(words)
            elif words[0] == PAIRS:
                pieces += words[1:]
            elif words[0] not in unread:
                raise InputError(f"{words[0][:60]!r} {'is given twice' if words[0] in known else 'is not a feature'}")
            else:
                indexes = unread.pop(words[0])
                values[indexes.start : indexes.stop] = _parse_row(words[0], words[1:], len(indexes))
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
    if len(unread) == len(known) and not pieces:
        raise InputError(f"{path}: there are no weights in this file")
    if version == 1 and all(row.start >= VERSION_1_COUNT for row in unread.values()):  # it was the whole evaluation
        return Weights((*values[:VERSION_1_COUNT], *[(0, 0)] * (FEATURE_COUNT - VERSION_1_COUNT)))
    if pieces == [NO_PAIRS]:
        return Weights(tuple(values), b"", len(unread))
    try:
        return Weights(
            tuple(values), pair_tables.decode(pieces) if pieces else fallback.pairs, len(unread) + (not pieces)
        )
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _parse_header(words: list[str]) -> int:
    if words[0] != FORMAT or len(words) != 2:
        raise InputError(f"this is not a weights file, which begins with '{FORMAT} {VERSION}'")
    if words[1] not in map(str, range(1, VERSION + 1)):
        raise InputError(f"this release reads weights up to version {VERSION}, not {words[1][:20]}")
    return int(words[1])


def _parse_row(name: str, words: list[str], width: int) -> list[tuple[int, int]]:
    if len(words) != width:
        raise InputError(f"{name} needs {width} weights, not {len(words)}")
    row = []
    for word in words:
        if not (found := _PAIR.fullmatch(word)):
            raise InputError(f"{word[:40]!r} is not two whole numbers such as 12/-3")
        row.append((int(found[1]), int(found[2])))
        if max(map(abs, row[-1])) > MAX_WEIGHT:
            raise InputError(f"{word} is not between -{MAX_WEIGHT} and {MAX_WEIGHT}")
    return row
