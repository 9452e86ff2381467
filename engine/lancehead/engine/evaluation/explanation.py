"""Says why the evaluation is what it is, by weighing the evaluator's own trace one feature at a time."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from operator import and_
from typing import NamedTuple

import chess
from chess.engine import Cp, PovScore

from lancehead.compiled.board.pieces import BLACK, WHITE
from lancehead.compiled.evaluation.evaluate import Evaluator, evaluate, scale_for, trace_features
from lancehead.compiled.evaluation.features import IMBALANCE, PLACEMENT
from lancehead.compiled.evaluation.pairs import score_pairs
from lancehead.compiled.evaluation.registry import FEATURES
from lancehead.compiled.evaluation.scores import FULL_PHASE, FULL_SCALE, taper
from lancehead.compiled.memory import first_items
from lancehead.engine.evaluation.chances import to_centipawns
from lancehead.engine.evaluation.feature_names import measured_piece, placement_name, readable_names
from lancehead.engine.evaluation.pair_shares import placement_shares
from lancehead.formats import notebook
from lancehead.formats.diagram import diagram
from lancehead.formats.players import side_name
from lancehead.native.bridge import to_position
from lancehead.piece_values import PIECE_VALUES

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
        cells = self._cells()
        width = max(len(name) for name, *_ in cells)
        header, *rows, last = (f"{name:{width}}{white:>9}{black:>9}{net:>9}" for name, white, black, net in cells)
        return "\n".join([header, *rows, "-" * len(header), last])

    def _repr_html_(self) -> str:
        headings, *rows = self._cells()
        return notebook.table(headings, rows, align="right")

    def _cells(self) -> list[tuple[str, ...]]:
        total = Contribution("Total", sum(g.white for g in self.groups), sum(g.black for g in self.groups))
        rows = ((row.name, *map(in_pawns, (row.white, row.black, row.net))) for row in (*self.groups, total))
        return [("", "White", "Black", "Net"), *rows]


class _Key(NamedTuple):
    group: str
    feature: str


_Worths = dict[_Key, list[float]]  # to White and to Black
_MIX, _DRAWISH = _Key(IMBALANCE.name, "Mix of pieces"), _Key(IMBALANCE.name, "Hard to win")


def in_pawns(centipawns: int) -> str:
    return f"{centipawns / 100:+.2f}" if centipawns else "0.00"


def explain(evaluator: Evaluator, board: chess.Board) -> Explanation:
    """The board must have passed `check_position`, and the evaluator must not be searching."""
    value = evaluate(evaluator, to_position(board))
    score, sample = to_centipawns(value, board), max(abs(value), _LARGE_VALUE)
    unit, for_white = to_centipawns(sample, board) / sample, score if board.turn else -score
    material = _count_material(board)
    tapered, positional = _weigh(evaluator, board, unit)
    lead, scale = tapered * unit / FULL_PHASE, 1.0
    if not evaluator.trace.is_mating:
        scale = scale_for(evaluator, to_position(board), tapered if board.turn else -tapered) / FULL_SCALE
    mix = lead - sum(white - black for white, black in (material | positional).values())
    worths = material | _to_the_better_side({_MIX: mix, _DRAWISH: lead * (scale - 1)}) | positional

    nets = _round_to_sum([white - black for white, black in worths.values()], for_white)
    groups: defaultdict[str, list[Contribution]] = defaultdict(list)
    for (key, (white, black)), net in zip(worths.items(), nets, strict=True):
        shown = round(white) if black else net  # a side that lacks the feature shows nothing
        groups[key.group].append(Contribution(key.feature, shown, shown - net))
    totals = (
        Contribution(name, sum(f.white for f in features), sum(f.black for f in features), tuple(features))
        for name, features in groups.items()
    )
    return Explanation(PovScore(Cp(score), board.turn), tuple(totals))


def with_board(board: chess.Board, explanation: Explanation, picture: str | None = None) -> str:
    """The text that both `eval` commands print."""
    score = in_pawns(explanation.score.white().score(mate_score=0))
    lines = [picture or diagram(board), "", str(explanation), ""]
    lines.append(f"Static evaluation: {score} for White, with {side_name(board.turn)} to move.")
    lines.append("In pawns. Below the imbalance, each side is measured against the starting position.")
    if board.is_check() or board.is_stalemate():
        state = "checkmate" if board.is_checkmate() else "check" if board.is_check() else "stalemate"
        lines.append(f"This is {state}, which a static evaluation does not see.")
    return "\n".join(lines)


def _count_material(board: chess.Board) -> _Worths:
    worths: _Worths = {}
    for kind in range(chess.PAWN, chess.KING):
        value = 100 * PIECE_VALUES[kind]
        if any(counts := [len(board.pieces(kind, color)) for color in chess.COLORS]):
            worths[_Key("Material", f"{chess.piece_name(kind).title()}s")] = [value * count for count in counts]
    return worths


def _to_the_better_side(nets: dict[_Key, float]) -> _Worths:
    return {key: [max(net, 0), max(-net, 0)] for key, net in nets.items() if round(net)}


def _weigh(evaluator: Evaluator, board: chess.Board, unit: float) -> tuple[int, _Worths]:
    """White's tapered lead before it is scaled, and what each positional feature is worth in centipawns.

    A fit fixes only the difference between the sides, so many weights hold a constant that means nothing. Taking the
    starting position's worth from both sides removes it. The constant that comes with each piece is left to the mix.
    """
    start, position = chess.Board(), to_position(board)
    at_start = and_(*_trace(evaluator, start))  # what both sides have there, which leaves out the move
    counts, phase, factor = _trace(evaluator, board), evaluator.trace.phase, unit / FULL_PHASE

    def by_key(counted: Counter[int]) -> Counter[_Key]:
        totals = Counter[_Key]()
        for index, count in counted.items():
            totals[_keys()[index]] += count * taper(evaluator.weights[index], phase)
        return totals

    base, white, black = map(by_key, (at_start, *counts))
    lead, worths = white.total() - black.total(), defaultdict[_Key, list[float]](lambda: [0, 0])
    for key in white.keys() | black.keys():
        kind = measured_piece(key.feature)
        for side, (color, totals) in enumerate(zip(chess.COLORS, (white, black), strict=True)):
            times = len(board.pieces(kind, color)) / len(start.pieces(kind, color)) if kind else 1
            worths[key][side] = factor * (totals[key] - times * base[key])
    if evaluator.pairs.is_used and not evaluator.trace.is_mating:
        lead += taper(score_pairs(evaluator.pairs, position), phase)
        shares = placement_shares(evaluator.pairs, position, phase)
        for square, piece in board.piece_map().items():
            side, sign = (WHITE, 1) if piece.color else (BLACK, -1)
            worths[_Key(PLACEMENT.name, placement_name(piece.piece_type))][side] += factor * sign * shares[square]
    return lead, {key: worths[key] for key in _order() if key in worths and key.group != IMBALANCE.name}


def _trace(evaluator: Evaluator, board: chess.Board) -> list[Counter[int]]:
    """How often each feature occurs, for White and for Black."""
    trace_features(evaluator, to_position(board))
    trace, counts = evaluator.trace, [Counter[int](), Counter[int]()]
    for color in (WHITE, BLACK):
        for term in first_items(trace.terms[color], trace.lengths[color]):
            counts[color][term.feature] += term.count
    return counts


@cache
def _keys() -> list[_Key]:
    return [_Key(feature.group, name) for feature in FEATURES for name in readable_names(feature)]


@cache
def _order() -> list[_Key]:
    groups = [feature.group for feature in FEATURES]
    return sorted(dict.fromkeys(_keys()), key=lambda key: groups.index(key.group))


def _round_to_sum(parts: list[float], total: int) -> list[int]:
    """Round each part, then move those that rounding wronged most. Parts that are exactly nothing move last."""
    rounded = [round(part) for part in parts]
    while missing := total - sum(rounded):
        step = 1 if missing > 0 else -1
        _, _, index = max((part != 0, step * (part - rounded[index]), index) for index, part in enumerate(parts))
        rounded[index] += step
    return rounded
