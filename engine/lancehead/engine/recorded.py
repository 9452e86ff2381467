"""An engine's options as a run records them, to resume by: a file counts by its content, not by its path."""

import hashlib
import os
import re
from collections.abc import Iterable
from pathlib import Path

from lancehead.engine.configuration import Configuration
from lancehead.files.resuming import file_fingerprint
from lancehead.options import OPTIONS, is_same_name

_NAMES_A_FILE = re.compile("eval|nnue|net|weight|book")  # one that the engine plays by
_NAMES_AN_OUTPUT = re.compile("log ?file|hash ?file")  # these decide nothing, and a record may be shared
_EVALUATION_FILES = ("eval_file", "network_file")
_CHOOSE_THE_EVALUATION = (*_EVALUATION_FILES, "use_network", "limit_strength")


def recorded_settings(options: Iterable[tuple[str, str]]) -> dict[str, object]:
    """The `options`, `files` and `evaluation` of this engine. Raises `InputError` for weights that cannot be read."""
    given = list(options)
    rest = [(name, value) for name, value in given if not _is_among(name, _EVALUATION_FILES)]
    return recorded_options(rest) | {"evaluation": _evaluation(given)}


def recorded_options(options: Iterable[tuple[str, str]]) -> dict[str, object]:
    """Of any engine: as `files` the fingerprints of its weights, networks, books and tables; as `options` the rest."""
    given = sorted({name.lower(): value for name, value in options}.items())
    values = {name: value for name, value in given if not _NAMES_AN_OUTPUT.search(name)}
    paths = {name: Path(value.strip('"')) for name, value in values.items() if _NAMES_A_FILE.search(name)}
    files = {name: file_fingerprint(path) for name, path in paths.items() if path.is_file()}
    files |= {name: tables_fingerprint(value) for name, value in values.items() if _is_among(name, ["syzygy_path"])}
    return {"options": {name: value for name, value in values.items() if name not in files}, "files": files}


def tables_fingerprint(folders: str) -> str:
    """Of the names of the Syzygy tables in them, which tell their content. A missing folder counts by its name."""
    names: set[str] = set()
    for part in filter(None, (part.strip().strip('"') for part in folders.split(os.pathsep))):
        folder = Path(part).expanduser()
        names |= {table.name for table in folder.glob("*.rtb[wz]")} if folder.is_dir() else {part}
    return hashlib.sha256(ascii(sorted(names)).encode()).hexdigest()[:16]


def _evaluation(options: list[tuple[str, str]]) -> str:
    configuration = Configuration(on_message=lambda _: None)
    for name, value in options:
        if _is_among(name, _CHOOSE_THE_EVALUATION):
            configuration.set(name, value)
    return configuration.workspace.evaluation_fingerprint


def _is_among(name: str, settings: Iterable[str]) -> bool:
    return any(is_same_name(name, OPTIONS[setting].name) for setting in settings)
