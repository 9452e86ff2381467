"""The checked build, which NUMBA_BOUNDSCHECK=1 selects: a false `assert` or a bad index stops the process.

numba would raise an exception, which our machine code cannot do. So it is given each function with the assertions
rewritten, or in the normal build removed.
"""

import ast
import linecache
from collections.abc import Callable, Iterator
from functools import cache
from types import CodeType, FunctionType
from typing import Any

from llvmlite import ir
from numba import config
from numba.core import cgutils
from numba.core.registry import cpu_target

from lancehead.compiled.jit import Intrinsic

STOP_SYMBOL = "Py_FatalError"  # prints a message and aborts, on every system and without the GIL


def check_index(builder: Any, index: Any, length: int) -> None:
    """A length of 0 is unknown."""
    if config.BOUNDSCHECK and length:
        with builder.if_then(builder.icmp_unsigned(">=", index, index.type(length)), likely=False):
            function_name = builder.module.name.partition("$")[0]
            _stop(builder, f"{function_name} used an index outside an array of {length}")


def without_assert_statements(function: Callable[..., Any]) -> Callable[..., Any]:
    original = function.__code__
    codes, stops = _rewritten_file(original.co_filename)
    code = codes[original.co_qualname, original.co_firstlineno]
    cells = dict(zip(original.co_freevars, function.__closure__ or (), strict=True))
    closure = tuple(cells[name] for name in code.co_freevars)
    return FunctionType(code, function.__globals__ | stops, None, function.__defaults__, closure)


@cache
def _rewritten_file(path: str) -> tuple[dict[tuple[str, int], CodeType], dict[str, Intrinsic]]:
    """Each function's new code, by its name and line, and the globals that the new code calls."""
    rewriter = _AssertRewriter(path)
    tree = ast.fix_missing_locations(rewriter.visit(ast.parse("".join(linecache.getlines(path)))))
    codes = _codes_within(compile(tree, path, "exec"))
    return {(code.co_qualname, code.co_firstlineno): code for code in codes}, rewriter.stops


def _codes_within(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _codes_within(constant)


class _AssertRewriter(ast.NodeTransformer):
    def __init__(self, path: str) -> None:
        self.path = path
        self.stops: dict[str, Intrinsic] = {}

    def visit_Assert(self, node: ast.Assert) -> ast.stmt:
        if not config.BOUNDSCHECK:
            return ast.copy_location(ast.Pass(), node)
        name, message = f"_stop_{len(self.stops)}", f"{self.path}:{node.lineno}: failed: {ast.unparse(node)}"
        self.stops[name] = Intrinsic(_never_returns, lambda builder: _stop(builder, message))
        stop = ast.Expr(ast.Call(ast.Name(name, ast.Load()), [], []))
        return ast.copy_location(ast.If(ast.UnaryOp(ast.Not(), node.test), [stop], []), node)


def _never_returns() -> None:
    raise AssertionError


def _stop(builder: Any, message: str) -> None:
    text = cpu_target.target_context.insert_const_bytes(builder.module, message.encode(errors="replace") + b"\0")
    stop = cgutils.get_or_insert_function(builder.module, ir.FunctionType(ir.VoidType(), [text.type]), STOP_SYMBOL)
    stop.attributes.add("noreturn")
    builder.call(stop, [text])
