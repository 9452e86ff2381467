"""The data that Python and compiled code share: structs, arrays and constant tables.

A struct is a ctypes structure declared by annotations. Compiled code sees a pointer to the same bytes, and reads
every integer field as a signed 64-bit `int`, so that widths and signs never mix.
"""

import ctypes
import inspect
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, Generic, TypeVar, cast, get_args, get_origin

T = TypeVar("T")

I8 = Annotated[int, ctypes.c_int8]
U8 = Annotated[int, ctypes.c_uint8]
I16 = Annotated[int, ctypes.c_int16]
U16 = Annotated[int, ctypes.c_uint16]
I32 = Annotated[int, ctypes.c_int32]
U32 = Annotated[int, ctypes.c_uint32]


class Array(Generic[T]):
    """Items side by side. As a field it needs `= sized(...)`; as a parameter it takes any length."""

    if TYPE_CHECKING:

        def __getitem__(self, index: int) -> T: ...
        def __setitem__(self, index: int, item: T) -> None: ...


# A field that refers to an array stored elsewhere. Assigning an array to it copies nothing.
Pointer = Annotated[Array[T], ctypes.POINTER]


def sized(*shape: int) -> Any:
    """The lengths of an array field, outermost first."""
    return shape


def ctype_of(annotation: Any, shape: Sequence[int] = ()) -> Any:
    """The ctypes type that an annotation stands for. An array of unknown length gets length 0."""
    if get_origin(annotation) is Annotated:
        inner, marker = get_args(annotation)
        return ctypes.POINTER(ctype_of(*get_args(inner))) if marker is ctypes.POINTER else marker
    if get_origin(annotation) is Array:
        return ctype_of(get_args(annotation)[0], shape[1:]) * (shape[0] if shape else 0)
    return {int: ctypes.c_int64, bool: ctypes.c_bool}.get(annotation, annotation)


if TYPE_CHECKING:

    class Struct: ...  # ctypes' own stubs would let any misspelt field through

else:

    class _FieldsFromAnnotations(type(ctypes.Structure)):
        def __init__(cls, *definition):
            super().__init__(*definition)
            if annotations := inspect.get_annotations(cls):
                cls.declared = {name: vars(cls).get(name, ()) for name in annotations}
                cls._fields_ = [(name, ctype_of(annotations[name], cls.declared[name])) for name in annotations]

    class Struct(ctypes.Structure, metaclass=_FieldsFromAnnotations):
        """A record that starts as zeros. It is passed by reference, and copied when assigned to a field."""


def new_array(item: Any, length: int) -> Any:
    """An array of zeros, for Python to hand to compiled code."""
    return (ctype_of(item) * length)()


def first_items(array: Array[T], count: int) -> list[T]:
    """For Python to read an array."""
    return cast(list[T], array)[:count]


def set_first_items(array: Array[T], items: Sequence[T]) -> None:
    """For Python to fill an array."""
    cast(list[T], array)[: len(items)] = items


def size_of(struct: Any) -> int:
    return ctypes.sizeof(struct)


def clear(struct: Any) -> None:
    ctypes.memset(ctypes.addressof(struct), 0, ctypes.sizeof(struct))


class Table:
    """See `table`."""

    def __init__(self, item: Any, compute: Callable[[], Sequence[Any]]) -> None:
        self.item, self.compute = item, compute

    @cached_property
    def data(self) -> Any:
        def pack(values: Sequence[Any]) -> Any:
            if isinstance(values[0], int):
                return (ctype_of(self.item) * len(values))(*values)
            rows = [pack(row) for row in values]
            return (type(rows[0]) * len(rows))(*rows)

        return pack(self.compute())

    def __getitem__(self, index: int) -> Any:
        return self.data[index]


def table(item: Any, compute: Callable[[], Sequence[Any]]) -> Any:
    """A constant array from nested lists. It is computed when compiling and stored in the machine code."""
    return Table(item, compute)


class Grid:
    """Numbers the cells of a box from `offset` up: `grid[row, column]` is an index into some flat array."""

    def __init__(self, offset: int, *axes: range) -> None:
        self.offset, self.axes = offset, axes

    def __getitem__(self, cell: int | tuple[int, ...]) -> int:
        index = 0
        for axis, coordinate in zip(self.axes, cell if isinstance(cell, tuple) else (cell,), strict=True):
            index = index * len(axis) + axis.index(coordinate)
        return self.offset + index
