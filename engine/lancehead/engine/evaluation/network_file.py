"""The network's file: a header, the weights as the engine reads them, and the SHA-256 of both."""

import ctypes
import hashlib
import struct
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from lancehead.compiled.board.views import PIECES_ON_SQUARES
from lancehead.compiled.network.layers import MAX_KING_BUCKETS, MAX_WIDTH, OUTPUTS, Network
from lancehead.compiled.vectors import LANES
from lancehead.errors import InputError
from lancehead.files.atomic import write_atomically
from lancehead.files.inputs import open_input
from lancehead.native.allocation import allocate_array

BUILT_IN = Path(__file__).parents[2] / "data" / "network.bin"
MAGIC, VERSION = b"lancehead-network\n", 1
_HEADER = struct.Struct(f"<{len(MAGIC)}sHI64s{OUTPUTS}i")
_CHECKSUM_SIZE = hashlib.sha256().digest_size


@dataclass(frozen=True)
class NetworkWeights:
    width: int
    king_buckets: bytes  # one for each square
    output_biases: tuple[int, ...]
    layers: bytes  # the rows and then the output weights, in 16 bits
    fingerprint: str = field(default="", compare=False)  # of the whole file that it was read from

    @cached_property
    def compiled(self) -> Network:
        network, memory = Network(), allocate_array(ctypes.c_int16, len(self.layers) // 2)
        memoryview(memory).cast("B")[:] = self.layers
        network.width, network.rows = self.width, memory
        outputs = ctypes.c_int16 * (OUTPUTS * 2 * self.width)
        network.output_weights = outputs.from_buffer(memory, len(self.layers) - ctypes.sizeof(outputs))  # type: ignore[assignment]
        for square, bucket in enumerate(self.king_buckets):
            network.king_buckets[square] = bucket
        for output, bias in enumerate(self.output_biases):
            network.output_biases[output] = bias
        return network


def write_network(path: Path, weights: NetworkWeights) -> None:
    content = _HEADER.pack(MAGIC, VERSION, weights.width, weights.king_buckets, *weights.output_biases) + weights.layers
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
        if version != VERSION:
            raise InputError(f"{path}: this release reads networks of version {VERSION}, not {version}")
        if width not in range(LANES, MAX_WIDTH + 1, LANES) or max(king_buckets) >= MAX_KING_BUCKETS:
            raise InputError(f"{path}: this network is damaged: its shape is impossible")
        layers = stream.read(2 * width * ((max(king_buckets) + 1) * PIECES_ON_SQUARES + 2 * OUTPUTS))
        if (checksum := stream.read(_CHECKSUM_SIZE + 1)) != hashlib.sha256(header + layers).digest():
            raise InputError(f"{path}: this network is damaged or cut short: its checksum is wrong")
    return NetworkWeights(width, king_buckets, tuple(biases), layers, checksum.hex()[:16])
