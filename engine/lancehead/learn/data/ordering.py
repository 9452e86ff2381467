"""Puts the workers' results back in order, so that a file does not depend on who finished first."""

from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar


class Numbered(Protocol):
    @property
    def number(self) -> int: ...


N = TypeVar("N", bound=Numbered)


def in_order(results: Iterable[N], first: int) -> Iterator[N]:
    early: dict[int, N] = {}
    for result in results:
        early[result.number] = result
        while first in early:
            yield early.pop(first)
            first += 1
