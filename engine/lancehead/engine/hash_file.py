"""The transposition table as a file: a header, the table as it lies in memory, and the SHA-256 of both."""

import hashlib
import struct
from pathlib import Path
from typing import BinaryIO, NamedTuple

import chess

from lancehead.compiled.memory import size_of
from lancehead.compiled.search.root import evaluate_root
from lancehead.compiled.search.state import frame_at
from lancehead.compiled.search.transposition import GENERATIONS, Bucket
from lancehead.engine.search.workspace import Workspace
from lancehead.errors import InputError
from lancehead.files.atomic import replacing
from lancehead.native import machine_code
from lancehead.native.allocation import MEGABYTE, allocate_array
from lancehead.native.bridge import set_up_root

MAGIC = b"lancehead-hash\n\0"
VERSION = 1  # raise it when a `Bucket`, or the meaning of anything in one, changes
_LAYOUT = struct.Struct("<16sIII8s")
_CHECKSUM_SIZE = hashlib.sha256().digest_size
_SAMPLES = (
    chess.STARTING_FEN,
    "r1b2rk1/2q1bppp/p2p1n2/np2p3/3PP3/5N1P/PPBN1PP1/R1BQR1K1 b - - 0 13",
    "r3k2r/1b1q1p2/p3p1pp/1pPpP3/6Q1/2N4R/PP3PPP/R3K3 w Qk b6 0 20",
    "8/5pk1/1P4p1/3r4/7p/2B2P2/1R3KPP/8 b - - 0 41",
)


class _Header(NamedTuple):
    magic: bytes
    version: int
    megabytes: int
    generation: int
    fingerprint: bytes


def save(workspace: Workspace, path: Path) -> None:
    if path.exists() and (not path.is_file() or path.stat().st_size):
        with _open(path):  # a slip in the path must not cost the user a file
            pass
    table, generation = workspace.table_contents()
    header = _LAYOUT.pack(MAGIC, VERSION, table.nbytes // MEGABYTE, generation, _fingerprint(workspace))
    with replacing(path) as file:
        file.writelines((header, table, _checksum(header, table)))


def load(workspace: Workspace, path: Path) -> int:
    """Returns the table's megabytes. After an error the old table is as it was."""
    with _open(path) as file:
        packed = file.read(_LAYOUT.size)
        header = _check_header(packed, path)
        try:
            buckets = allocate_array(Bucket, header.megabytes * MEGABYTE // size_of(Bucket))
        except MemoryError as error:
            raise InputError(f"{path}: cannot allocate its {header.megabytes} MB: {error}") from None
        table = memoryview(buckets).cast("B")
        file.readinto(table)  # type: ignore[attr-defined]
        if file.read() != _checksum(packed, table):
            raise InputError(f"{path}: this hash file is damaged: its checksum is wrong")
    if header.fingerprint != _fingerprint(workspace):
        raise InputError(f"{path}: this hash was saved with another evaluation, whose scores would mislead the search")
    workspace.restore_table(buckets, header.generation % GENERATIONS)
    return header.megabytes


def _open(path: Path) -> BinaryIO:
    if not path.exists() or path.is_file():  # opening a pipe would wait for ever
        file = path.open("rb")
        if file.read(len(MAGIC)) == MAGIC:
            file.seek(0)
            return file
        file.close()
    raise InputError(f"{path}: this is not a Lancehead hash file")


def _check_header(packed: bytes, path: Path) -> _Header:
    header = _Header._make(_LAYOUT.unpack(packed.ljust(_LAYOUT.size, b"\0")))
    if len(packed) == _LAYOUT.size and header.version != VERSION:
        raise InputError(f"{path}: this hash file has version {header.version}, and this Lancehead reads {VERSION}")
    size = path.stat().st_size
    if not header.megabytes or size != _LAYOUT.size + header.megabytes * MEGABYTE + _CHECKSUM_SIZE:
        raise InputError(f"{path}: this hash file is damaged: {size:,} bytes is the wrong length")
    return header


def _checksum(header: bytes, table: memoryview) -> bytes:
    digest = hashlib.sha256(header)
    digest.update(table)
    return digest.digest()


def _fingerprint(workspace: Workspace) -> bytes:
    """Entries hold keys and static scores, so those of a few positions tell whether a table suits this engine."""
    if not machine_code.is_loaded():
        raise InputError("the engine is not compiled yet")
    searcher, digest = workspace.searchers[0], hashlib.sha256()
    for fen in _SAMPLES:
        set_up_root([searcher], chess.Board(fen))
        position = frame_at(searcher, 0).position
        digest.update(f"{position.key} {evaluate_root(searcher)} ".encode())
    return digest.digest()[:8]
