"""The linear evaluation as a model to train: logistic regression on the named features and the pairs together."""

import numpy as np
from numpy.typing import NDArray

from lancehead.compiled.evaluation.endgames import CLEAR_LEAD
from lancehead.compiled.evaluation.evaluate import Evaluator
from lancehead.compiled.evaluation.scores import FULL_PHASE, FULL_SCALE
from lancehead.compiled.evaluation.trace import MAX_TERMS, Term
from lancehead.compiled.learning.examples import LinearExample, make_linear_examples
from lancehead.engine.evaluation.weights import Weights
from lancehead.learn.data.layouts import Records
from lancehead.learn.kernels import Floats, kernel
from lancehead.learn.loss import check_all_turned, error_slope, expected_result, lopsided_slope
from lancehead.learn.named_terms import NamedTerms
from lancehead.learn.pair_terms import GRADIENTS, WEIGHTS, PairTerms

_SMALL_BATCH, _LARGE_BATCH = 8192, 65_536  # a step over all the pairs takes as long as thousands of positions
_CHUNK = 256  # traces at a time, so that they stay in the cache


class LinearModel:
    family = 1

    def __init__(self, start: Weights, firmness: float = 0, fits_pairs: bool = False) -> None:
        """`firmness` weighs the pull towards `start` against the mean loss."""
        self.batch_size = _LARGE_BATCH if fits_pairs else _SMALL_BATCH
        self._start, self._fits_pairs, self._named = start, fits_pairs, NamedTerms(start, firmness)
        self._pairs = PairTerms(start.pairs, firmness) if fits_pairs or start.pairs else None
        self._optimisers = [self._named.optimiser, *([self._pairs.optimiser] if self._pairs and fits_pairs else ())]
        self._evaluator = Evaluator()
        self._evaluator.pairs.is_used = self._pairs is not None  # it only traces, so it needs no weights
        self._examples = np.zeros(_CHUNK, np.dtype(LinearExample))
        self._terms = np.zeros(_CHUNK * 2 * MAX_TERMS, np.dtype(Term))

    def weights(self) -> Weights:
        pairs = self._pairs.rounded() if self._pairs and self._fits_pairs else self._start.pairs
        return Weights(self._named.rounded(), pairs)

    def states(self) -> list[Floats]:
        return [optimiser.state for optimiser in self._optimisers]

    def restore(self, states: list[Floats]) -> None:
        for optimiser, state in zip(self._optimisers, states, strict=True):
            optimiser.state[:] = state
        if self._pairs:
            self._pairs.refresh()

    def predict(self, records: Records) -> Floats:
        return self._run(records, np.zeros(len(records), np.float32), 0)

    def learn(self, records: Records, wanted: Floats, step: int, pace: float) -> float:
        scores = self._run(records, wanted, 1 / len(records))
        self._named.step(step, pace)
        if self._pairs and self._fits_pairs:
            self._pairs.step(step, pace)
        return float(np.nansum((expected_result(scores) - wanted) ** 2))

    def _run(self, records: Records, wanted: Floats, share: float) -> Floats:
        scores, named = np.empty(len(records), np.float32), self._named
        cells = self._pairs.cells if self._pairs else np.zeros((0, 0, 0, 4), np.float32)
        for start in range(0, len(records), _CHUNK):
            chunk, part = records[start : start + _CHUNK], slice(start, start + _CHUNK)
            addresses = (chunk.ctypes.data, len(chunk), self._examples.ctypes.data, self._terms.ctypes.data)
            check_all_turned(chunk, make_linear_examples(self._evaluator, *addresses))  # type: ignore[arg-type]
            arrays = (self._examples, self._terms, named.optimiser.weights, named.gradient, cells)
            _forward_and_backward(*arrays, wanted[part], share, self._fits_pairs, scores[part])
        return scores


@kernel
def _forward_and_backward(
    examples: NDArray[np.void],
    terms: NDArray[np.void],
    weights: Floats,
    gradients: Floats,
    cells: Floats,
    wanted: Floats,
    share: float,
    fits_pairs: bool,
    scores: Floats,
) -> None:
    """Score each example, and add `share` of its error's gradient to that of each weight in it."""
    for index in range(len(scores)):
        example = examples[index]
        own_terms, pieces = (
            terms[example["first_term"] : example["last_term"]],
            example["pieces"][: example["pieces_count"]],
        )
        middlegame = endgame = np.float32(0)
        for term in own_terms:
            middlegame += weights[np.uint32(term["feature"]), 0] * np.float32(term["count"])
            endgame += weights[np.uint32(term["feature"]), 1] * np.float32(term["count"])
        for first in range(len(pieces) if len(cells) else 0):
            row = cells[example["table"], pieces[first]]
            for second in pieces[first:]:
                middlegame += row[second, WEIGHTS]
                endgame += row[second, WEIGHTS + 1]

        early = np.float32(example["phase"] / FULL_PHASE)
        score = middlegame * early + endgame * (1 - early)
        scale = example["scales"][int(score < 0)] / FULL_SCALE
        believed, growth = _believe(float(score), example["slight_lead_scale"] / FULL_SCALE)
        believed *= scale
        scores[index] = believed if scale else np.nan
        if not (share and scale):
            continue

        slope = (
            share * (error_slope(believed, wanted[index]) + lopsided_slope(believed, wanted[index])) * scale * growth
        )
        middlegame, endgame = np.float32(slope * early), np.float32(slope * (1 - early))
        for term in own_terms:
            gradients[np.uint32(term["feature"]), 0] += middlegame * np.float32(term["count"])
            gradients[np.uint32(term["feature"]), 1] += endgame * np.float32(term["count"])
        for first in range(len(pieces) if fits_pairs else 0):
            row = cells[example["table"], pieces[first]]
            for second in pieces[first:]:
                row[second, GRADIENTS] += middlegame
                row[second, GRADIENTS + 1] += endgame


@kernel
def _believe(lead: float, least: float) -> tuple[float, float]:
    """The lead times `endgames.lead_scale`, and the slope of that."""
    if abs(lead) >= CLEAR_LEAD:
        return lead, 1.0
    rise = (1 - least) * abs(lead) / CLEAR_LEAD
    return lead * (least + rise), least + 2 * rise
