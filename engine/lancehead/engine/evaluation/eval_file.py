"""Reads a file that may hold either evaluation. Its content tells which: OpenBench names files by their hashes."""

from pathlib import Path

from lancehead.engine.evaluation.network_file import MAGIC, NetworkWeights, read_network
from lancehead.engine.evaluation.weights import Weights, read_weights
from lancehead.files.inputs import open_input

_WIDE_TEXT = (b"\xff\xfe", b"\xfe\xff", b"l\0", b"#\0", b"\0")  # how a weights file begins in UTF-16


def read_eval_file(path: Path) -> Weights | NetworkWeights:
    path = path.absolute()  # a GUI's "-" must not mean standard input, which carries its commands
    return read_network(path) if _is_meant_as_network(path) else read_weights(path)


def _is_meant_as_network(path: Path) -> bool:
    """Also true of another engine's, so that its refusal names the cause."""
    if not path.is_file():  # a pipe can be read only once
        return False
    with open_input(path) as stream:
        head = stream.read(256)
    return head.startswith(MAGIC) or (b"\0" in head and not head.startswith(_WIDE_TEXT))
