"""A tree typed as nested lists, as in a textbook's exercises. A state is the path from the root."""

import ast
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

from lancehead.errors import InputError

MAX_CHARACTERS = 10_000
MAX_NESTING = 20
MAX_PAYOFF = 10**9
_EXAMPLES = "[[3,12],[2,4]], or for three players [(1,2,6),(4,2,3)]"
Path = tuple[int, ...]


class NestedLists:
    """A list is a choice, and the players take turns. A leaf is a number for MAX, or a payoff for each player."""

    title = "A typed tree"

    def __init__(self, text: str, players: int | None = None, min_first: bool = False) -> None:
        self._text = " ".join(text.replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-").split())
        self._nodes = dict(_walk(_literal(self._text), players))
        leaves = [node for node in self._nodes.values() if isinstance(node, tuple)]
        lengths = {len(leaf) for leaf in leaves} | ({players} if players == 3 else set())
        if len(lengths) > 1 or (players == 2 and lengths == {3}):
            raise InputError("bad tree: every leaf must be one number, or else have one payoff for each player")
        self._has_numbers = lengths == {1}
        self.has_opposite_interests = self._has_numbers or all(leaf == (-leaf[1], leaf[1]) for leaf in leaves)
        if min_first and not self.has_opposite_interests:
            raise InputError("--min-first is for two players with opposite interests")
        self._first = int(min_first)
        if self.has_opposite_interests:
            self.sides: Sequence[str] = ("MAX", "MIN")
            self.scale = "Values are for MAX. A node's name is its path: 2.1 is the first child of the second."
        else:
            self.sides = "ABC"[: len(leaves[0])]
            self.scale = f"A value holds the payoffs of {', '.join(self.sides)}. Each player maximises its own."

    def initial_state(self) -> Path:
        return ()

    def player(self, state: Path) -> int:
        return (self._first + len(state)) % len(self.sides)

    def actions(self, state: Path) -> range:
        return range(len(self._nodes[state]))

    def result(self, state: Path, action: int) -> Path:
        return (*state, action)

    def is_terminal(self, state: Path) -> bool:
        return isinstance(self._nodes[state], tuple)

    def utility(self, state: Path) -> Sequence[float]:
        leaf = self._nodes[state]
        return (leaf[0], -leaf[0]) if self._has_numbers else leaf

    def estimate(self, state: Path) -> Sequence[float]:
        raise InputError("a typed tree has values only at its leaves, so it is searched whole: leave out --depth")

    def action_text(self, state: Path, action: int) -> str:
        return _name((*state, action))

    def value_text(self, value: float) -> str:
        return f"{value:.12g}"

    def picture(self) -> str:
        return self._text


def _literal(text: str) -> object:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"the tree is too large to draw: it has more than {MAX_CHARACTERS:,} characters")
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(text)
    except SyntaxError as error:
        raise InputError(f"bad tree: {error.msg}; write it as in {_EXAMPLES}") from None
    except (ValueError, TypeError, RecursionError, MemoryError):
        raise InputError(f"bad tree: it may hold only lists and numbers, as in {_EXAMPLES}") from None


def _walk(node: object, players: int | None, path: Path = ()) -> Iterator[tuple[Path, Sequence[Any]]]:
    """Every node by its path: a list for a choice, and a tuple for a leaf."""
    if len(path) > MAX_NESTING:
        raise InputError(f"the tree is too large to draw: it is more than {MAX_NESTING} levels deep")
    if isinstance(node, list) and players == len(node) == 3 and all(map(_is_payoff, node)):
        node = tuple(node)
    if isinstance(node, list) and node:
        yield path, node
        for index, child in enumerate(node):
            yield from _walk(child, players, (*path, index))
    elif _is_payoff(node):
        yield path, (node,)
    elif isinstance(node, tuple) and len(node) in (2, 3) and all(map(_is_payoff, node)):
        yield path, node
    else:
        where = f"node {_name(path)}" if path else "the root"
        raise InputError(
            f"bad tree: {where} must be a list of moves, a number from {-MAX_PAYOFF:,} to {MAX_PAYOFF:,}, "
            f"or two or three such numbers in parentheses, as in {_EXAMPLES}"
        )


def _is_payoff(node: object) -> bool:
    return isinstance(node, int | float) and not isinstance(node, bool) and abs(node) <= MAX_PAYOFF


def _name(path: Path) -> str:
    return ".".join(str(index + 1) for index in path)
