"""The Syzygy files of one SyzygyPath, opened on a thread of their own: a large set on a slow disk takes minutes."""

import os
import re
import stat
import threading
from collections.abc import Callable
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

import chess

from lancehead.compiled.board.draws import FIFTY_MOVES
from lancehead.compiled.board.pieces import KING, color_of, type_of
from lancehead.compiled.memory import U16, new_array
from lancehead.compiled.tablebase.probe import WIN, Tablebases
from lancehead.compiled.tablebase.records import MAX_PIECES, Listing, Section, Table, material_key_bit
from lancehead.compiled.tablebase.stream import measure_symbols
from lancehead.engine.probes.tablebases.header import DTZ, WDL, Header, pieces_named
from lancehead.engine.probes.tablebases.mapping import map_file
from lancehead.errors import InputError
from lancehead.native import machine_code

if TYPE_CHECKING:
    import chess.syzygy

MOST_COMPLAINTS = 20
_OPEN_BY_PYTHON_CHESS = 32  # descriptors
_TABLE_NAME = re.compile(r"KQ*R*B*N*P*vKQ*R*B*N*P*")


class SyzygyFiles:
    """`compiled` is replaced, never changed, as each size of table is ready. It keeps its own files mapped."""

    def __init__(self, folders: list[str], built_in: Tablebases, report: Callable[[str], object]) -> None:
        self.compiled = self._built_in = built_in
        self.finished = threading.Event()
        self.usable: dict[tuple[str, str], Path] = {}  # by name and suffix
        self._folders, self._report = folders, report
        self._tables: dict[str, Table] = {}
        self._dtz_prober: chess.syzygy.Tablebase | None = None
        self._complaints = 0
        self._abandoned = threading.Event()
        if folders:
            threading.Thread(target=self._open_all, name="syzygy", daemon=True).start()
        else:
            self.finished.set()

    def abandon(self) -> None:
        self._abandoned.set()

    def probe_dtz(self, board: chess.Board, wdl: int) -> int | None:
        """The unsigned distance of a position that is not drawn. None if a table is missing or damaged."""
        import chess.syzygy

        name = chess.syzygy.normalize_tablename(chess.syzygy.calc_key(board))
        if self._dtz_prober is None or (name, DTZ) not in self.usable:
            return None
        try:
            dtz = self._dtz_prober.probe_dtz(board)
        except chess.syzygy.MissingTableError:
            return None
        except OSError as error:
            cause = error.strerror or "it has changed"
        except Exception:  # python-chess leaves undefined what a damaged table does
            cause = "it is damaged"
        else:
            if dtz * wdl > 0 and (abs(wdl) != WIN or abs(dtz) <= FIFTY_MOVES + 1):  # DTZ may be rounded by a ply
                return abs(dtz)
            cause = "it contradicts the WDL table"
        self._complain(self.usable.pop((name, DTZ)), cause)
        return None

    def _open_all(self) -> None:
        try:
            paths = sorted((path for folder in self._folders for path in self._list(folder)), key=_piece_count)
            for _, same_size in groupby(paths, key=_piece_count):
                for path in same_size:
                    if self._abandoned.is_set():
                        return
                    self._open(path)
                self._publish()
            if self._complaints > MOST_COMPLAINTS:
                self._report(f"{self._complaints - MOST_COMPLAINTS} more Syzygy tables cannot be used")
            self._complaints = 0
        finally:
            self.finished.set()

    def _list(self, folder: str) -> list[Path]:
        try:
            paths = [path for path in sorted(Path(folder).expanduser().absolute().iterdir()) if _is_table(path)]
        except (OSError, ValueError, RuntimeError) as error:  # or a name that no folder can have, or an unknown ~user
            self._report(f"cannot use the Syzygy folder {folder}: {getattr(error, 'strerror', None) or error}")
            return []
        if not paths:
            self._report(f"the Syzygy folder {folder} holds no {WDL} or {DTZ} tables")
        return paths

    def _open(self, path: Path) -> None:
        name, suffix = path.stem, path.suffix
        if (name, suffix) in self.usable:  # the first sound copy counts
            return
        try:
            status = path.stat()
            if not stat.S_ISREG(status.st_mode):  # opening a pipe would wait for ever
                raise InputError("it is not a regular file")
            with path.open("rb") as file:
                header = Header(file, status.st_size, name, suffix)
                if suffix == WDL:
                    self._tables[name] = self._prepare(header, map_file(file, status.st_size))
        except (InputError, OSError) as error:
            self._complain(path, getattr(error, "strerror", None) or str(error))
            return
        if self._dtz_prober is None:
            import chess.syzygy

            self._dtz_prober = chess.syzygy.Tablebase(max_fds=_OPEN_BY_PYTHON_CHESS)
        self._dtz_prober.add_file(os.fspath(path))
        self.usable[name, suffix] = path

    def _prepare(self, header: Header, content: Any) -> Table:
        while not machine_code.is_loaded():  # on a first run, it is still being compiled
            if self._abandoned.wait(0.05):
                raise InputError("the path has changed")
        table, sections = Table(), new_array(Section, len(header.sections))
        table.mapping.content, table.mapping.size, table.sides = content, len(content), header.sides
        for index, section in enumerate(header.sections):
            section.stream.symbol_lengths = new_array(U16, section.stream.symbol_count)
            if not measure_symbols(table.mapping, section.stream):
                raise InputError("its header is damaged")
            sections[index] = section
        table.sections = sections
        return table

    def _publish(self) -> None:
        keyed = sorted((_material_key(name, swap), swap, name) for name in self._tables for swap in (False, True))
        listings = new_array(Listing, len(keyed))
        for listing, (key, swap, name) in zip(listings, keyed, strict=True):
            listing.key, listing.swaps_colors, listing.table = key, swap, self._tables[name]
        tables = Tablebases()
        tables.built_in = self._built_in.built_in
        tables.listings, tables.listing_count = listings, len(keyed)
        tables.largest = max((len(pieces_named(name)) for name in self._tables), default=0)
        self.compiled = tables

    def _complain(self, path: Path, cause: str) -> None:
        self._complaints += 1
        if self._complaints <= MOST_COMPLAINTS and not self._abandoned.is_set():
            self._report(f"cannot use the table {path}: {cause}")


def _is_table(path: Path) -> bool:
    return path.suffix in (WDL, DTZ) and bool(_TABLE_NAME.fullmatch(path.stem)) and 2 < _piece_count(path) <= MAX_PIECES


def _piece_count(path: Path) -> int:
    return len(path.stem) - len("v")


def _material_key(name: str, swap: bool) -> int:
    officers_and_pawns = (piece for piece in pieces_named(name) if type_of(piece) != KING)
    return sum(material_key_bit(color_of(piece) ^ swap, type_of(piece)) for piece in officers_and_pawns)
