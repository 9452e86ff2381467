"""The loop that trains any model: shuffled batches, a falling rate, progress and checkpoints."""

import json
import math
import time
import zipfile
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np

from lancehead.errors import InputError
from lancehead.files.atomic import replacing
from lancehead.files.progress import progress_bar
from lancehead.files.resuming import check_settings
from lancehead.learn.data.corpus import Corpus
from lancehead.learn.data.layouts import Records
from lancehead.learn.kernels import Floats
from lancehead.learn.loss import expected_result, mean_over_games, targets

CHECKPOINT_VERSION = 2  # a network's has attacks and leads, which version 1 lacks
CHECKPOINT_SECONDS = 60
_MIN_STEPS_PER_EPOCH = 30
_WARM_UP_SHARE, _WARM_UP_STEPS = 0.1, (20, 300)  # of the run, within these limits
_WATCHED_POSITIONS = 50_000


class Model(Protocol):
    batch_size: int
    family: int  # how many consecutive records to shuffle as one

    def states(self) -> list[Floats]:
        """All that a checkpoint needs."""

    def restore(self, states: list[Floats]) -> None: ...

    def predict(self, records: Records) -> Floats:
        """Scores for the side to move, of at most `batch_size` records. NaN where the model has no say."""

    def learn(self, records: Records, wanted: Floats, step: int, pace: float) -> float:
        """Take one step, at `pace` times the full rate. Returns the batch's summed loss."""


@dataclass(frozen=True)
class Plan:
    epochs: int
    result_share: float
    seed: int


class Point(NamedTuple):
    """The losses after one bufferful."""

    positions: float
    steps: float
    training: float
    held_out: float


class Checkpoint:
    """A NumPy archive of the optimisers and the losses so far."""

    def __init__(self, path: Path, settings: Mapping[str, object]) -> None:
        self.path, self._settings = path, json.loads(json.dumps({"version": CHECKPOINT_VERSION, **settings}))

    def save(self, model: Model, history: list[Point]) -> None:
        with replacing(self.path) as file:
            np.savez(file, *model.states(), settings=json.dumps(self._settings), history=history)

    def restore(self, model: Model) -> list[Point]:
        if not self.path.exists():
            return []
        try:
            with np.load(self.path) as saved:
                self._check(json.loads(str(saved["settings"])))
                model.restore([saved[name] for name in saved if name.startswith("arr_")])
                history = [Point(*row) for row in saved["history"].tolist()]
        except InputError:
            raise
        except (ValueError, KeyError, EOFError, TypeError, AttributeError, zipfile.BadZipFile):
            raise InputError(f"cannot resume from {self.path}: it is damaged") from None
        return history

    def _check(self, found: dict[str, object]) -> None:
        """Version 1 holds a digest of only a part of the data, and of a part of the network to start from."""
        if found["version"] == 1:
            unrecorded = ["content of the data", *self._settings.keys() & {"start"}]
            check_settings(self.path, self._settings, {**found, "version": CHECKPOINT_VERSION}, unrecorded)
        else:
            check_settings(self.path, self._settings, found)


def train(model: Model, data: Corpus, held_out: Records, plan: Plan, checkpoint: Checkpoint) -> list[Point]:
    """Carries on from the checkpoint if there is one, and ends with the same weights as an unbroken run."""
    history, saved_at = checkpoint.restore(model), time.monotonic()
    passes = math.ceil(_MIN_STEPS_PER_EPOCH / math.ceil(len(data) / model.batch_size))  # more than one for little data
    total, watched = plan.epochs * passes * len(data), held_out[:: math.ceil(len(held_out) / _WATCHED_POSITIONS)].copy()
    warm_up = float(np.clip(_WARM_UP_SHARE * total / model.batch_size, *_WARM_UP_STEPS))
    seen, step = (int(history[-1].positions), int(history[-1].steps)) if history else (0, 0)
    with progress_bar(total, "position", seen, "Training") as bar:
        for records in _buffers(data, range(len(history), plan.epochs * data.buffer_count()), plan.seed, model.family):
            loss = 0.0
            for batch in passes * _batches(records, model):
                step += 1
                pace = min(step / warm_up, max(1 - seen / total, 0))
                loss += model.learn(batch, targets(batch, plan.result_share), step, pace)
                seen += len(batch)
                bar.update(len(batch))
            watched_loss = mean_over_games(losses(model, watched, plan.result_share), watched["game"]).mean
            history.append(Point(seen, step, loss / (passes * len(records)), watched_loss))
            bar.set_postfix_str(f"held-out loss {watched_loss:.6f}", refresh=False)
            if time.monotonic() - saved_at >= CHECKPOINT_SECONDS:
                checkpoint.save(model, history)
                saved_at = time.monotonic()
    return history


def _buffers(data: Corpus, numbers: range, seed: int, family: int) -> Iterator[Records]:
    """Each is read while the one before it is learned."""
    with ThreadPoolExecutor(1) as reader:
        readings = (reader.submit(data.buffer, number, seed, family) for number in numbers)
        reading = next(readings, None)
        while reading:
            records, reading = reading.result(), next(readings, None)
            yield records


def losses(model: Model, records: Records, result_share: float) -> Floats:
    scores = np.concatenate([model.predict(batch) for batch in _batches(records, model)])
    return (expected_result(scores) - targets(records, result_share)) ** 2


def _batches(records: Records, model: Model) -> list[Records]:
    """Of about equal size, and of whole families."""
    size = model.family * math.ceil(len(records) / math.ceil(len(records) / model.batch_size) / model.family)
    return [records[start : start + size] for start in range(0, len(records), size)]
