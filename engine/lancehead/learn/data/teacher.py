"""Reads the file that Stockfish 15.1 writes with `export_net`."""

import hashlib
import io
from pathlib import Path
from typing import Any

import numpy as np

from lancehead.compiled.learning.teacher import STAGES, Teacher
from lancehead.compiled.memory import first_items
from lancehead.errors import InputError
from lancehead.native.allocation import allocate

_SIZE = 47_001_499
_DIGEST = "ad9b42354671"  # Stockfish names a network by the start of its SHA-256
_HOW = "Stockfish 15.1 writes it with: echo export_net teacher.nnue | stockfish"


def read_teacher(path: Path) -> Teacher:
    with path.open("rb") as file:
        content = file.read(_SIZE + 1)
    if len(content) != _SIZE or not hashlib.sha256(content).hexdigest().startswith(_DIGEST):
        raise InputError(f"{path} is damaged, or is not the network nn-{_DIGEST}.nnue. {_HOW}")
    stream = io.BytesIO(content)

    def fill(array: Any, stored_as: str, count: int | None = None) -> None:
        items = np.ctypeslib.as_array(array).reshape(-1)[:count]
        items[:] = np.frombuffer(stream.read(items.size * np.dtype(stored_as).itemsize), stored_as)

    teacher: Teacher = allocate(Teacher)
    stream.seek(8)  # a version and a hash of the architecture, which each part also begins with
    stream.seek(int.from_bytes(stream.read(4), "little") + 4, io.SEEK_CUR)  # a description
    fill(teacher.biases, "<i2")
    fill(teacher.weights, "<i2")
    fill(teacher.material, "<i4")
    for layers in first_items(teacher.layers, STAGES):
        stream.seek(4, io.SEEK_CUR)
        fill(layers.first_biases, "<i4")
        fill(layers.first_weights, "i1")
        fill(layers.second_biases, "<i4")
        fill(layers.second_weights, "i1")
        fill(layers.last_bias, "<i4", count=1)
        fill(layers.last_weights, "i1")
    return teacher
