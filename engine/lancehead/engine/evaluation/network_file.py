"""The network's file: a header, the weights as the engine reads them, and the SHA-256 of both."""

import ctypes
import hashlib
import struct
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from lancehead.compiled.board.views import PIECES_ON_SQUARES
from lancehead.compiled.network.inputs import ATTACK_INPUTS
from lancehead.compiled.network.layers import LEADS, MAX_KING_BUCKETS, STAGES, WIDTHS, Network
from lancehead.compiled.vectors import TILE
from lancehead.errors import InputError
from lancehead.files.atomic import write_atomically
from lancehead.files.inputs import open_input
from lancehead.native.allocation import allocate_array

BUILT_IN = Path(__file__).parents[2] / "data" / "network.bin"
MAGIC, VERSION = b"lancehead-network\n", 2
_HEADER = struct.Struct(f"<{len(MAGIC)}sHI64s{STAGES}i")


@dataclass(frozen=True)
class NetworkWeights:
    width: int
    king_buckets: bytes  # one for each square
    output_biases: tuple[int, ...]
    piece_rows: bytes
    output_weights: bytes
    attack_rows: bytes  # none in version 1
    fingerprint: str = field(default="", compare=False)  # of the whole file that it was read from

    @cached_property
    def compiled(self) -> Network:
        network = Network()
        network.width, network.sees_attacks = self.width + -self.width % TILE, bool(self.attack_rows)
        network.piece_rows = self._in_memory(self.piece_rows, ctypes.c_int16)
        network.output_weights = self._in_memory(self.output_weights, ctypes.c_int8)
        network.attack_rows = self._in_memory(self.attack_rows, ctypes.c_int8)
        for square, bucket in enumerate(self.king_buckets):
            network.king_buckets[square] = bucket
        for stage, bias in enumerate(self.output_biases):
            network.output_biases[stage] = bias
        return network

    def _in_memory(self, rows: bytes, item: Any) -> Any:
        """Each row is filled up to whole tiles with zeros, which change no score."""
        size, filling = self.width * ctypes.sizeof(item), bytes(-self.width % TILE * ctypes.sizeof(item))
        if filling:
            rows = b"".join(rows[start : start + size] + filling for start in range(0, len(rows), size))
        memory = allocate_array(item, len(rows) // ctypes.sizeof(item))
        ctypes.memmove(memory, rows, len(rows))
        return memory


def write_network(path: Path, weights: NetworkWeights) -> None:
    header = _HEADER.pack(MAGIC, VERSION, weights.width, weights.king_buckets, *weights.output_biases)
    content = header + weights.piece_rows + weights.output_weights + weights.attack_rows
    write_atomically(path, content + hashlib.sha256(content).digest())


def network_path(name: str) -> Path:
    """As a command names it."""
    return BUILT_IN if name == "built-in" else Path(name).absolute()


def read_network(path: Path) -> NetworkWeights:
    if path.exists() and not path.is_file():  # opening a pipe would wait for ever
        raise InputError(f"{path}: this is not an ordinary file")
    with open_input(path.absolute()) as stream:
        header = stream.read(_HEADER.size)
        magic, version, width, king_buckets, *biases = _HEADER.unpack(header.ljust(_HEADER.size, b"\0"))
        if magic != MAGIC:
            raise InputError(f"{path}: this is not a Lancehead network; those of other engines cannot be used")
        if version not in (1, VERSION):
            raise InputError(f"{path}: this release reads networks of versions 1 and {VERSION}, not {version}")
        if width not in WIDTHS or max(king_buckets) >= MAX_KING_BUCKETS:
            raise InputError(f"{path}: this network is damaged: its shape is impossible")
        piece_rows = stream.read(2 * width * (max(king_buckets) + 1) * PIECES_ON_SQUARES)
        output_weights = stream.read(STAGES * 2 * width * (LEADS if version > 1 else 2))
        attack_rows = stream.read(width * ATTACK_INPUTS * (version > 1))
        checksum = hashlib.sha256(b"".join((header, piece_rows, output_weights, attack_rows))).digest()
        if stream.read(len(checksum) + 1) != checksum:
            raise InputError(f"{path}: this network is damaged or cut short: its checksum is wrong")
    if version == 1:
        output_weights = _for_every_lead(output_weights)
    layers = (piece_rows, output_weights, attack_rows)
    return NetworkWeights(width, king_buckets, tuple(biases), *layers, fingerprint=checksum.hex()[:16])


def _for_every_lead(shorts: bytes) -> bytes:
    """Version 1 has a stage's weights once, in two bytes of which they need only the low one."""
    size = len(shorts) // STAGES
    return b"".join(shorts[start : start + size : 2] * LEADS for start in range(0, len(shorts), size))
