"""Gives each declared feature its place in one flat vector, and each weight its name."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lancehead.compiled.memory import Grid


@dataclass(frozen=True)
class Axis:
    """One way in which a feature varies, such as by rank. The code indexes it from `start`."""

    labels: Sequence[str]
    start: int = 0
    gradual: bool = True  # neighbours along it should weigh alike, unless the data says otherwise


def numbered(prefix: str, first: int, last: int) -> Axis:
    return Axis([f"{prefix}{number}" for number in range(first, last + 1)], first)


def either(no: str, yes: str) -> Axis:
    return Axis((no, yes))


@dataclass(frozen=True)
class Feature:
    name: str
    group: str
    offset: int
    axes: tuple[Axis, ...]

    @property
    def indexes(self) -> range:
        return range(self.offset, self.offset + math.prod(len(axis.labels) for axis in self.axes))

    def rows(self) -> Iterator[tuple[str, range]]:
        """The name and indexes of each run of weights along the last axis."""
        width = len(self.axes[-1].labels) if self.axes else 1
        for row, labels in enumerate(itertools.product(*(axis.labels for axis in self.axes[:-1]))):
            yield ".".join((self.name, *labels)), self.indexes[row * width : (row + 1) * width]


FEATURES: list[Feature] = []


def feature_count() -> int:
    return FEATURES[-1].indexes.stop if FEATURES else 0


@dataclass(frozen=True)
class Group:
    """Features that an explanation adds up under one heading."""

    name: str

    def single(self, name: str) -> int:
        """Declare a feature with one weight, and return its index."""
        return self.table(name).offset

    def table(self, name: str, *axes: Axis) -> Grid:
        """Declare a feature with a weight for each cell, and return the cells' indexes."""
        FEATURES.append(feature := Feature(name, self.name, feature_count(), axes))
        return Grid(feature.offset, *(range(axis.start, axis.start + len(axis.labels)) for axis in axes))
