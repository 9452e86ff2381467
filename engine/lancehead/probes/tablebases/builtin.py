"""Makes and reads the files of the built-in tables. tablebases/README.md describes their format."""

import struct
import zlib
from collections.abc import Callable
from pathlib import Path

import chess

from lancehead.compiled.memory import U8, new_array
from lancehead.compiled.tablebase.probe import Tablebases
from lancehead.compiled.tablebase.retrograde import ENDINGS, TABLE_SIZE, solve, table_start
from lancehead.errors import InputError

_PACKAGE = Path(__file__).parents[2]
_IN_WHEEL, _IN_CHECKOUT = _PACKAGE / "data" / "tablebases", _PACKAGE.parents[1] / "tablebases"
FOLDER = _IN_WHEEL if _IN_WHEEL.is_dir() else _IN_CHECKOUT

_MAGIC, _VERSION = b"LanceDTM", 1
_HEADER = struct.Struct("<8sHHI")  # magic, version, piece type, CRC-32 of the table


def file_name(piece_type: int) -> str:
    return f"K{chess.piece_symbol(piece_type).upper()}vK.dtm"


def generate() -> dict[str, bytes]:
    """Solve the endings, and return each file's name and content. The machine code must be loaded."""
    tables = new_array(U8, len(ENDINGS) * TABLE_SIZE)
    files = {}
    for piece_type in ENDINGS:
        solve(tables, piece_type)
        values = bytes(tables)[_stretch(piece_type)]
        header = _HEADER.pack(_MAGIC, _VERSION, piece_type, zlib.crc32(values))
        files[file_name(piece_type)] = header + zlib.compress(values, level=9)
    return files


def load(folder: Path, report: Callable[[str], object]) -> Tablebases:
    """The tables that are sound. Each of the others is reported."""
    tables, mates = Tablebases(), new_array(U8, len(ENDINGS) * TABLE_SIZE)
    for piece_type in ENDINGS:
        path = folder / file_name(piece_type)
        try:
            memoryview(mates).cast("B")[_stretch(piece_type)] = _unpack(path.read_bytes(), piece_type)
            tables.mate_endings |= 1 << piece_type
        except (InputError, OSError) as error:
            report(f"cannot use the built-in table {path}: {getattr(error, 'strerror', None) or error}")
    tables.mates = mates
    return tables


def _stretch(piece_type: int) -> slice:
    return slice(table_start(piece_type), table_start(piece_type) + TABLE_SIZE)


def _unpack(content: bytes, piece_type: int) -> bytes:
    if len(content) < _HEADER.size:
        raise InputError("it is truncated" if content else "it is empty")
    magic, version, ending, checksum = _HEADER.unpack_from(content)
    if magic != _MAGIC:
        raise InputError("it is not one of Lancehead's tables")
    if version != _VERSION:
        raise InputError(f"its format has version {version}, not {_VERSION}")
    if ending != piece_type:
        raise InputError("it holds another ending")
    try:
        values = zlib.decompressobj().decompress(content[_HEADER.size :], TABLE_SIZE)
    except zlib.error:
        values = b""
    if len(values) != TABLE_SIZE or zlib.crc32(values) != checksum:
        raise InputError("it is truncated or damaged")
    return values
