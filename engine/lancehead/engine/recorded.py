"""An engine's options as a run records them, to resume by: a file counts by its content, not by its path."""

import re
from collections.abc import Iterable
from pathlib import Path

from lancehead.engine.configuration import Configuration
from lancehead.files.resuming import file_fingerprint
from lancehead.options import OPTIONS, is_same_name

# Only files that an engine plays by. Its log, say, changes as it runs.
_NAMES_A_FILE = re.compile("eval|nnue|net|weight|book")
_EVALUATION_FILES = ("eval_file", "network_file")
_CHOOSE_THE_EVALUATION = (*_EVALUATION_FILES, "use_network", "limit_strength")


def recorded_settings(options: Iterable[tuple[str, str]]) -> dict[str, object]:
    """The `options`, `files` and `evaluation` of this engine. Raises `InputError` for weights that cannot be read."""
    given = list(options)
    rest = [(name, value) for name, value in given if not _is_among(name, _EVALUATION_FILES)]
    return recorded_options(rest) | {"evaluation": _evaluation(given)}


def recorded_options(options: Iterable[tuple[str, str]]) -> dict[str, object]:
    """Of any engine: as `files` the fingerprints of its weights, networks and books, and as `options` the rest."""
    values = dict(sorted({name.lower(): value for name, value in options}.items()))
    paths = {name: Path(value.strip('"')) for name, value in values.items() if _NAMES_A_FILE.search(name)}
    files = {name: file_fingerprint(path) for name, path in paths.items() if path.is_file()}
    return {"options": {name: value for name, value in values.items() if name not in files}, "files": files}


def _evaluation(options: list[tuple[str, str]]) -> str:
    configuration = Configuration(on_message=lambda _: None)
    for name, value in options:
        if _is_among(name, _CHOOSE_THE_EVALUATION):
            configuration.set(name, value)
    return configuration.workspace.evaluation_fingerprint


def _is_among(name: str, settings: Iterable[str]) -> bool:
    return any(is_same_name(name, OPTIONS[setting].name) for setting in settings)
