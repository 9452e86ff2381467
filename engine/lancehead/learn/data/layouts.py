"""The two ways in which a file holds records, as units of one size: each record by itself, or packed into pages."""

from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from lancehead.compiled.learning.pages import Page, pack_pages, unpack_pages
from lancehead.compiled.learning.records import Record
from lancehead.errors import InputError

RECORD = np.dtype(Record)

Records = NDArray[np.void]
Units = NDArray[np.void]


class Layout(Protocol):
    version: int
    unit: np.dtype[Any]  # it has a field `game`
    run: int  # units that training reads together: about a hundred records
    never_zero: str  # a field

    def pack(self, records: Records, first: int) -> Units:
        """`first` records come before these in the file."""

    def unpack(self, units: Units) -> Records: ...

    def records_through(self, unit: np.void, index: int) -> int:
        """How many records the file holds up to the end of this unit."""


class Plain:
    version, unit, run, never_zero = 1, RECORD, 128, "occupied"

    def pack(self, records: Records, first: int) -> Units:
        return records

    def unpack(self, units: Units) -> Records:
        return units

    def records_through(self, unit: np.void, index: int) -> int:
        return index + 1


class Paged:
    version, unit, run, never_zero = 2, np.dtype(Page), 1, "count"

    def pack(self, records: Records, first: int) -> Units:
        games = np.count_nonzero(np.diff(records["game"])) + 1
        pages = np.zeros(games + len(records) // 8, self.unit)  # any page but a game's last holds more than eight
        return pages[: pack_pages(records.ctypes.data, len(records), first, pages.ctypes.data)]  # type: ignore[arg-type]

    def unpack(self, units: Units) -> Records:
        most = units["count"].clip(max=self.unit.itemsize)  # more do not fit, and will be found out
        records = np.zeros(int(most.sum()), RECORD)
        if (done := unpack_pages(units.ctypes.data, len(units), records.ctypes.data)) < len(units):  # type: ignore[arg-type]
            raise InputError(f"the data are damaged: a page of game {units['game'][done]:,} holds no records")
        return records

    def records_through(self, unit: np.void, index: int) -> int:
        return int(unit["first"]) + int(unit["count"])


PLAIN: Layout = Plain()
PAGED: Layout = Paged()
