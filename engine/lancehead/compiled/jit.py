"""The decorators that mark a function for numba. Its annotations are its one and only signature.

Marking costs nothing and does not import numba: `toolchain` compiles the marked functions once, and later runs
load the machine code from the cache.
"""

import ctypes
import inspect
from collections.abc import Callable
from functools import cached_property, update_wrapper
from typing import Any, ClassVar, TypeVar, cast

from lancehead.compiled.memory import Struct, ctype_of

F = TypeVar("F", bound=Callable[..., Any])


class Function:
    """A function that compiled code can call. Called from Python, it runs as plain Python."""

    def __init__(self, source: Callable[..., Any], always_inline: bool = False) -> None:
        update_wrapper(self, source)
        self.source, self.always_inline = source, always_inline
        self.symbol = f"{source.__module__.removeprefix('lancehead.compiled.')}.{source.__name__}"

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        return self.source(*args, **keywords)

    @cached_property
    def parameter_types(self) -> list[Any]:
        return [ctype_of(parameter.annotation) for parameter in inspect.signature(self.source).parameters.values()]

    @cached_property
    def return_type(self) -> Any:
        return ctype_of(inspect.signature(self.source).return_annotation)


class Intrinsic(Function):
    """A function that becomes the few LLVM instructions that `emit(builder, *arguments)` writes."""

    def __init__(self, source: Callable[..., Any], emit: Callable[..., Any]) -> None:
        super().__init__(source)
        self.emit = emit


class PerProcessor(Function):
    """An intrinsic that `emit(builder, processor, *arguments)` writes after numba has run, anew for each processor."""

    def __init__(self, source: Callable[..., Any], emit: Callable[..., Any]) -> None:
        super().__init__(source, always_inline=True)
        self.emit = emit


class Entry(Function):
    """A function whose machine code Python can call."""

    address_of: ClassVar[Callable[[str], int] | None] = None  # set when the machine code is loaded

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        return self._machine_code(*args, **keywords)

    @cached_property
    def _machine_code(self) -> Any:
        if Entry.address_of is None:
            raise RuntimeError(f"{self.symbol} was called before native.machine_code.load()")
        return ctypes.CFUNCTYPE(self.return_type, *map(_as_passed, self.parameter_types))(Entry.address_of(self.symbol))


def _as_passed(ctype: Any) -> Any:
    if issubclass(ctype, ctypes.Array):
        return ctypes.c_void_p
    return ctypes.POINTER(ctype) if issubclass(ctype, Struct) else ctype


def compiled(function: F) -> F:
    """Compile this function, and let LLVM decide whether to inline it."""
    return cast(F, Function(function))


def inline(function: F) -> F:
    """Compile this function into each caller, where constant arguments such as a colour fold away."""
    return cast(F, Function(function, always_inline=True))


def entry(function: F) -> F:
    """Compile this function and let Python call it, with positional arguments. The call releases the GIL."""
    return cast(F, Entry(function))


def intrinsic(emit: Callable[..., Any]) -> Callable[[F], F]:
    """Replace this function by LLVM instructions. Its body says the same in Python."""

    def mark(function: F) -> F:
        return cast(F, Intrinsic(function, emit))

    return mark


def per_processor(emit: Callable[..., Any]) -> Callable[[F], F]:
    """As `intrinsic`, for instructions that depend on the processor. Nothing else in compiled code may."""

    def mark(function: F) -> F:
        return cast(F, PerProcessor(function, emit))

    return mark
