"""Lets compiled code refer to other functions and to tables by name, as C does, leaving the rest to the linker.

So each function is compiled alone and exactly once, whatever literals it is called with, and any may recurse.
"""

import inspect
from functools import cache
from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_constant
from numba.core.typing.templates import AbstractTemplate
from numba.extending import lower_builtin, typeof_impl

from lancehead.compiled.jit import Function, Intrinsic
from lancehead.compiled.memory import Table
from lancehead.compiled.toolchain.references import Reference, numba_type

table_symbols: dict[Table, str] = {}  # the tables that compiled code has used so far


def signature_of(function: Function) -> Any:
    return numba_type(function.return_type)(*map(numba_type, function.parameter_types))


def _promise(symbol: str) -> str:
    """numba insists on loading each function that it compiles. That copy never runs, so any address will do."""
    binding.add_symbol(symbol, id(None))
    return symbol


@cache
def _callable_type(function: Function) -> Any:
    signature = signature_of(function).replace(pysig=inspect.signature(function.source))

    class Call(AbstractTemplate):
        key = function

        def generic(self, args: Any, keywords: Any) -> Any:
            given = signature.pysig.bind(*args, **keywords).arguments
            wanted = dict(zip(signature.pysig.parameters, signature.args, strict=True))
            fits = all(self.context.can_convert(given[name], wanted[name]) is not None for name in given)
            return signature if fits else None

    def call(context: Any, builder: Any, _: Any, args: Any) -> Any:
        if isinstance(function, Intrinsic):
            return function.emit(builder, *args)
        prototype = ir.FunctionType(context.get_value_type(signature.return_type), [arg.type for arg in args])
        return builder.call(cgutils.get_or_insert_function(builder.module, prototype, _promise(function.symbol)), args)

    lower_builtin(function, types.VarArg(types.Any))(call)
    return types.Function(Call)


typeof_impl.register(Function)(lambda function, context: _callable_type(function))
typeof_impl.register(Table)(lambda table, context: Reference(type(table.data)))


@lower_constant(Reference)
def _table_address(context: Any, builder: Any, array: Reference, table: Table) -> Any:
    symbol = _promise(table_symbols.setdefault(table, f"table.{len(table_symbols)}"))
    return builder.module.globals.get(symbol) or ir.GlobalVariable(builder.module, ir.IntType(8), symbol)
