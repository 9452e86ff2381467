"""An engine's options as a run records them, to resume by: a file counts by its content, not by its path."""

import re
from collections.abc import Iterable
from pathlib import Path

from lancehead.engine.evaluation.fingerprint import fingerprint_of
from lancehead.engine.evaluation.network_file import BUILT_IN, read_network
from lancehead.engine.evaluation.weights import built_in_weights, read_weights
from lancehead.files.resuming import file_fingerprint
from lancehead.options import OPTIONS, is_same_name

# Only files that an engine plays by. Its log, say, changes as it runs.
_NAMES_A_FILE = re.compile("eval|nnue|net|weight|book")
_EVALUATION_FILES = (OPTIONS["eval_file"].name, OPTIONS["network_file"].name)


def recorded_settings(options: Iterable[tuple[str, str]]) -> dict[str, object]:
    """The `options`, `files` and `evaluation` of this engine. Raises `InputError` for weights that cannot be read."""
    given = list(options)
    rest = [(name, value) for name, value in given if not any(is_same_name(name, it) for it in _EVALUATION_FILES)]
    return recorded_options(rest) | {"evaluation": _evaluation(given)}


def recorded_options(options: Iterable[tuple[str, str]]) -> dict[str, object]:
    """Of any engine: as `files` the fingerprints of its weights, networks and books, and as `options` the rest."""
    values = {name.lower(): value for name, value in options}
    paths = {name: Path(value.strip('"')) for name, value in values.items() if _NAMES_A_FILE.search(name)}
    files = {name: file_fingerprint(path) for name, path in paths.items() if path.is_file()}
    return {"options": {name: value for name, value in values.items() if name not in files}, "files": files}


def _evaluation(options: list[tuple[str, str]]) -> str:
    def value_of(setting: str) -> bool | int | str:
        option = OPTIONS[setting]
        texts = [text for name, text in options if is_same_name(name, option.name)]
        return option.parse(texts[-1]) if texts else option.default

    weights = read_weights(Path(str(name))) if (name := value_of("eval_file")) else built_in_weights()
    if not value_of("use_network") or value_of("limit_strength"):
        return fingerprint_of(weights, None)
    return fingerprint_of(weights, read_network(Path(str(value_of("network_file") or BUILT_IN))))
