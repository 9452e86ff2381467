"""The transposition table as a file: a header, the table as it lies in memory, and the SHA-256 of both."""

import hashlib
import struct
from collections.abc import Callable
from enum import IntEnum
from pathlib import Path
from typing import BinaryIO, NamedTuple

import chess

from lancehead import identity
from lancehead.compiled.memory import size_of
from lancehead.compiled.search.root import evaluate_root
from lancehead.compiled.search.state import frame_at
from lancehead.compiled.search.transposition import GENERATIONS, Bucket
from lancehead.compiled.search.values import NO_SCORE
from lancehead.engine.search.workspace import Workspace
from lancehead.errors import InputError
from lancehead.files.atomic import replacing
from lancehead.native import machine_code
from lancehead.native.allocation import MEGABYTE, allocate_array
from lancehead.native.bridge import set_up_root


class Source(IntEnum):
    """Where an evaluation comes from. A built-in one changes between releases, and is still the one that was meant."""

    USERS_FILE, BUILT_IN_WEIGHTS, BUILT_IN_NETWORK = range(3)


MAGIC = b"lancehead-hash\n\0"
VERSION = 2  # raise it when the header, a `Bucket`, or the meaning of anything in one changes
_LAYOUTS = {1: struct.Struct("<16sIII8s"), 2: struct.Struct("<16sIII8sI16s")}
_CHECKSUM_SIZE = hashlib.sha256().digest_size

# Version 1 knew an evaluation only by its scores for these positions.
_SAMPLES = (
    chess.STARTING_FEN,
    "r1b2rk1/2q1bppp/p2p1n2/np2p3/3PP3/5N1P/PPBN1PP1/R1BQR1K1 b - - 0 13",
    "r3k2r/1b1q1p2/p3p1pp/1pPpP3/6Q1/2N4R/PP3PPP/R3K3 w Qk b6 0 20",
    "8/5pk1/1P4p1/3r4/7p/2B2P2/1R3KPP/8 b - - 0 41",
)
_BUILT_IN_OF_VERSION_1 = {"9c0005eb0934e3c3": Source.BUILT_IN_WEIGHTS, "9a959d6162d0faf9": Source.BUILT_IN_NETWORK}


class _Header(NamedTuple):
    magic: bytes
    version: int
    megabytes: int
    generation: int
    fingerprint: bytes
    source: int = Source.USERS_FILE
    release: bytes = b""


def save(workspace: Workspace, source: Source, path: Path) -> None:
    if path.exists() and (not path.is_file() or path.stat().st_size):
        with _open(path):  # a slip in the path must not cost the user a file
            pass
    table, generation = workspace.table_contents()
    evaluation = bytes.fromhex(workspace.evaluation_fingerprint), source, identity.VERSION.encode()
    header = _LAYOUTS[VERSION].pack(MAGIC, VERSION, table.nbytes // MEGABYTE, generation, *evaluation)
    with replacing(path) as file:
        file.writelines((header, table, _checksum(header, table)))


def load(workspace: Workspace, source: Source, path: Path, tell: Callable[[str], object]) -> int:
    """Returns the table's megabytes. After an error the old table is as it was."""
    with _open(path) as file:
        packed, header = _read_header(file, path)
        try:
            buckets = allocate_array(Bucket, header.megabytes * MEGABYTE // size_of(Bucket))
        except MemoryError as error:
            raise InputError(f"{path}: cannot allocate its {header.megabytes} MB: {error}") from None
        table = memoryview(buckets).cast("B")
        file.readinto(table)  # type: ignore[attr-defined]
        if file.read() != _checksum(packed, table):
            raise InputError(f"{path}: this hash file is damaged: its checksum is wrong")
    if doubt := _check_evaluation(header, workspace, source, path):
        _drop_static_evaluations(table)
        tell(f"{path} {doubt}; its moves and scores are kept, and its static evaluations dropped")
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


def _read_header(file: BinaryIO, path: Path) -> tuple[bytes, _Header]:
    """Returns it both as the file has it and unpacked."""
    size, first = path.stat().st_size, _LAYOUTS[1]
    packed = file.read(first.size)
    version = first.unpack(packed)[1] if len(packed) == first.size else VERSION
    if not (layout := _LAYOUTS.get(version)):
        raise InputError(f"{path}: this hash file has version {version}, and this Lancehead reads up to {VERSION}")
    packed += file.read(layout.size - first.size)
    header = _Header(*layout.unpack(packed.ljust(layout.size, b"\0")))
    if not header.megabytes or size != layout.size + header.megabytes * MEGABYTE + _CHECKSUM_SIZE:
        raise InputError(f"{path}: this hash file is damaged: {size:,} bytes is the wrong length")
    return packed, header


def _check_evaluation(header: _Header, workspace: Workspace, source: Source, path: Path) -> str | None:
    """Returns why the table's static evaluations may not be ours, if so. Raises `InputError` if nothing in it suits."""
    saved = header.fingerprint.hex()
    if header.version == 1:
        if _BUILT_IN_OF_VERSION_1.get(saved) == source or saved == _digest_of_samples(workspace):
            return "is from an earlier release, so its evaluation can be checked only on four positions"
    elif saved == workspace.evaluation_fingerprint:
        return None if header.release.rstrip(b"\0") == identity.VERSION.encode() else "is from another release"
    elif header.source == source != Source.USERS_FILE:
        return "was saved before the built-in evaluation changed"
    raise InputError(f"{path}: this hash was saved with another evaluation, whose scores would mislead the search")


def _drop_static_evaluations(table: memoryview) -> None:
    import numpy as np  # only now, as the engine must start at once

    np.frombuffer(table, np.dtype(Bucket))["slots"]["evaluation"] = NO_SCORE


def _checksum(header: bytes, table: memoryview) -> bytes:
    digest = hashlib.sha256(header)
    digest.update(table)
    return digest.digest()


def _digest_of_samples(workspace: Workspace) -> str:
    if not machine_code.is_loaded():
        raise InputError("the engine is not compiled yet")
    searcher, digest = workspace.searchers[0], hashlib.sha256()
    for fen in _SAMPLES:
        set_up_root([searcher], chess.Board(fen))
        position = frame_at(searcher, 0).position
        digest.update(f"{position.key} {evaluate_root(searcher)} ".encode())
    return digest.hexdigest()[:16]
