"""Says why the evaluation is what it is, by weighing the evaluator's own trace one feature at a time."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import chess
from chess.engine import Cp, PovScore

from lancehead.compiled.board.pieces import BLACK, WHITE
from lancehead.compiled.evaluation.evaluate import Evaluator, evaluate_and_trace
from lancehead.compiled.evaluation.features import FEATURE_COUNT
from lancehead.compiled.evaluation.registry import FEATURES
from lancehead.compiled.evaluation.scores import FULL_PHASE, FULL_SCALE, taper
from lancehead.compiled.memory import first_items
from lancehead.evaluation.chances import to_centipawns
from lancehead.evaluation.feature_names import readable_names
from lancehead.formats.diagram import diagram
from lancehead.native.bridge import to_position

_COUNTED_IN_FULL = "Material"
_LARGE_VALUE = 1000  # rounding hardly matters to it


@dataclass(frozen=True)
class Contribution:
    """What a group of features, or one feature, is worth to each side, in centipawns."""

    name: str
    white: int
    black: int
    features: tuple["Contribution", ...] = ()  # of a group: those that add up to it

    @property
    def net(self) -> int:
        """For White."""
        return self.white - self.black


@dataclass(frozen=True)
class Explanation:
    """A static evaluation. The groups' `net` values sum to White's score."""

    score: PovScore
    groups: tuple[Contribution, ...]

    def __str__(self) -> str:
        total = Contribution("Total", sum(g.white for g in self.groups), sum(g.black for g in self.groups))
        width = max(len(row.name) for row in (*self.groups, total))
        header = f"{'':{width}}{'White':>9}{'Black':>9}{'Net':>9}"
        *rows, last = (
            f"{row.name:{width}}{in_pawns(row.white):>9}{in_pawns(row.black):>9}{in_pawns(row.net):>9}"
            for row in (*self.groups, total)
        )
        return "\n".join([header, *rows, "-" * len(header), last])


class _Key(NamedTuple):
    group: str
    feature: str


def in_pawns(centipawns: int) -> str:
    return f"{centipawns / 100:+.2f}" if centipawns else "0.00"


def explain(evaluator: Evaluator, board: chess.Board) -> Explanation:
    """The board must have passed `check_position`, and the evaluator must not be searching."""
    evaluate_and_trace(evaluator, to_position(chess.Board()))
    at_start = list(map(min, *_counts(evaluator)))
    value = evaluate_and_trace(evaluator, to_position(board))
    score = to_centipawns(value, board)
    sample = max(abs(value), _LARGE_VALUE)
    worths = _weigh(evaluator, at_start, unit=to_centipawns(sample, board) / sample)

    nets = _round_to_sum([white - black for white, black in worths.values()], score if board.turn else -score)
    groups: defaultdict[str, list[Contribution]] = defaultdict(list)
    for (key, (white, black)), net in zip(worths.items(), nets, strict=True):
        shown = round(white) if black else net  # a side that lacks the feature shows nothing
        groups[key.group].append(Contribution(key.feature, shown, shown - net))
    totals = (
        Contribution(name, sum(f.white for f in features), sum(f.black for f in features), tuple(features))
        for name, features in groups.items()
    )
    return Explanation(PovScore(Cp(score), board.turn), tuple(totals))


def with_board(board: chess.Board, explanation: Explanation) -> str:
    """The text that both `eval` commands print."""
    score = in_pawns(explanation.score.white().score(mate_score=0))
    lines = [diagram(board), "", str(explanation), ""]
    lines.append(f"Static evaluation: {score} for White, with {chess.COLOR_NAMES[board.turn].title()} to move.")
    lines.append("In pawns. Apart from material, each side is measured against the starting position.")
    if board.is_check() or board.is_stalemate():
        state = "checkmate" if board.is_checkmate() else "check" if board.is_check() else "stalemate"
        lines.append(f"This is {state}, which a static evaluation does not see.")
    return "\n".join(lines)


def _counts(evaluator: Evaluator) -> list[list[int]]:
    return [first_items(evaluator.trace.counts[color], FEATURE_COUNT) for color in (WHITE, BLACK)]


@cache
def _indexes() -> dict[_Key, list[int]]:
    indexes = defaultdict(list)
    for feature in FEATURES:
        for index, name in zip(feature.indexes, readable_names(feature), strict=True):
            indexes[_Key(feature.group, name)].append(index)
    return indexes


def _weigh(evaluator: Evaluator, at_start: list[int], unit: float) -> dict[_Key, tuple[float, float]]:
    """What each feature of the traced position is worth to White and to Black, in centipawns.

    A fit fixes only the difference between the sides, so many weights hold a constant that means nothing. Taking the
    starting position's worth from both sides removes it, and leaves the difference alone.
    """
    trace, (white, black) = evaluator.trace, _counts(evaluator)
    factor = unit * trace.scale / (FULL_PHASE * FULL_SCALE)

    def worth(counts: list[int], indexes: list[int]) -> int:
        return sum(counts[i] * taper(evaluator.weights[i], trace.phase) for i in indexes if counts[i])

    worths = {}
    for key, indexes in _indexes().items():
        if any(white[index] or black[index] for index in indexes):
            base = 0 if key.group == _COUNTED_IN_FULL else worth(at_start, indexes)
            worths[key] = (factor * (worth(white, indexes) - base), factor * (worth(black, indexes) - base))
    return worths


def _round_to_sum(parts: list[float], total: int) -> list[int]:
    """Round each part, then move those that rounding wronged most. Parts that are exactly nothing move last."""
    rounded = [round(part) for part in parts]
    while missing := total - sum(rounded):
        step = 1 if missing > 0 else -1
        _, _, index = max((part != 0, step * (part - rounded[index]), index) for index, part in enumerate(parts))
        rounded[index] += step
    return rounded
