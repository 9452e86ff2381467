"""Keeps the abbreviated flags that a release accepted, and that newer flags would make ambiguous."""

from collections.abc import Sequence

# By command: each such flag, with the shortest abbreviation that it had to itself.
_KEPT = {
    ("match",): {"--depth": "--de", "--nodes": "--no", "--sprt": "--sp", "--pgn": "--p"},
    ("solve",): {"--engine": "--e"},
    ("analyse",): {"--chess960": "--c"},
    ("learn", "fit"): {"--epochs": "--e", "--result-share": "--res"},
}


def spelt_out(words: Sequence[str]) -> list[str]:
    """The command line, with those flags in full."""
    kept = _KEPT.get(tuple(words[:2])) or _KEPT.get(tuple(words[:1]), {})
    end_of_flags = words.index("--") if "--" in words else len(words)
    return [*(_in_full(word, kept) for word in words[:end_of_flags]), *words[end_of_flags:]]


def _in_full(word: str, kept: dict[str, str]) -> str:
    name = word.partition("=")[0]
    for flag, shortest in kept.items():
        if flag.startswith(name) and name.startswith(shortest):
            return flag + word.removeprefix(name)
    return word
