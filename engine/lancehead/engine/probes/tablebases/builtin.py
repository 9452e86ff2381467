"""Writes and reads the files of the built-in tables. tablebases/README.md describes their format."""

import ctypes
import lzma
import struct
import zlib
from collections.abc import Callable
from pathlib import Path

import chess

from lancehead.compiled.board.pieces import type_of
from lancehead.compiled.memory import new_array
from lancehead.compiled.tablebase.cells import MOST_PIECES, Ending
from lancehead.compiled.tablebase.probe import Tablebases
from lancehead.engine.probes.tablebases.catalogue import TABLES, Table, name_of
from lancehead.errors import InputError

_PACKAGE = Path(__file__).parents[3]
_IN_WHEEL, _IN_CHECKOUT = _PACKAGE / "data" / "tablebases", _PACKAGE.parents[1] / "tablebases"
FOLDER = _IN_WHEEL if _IN_WHEEL.is_dir() else _IN_CHECKOUT

_MAGIC = b"LanceDTM"
_HEADER = struct.Struct("<8sHHI")  # magic, version, ending, CRC-32 of the cells


class BuiltInTables:
    """Those of three pieces are read at once, the others when a position may lead to them. Bad files are reported."""

    def __init__(self, folder: Path, report: Callable[[str], object]) -> None:
        self._folder, self._report = folder, report
        self._unread, self._endings = list(TABLES), new_array(Ending, len(TABLES))
        self.compiled = Tablebases()
        solved = self.compiled.built_in
        solved.endings, solved.count, solved.most_pieces = self._endings, len(TABLES), MOST_PIECES
        for table in TABLES:
            if table.piece_count == 3:
                self._read(table)

    def read_for(self, board: chess.Board, should_stop: Callable[[], bool] = lambda: False) -> None:
        """The nearest endings first. No search may be running."""
        name = name_of(board)
        wanted = [table for table in self._unread if table.can_arise_from(name)]
        for table in sorted(wanted, key=lambda table: -table.name.count("P")):
            if not should_stop():
                self._read(table)

    def _read(self, table: Table) -> None:
        self._unread.remove(table)
        path = self._folder / file_name(table)
        try:
            cells = unpack(table, path.read_bytes())
        except (InputError, OSError) as error:
            self._report(f"cannot use the built-in table {path}: {getattr(error, 'strerror', None) or error}")
        else:
            self._endings[TABLES.index(table)] = table.ending((ctypes.c_uint8 * len(cells)).from_buffer_copy(cells))


def file_name(table: Table) -> str:
    """Within the folder of the tables."""
    return f"{'' if table.piece_count == 3 else 'four-men/'}{table.name}.{'draws' if table.only_draws else 'dtm'}"


def is_table(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_MAGIC)) == _MAGIC


def pack(table: Table, cells: bytes) -> bytes:
    header = _HEADER.pack(_MAGIC, *_version_and_ending(table), zlib.crc32(cells))
    return header + (zlib.compress(cells, level=9) if table.piece_count == 3 else lzma.compress(cells))


def unpack(table: Table, content: bytes) -> bytes:
    if len(content) < _HEADER.size:
        raise InputError("it is truncated" if content else "it is empty")
    magic, version, ending, checksum = _HEADER.unpack_from(content)
    right_version, right_ending = _version_and_ending(table)
    if magic != _MAGIC:
        raise InputError("it is not one of Lancehead's tables")
    if version != right_version:
        raise InputError(f"its format has version {version}, not {right_version}")
    if ending != right_ending:
        raise InputError("it holds another ending")
    decompressor = zlib.decompressobj() if table.piece_count == 3 else lzma.LZMADecompressor()
    try:
        cells = decompressor.decompress(content[_HEADER.size :], table.size())
    except (zlib.error, lzma.LZMAError):
        cells = b""
    if len(cells) != table.size() or zlib.crc32(cells) != checksum:
        raise InputError("it is truncated or damaged")
    return cells


def _version_and_ending(table: Table) -> tuple[int, int]:
    pieces = table.ending().pieces
    return (1, type_of(pieces[0])) if table.piece_count == 3 else (2, pieces[0] | pieces[1] << 8)
