"""Teaches numba our structs and arrays, as bare pointers.

NumPy arrays would carry a shape, a reference count and a test for negative indexes into the hottest loops.
"""

import ctypes
import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    infer_getattr,
    lower_builtin,
    lower_cast,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    type_callable,
)

from lancehead.compiled.toolchain.checks import check_index

BYTE_POINTER = ir.IntType(8).as_pointer()
WORD = ir.IntType(64)
INDEX = (types.Integer, types.Boolean)


class Reference(types.Type):
    """The address of a ctypes struct or array."""

    def __init__(self, ctype: Any) -> None:
        self.ctype = ctype
        super().__init__(f"{ctype.__module__}.{ctype.__name__}")

    @property
    def key(self) -> Any:
        return self.ctype

    @property
    def item(self) -> Any:
        return self.ctype._type_ if issubclass(self.ctype, ctypes.Array) else None

    @property
    def fields(self) -> dict[str, Any]:
        return dict(getattr(self.ctype, "_fields_", ()))

    def can_convert_to(self, context: Any, other: Any) -> Any:
        forgets_length = isinstance(other, Reference) and self.item and other.ctype is self.item * 0
        return context.can_convert(types.int8, types.int64) if forgets_length else None


register_model(Reference)(models.OpaqueModel)
lower_cast(Reference, Reference)(lambda context, builder, source, target, address: address)


def numba_type(ctype: Any) -> Any:
    """The type that compiled code gets when it reads a `ctype`."""
    if ctype is None:
        return types.none
    if issubclass(ctype, ctypes._Pointer):
        return Reference(ctype._type_ * 0)
    if issubclass(ctype, ctypes.Structure | ctypes.Array):
        return Reference(ctype)
    return types.boolean if ctype is ctypes.c_bool else types.int64


def _is_aggregate(ctype: Any) -> bool:
    return issubclass(ctype, ctypes.Structure | ctypes.Array)


def _scalar_pointer(builder: Any, address: Any, ctype: Any) -> Any:
    stored = BYTE_POINTER if issubclass(ctype, ctypes._Pointer) else ir.IntType(8 * ctypes.sizeof(ctype))
    return builder.bitcast(address, stored.as_pointer())


def _tag(builder: Any, access: Any, owner: str) -> Any:
    """Tell LLVM that accesses with different owners never overlap, so that a store does not force reloads."""
    add = builder.module.add_metadata
    node = add([owner, add(["lancehead"]), WORD(0)])
    access.set_metadata("tbaa", add([node, node, WORD(0)]))
    return access


def _read(builder: Any, address: Any, ctype: Any, owner: str) -> Any:
    if _is_aggregate(ctype):
        return address
    value = _tag(builder, builder.load(_scalar_pointer(builder, address, ctype)), owner)
    if issubclass(ctype, ctypes._Pointer):
        return value
    if ctype is ctypes.c_bool:
        return builder.icmp_unsigned("!=", value, value.type(0))
    return builder.sext(value, WORD) if ctype(-1).value < 0 else builder.zext(value, WORD)


def _write(builder: Any, address: Any, ctype: Any, owner: str, value: Any) -> None:
    if _is_aggregate(ctype):
        cgutils.raw_memcpy(builder, address, value, WORD(ctypes.sizeof(ctype)), 1)
        return
    pointer = _scalar_pointer(builder, address, ctype)
    if ctype is ctypes.c_bool:
        value = builder.zext(value, ir.IntType(8))
    elif not issubclass(ctype, ctypes._Pointer):
        value = builder.trunc(value, ir.IntType(8 * ctypes.sizeof(ctype)))
    _tag(builder, builder.store(value, pointer), owner)


def _field(builder: Any, struct: Reference, address: Any, name: str) -> tuple[Any, Any, str]:
    offset = WORD(getattr(struct.ctype, name).offset)
    return builder.gep(address, [offset], inbounds=True), struct.fields[name], f"{struct}.{name}"


def _item(builder: Any, array: Reference, address: Any, index: Any) -> tuple[Any, Any, str]:
    check_index(builder, index, array.ctype._length_)
    row = builder.bitcast(address, ir.ArrayType(ir.IntType(8), ctypes.sizeof(array.item)).as_pointer())
    return builder.bitcast(builder.gep(row, [index], inbounds=True), BYTE_POINTER), array.item, array.item.__name__


@infer_getattr
class _FieldTypes(AttributeTemplate):
    key = Reference

    def generic_resolve(self, struct: Reference, name: str) -> Any:
        return numba_type(struct.fields[name]) if name in struct.fields else None


@lower_getattr_generic(Reference)
def _get_field(context: Any, builder: Any, struct: Reference, address: Any, name: str) -> Any:
    return _read(builder, *_field(builder, struct, address, name))


@lower_setattr_generic(Reference)
def _set_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    _write(builder, *_field(builder, signature.args[0], args[0], name), args[1])


@type_callable(operator.getitem)
def _type_get_item(context: Any) -> Any:
    def typer(array: Any, index: Any) -> Any:
        if isinstance(array, Reference) and array.item and isinstance(index, INDEX):
            return numba_type(array.item)(array, types.int64)
        return None

    return typer


@type_callable(operator.setitem)
def _type_set_item(context: Any) -> Any:
    def typer(array: Any, index: Any, value: Any) -> Any:
        if isinstance(array, Reference) and array.item and isinstance(index, INDEX):
            return types.none(array, types.int64, numba_type(array.item))
        return None

    return typer


@lower_builtin(operator.getitem, Reference, types.int64)
def _get_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return _read(builder, *_item(builder, signature.args[0], *args))


@lower_builtin(operator.setitem, Reference, types.int64, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    _write(builder, *_item(builder, signature.args[0], args[0], args[1]), args[2])
    return context.get_dummy_value()
