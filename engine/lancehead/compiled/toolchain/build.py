"""Compiles each marked function with numba, links them all, and optimises the engine as one program.

numba takes most of the time, and its output suits any processor. So it runs once, however many are built for.
"""

import importlib
import pkgutil
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numba
from llvmlite import binding, ir
from numba.core.registry import cpu_target

import lancehead.compiled
import lancehead.compiled.toolchain.special_forms
from lancehead.compiled.jit import Entry, Function, Intrinsic, PerProcessor
from lancehead.compiled.target import Processor, target_machine, this_processor
from lancehead.compiled.toolchain.checks import STOP_SYMBOL, without_assert_statements
from lancehead.compiled.toolchain.symbols import signature_of, table_symbols
from lancehead.errors import CompileError

CACHE_LINE = 64
_NUMBA_WORK = 4  # it takes about so many times as long as optimising for one processor
_NUMBA_OPTIONS = {
    "error_model": "numpy",  # a division does not raise
    "_nrt": False,  # nothing is allocated or reference-counted
    "forceinline": True,  # into the plain function that callers get
    "no_rewrites": True,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}


def build_object_code(on_progress: Callable[[float], object]) -> bytes:
    """The whole engine as an object file for this processor. `on_progress` hears the fraction that is done."""
    return next(build_for([this_processor()], marked_functions(), on_progress))


def build_for(
    processors: Sequence[Processor], functions: Sequence[Function], on_progress: Callable[[float], object]
) -> Iterator[bytes]:
    """Yield an object file for each processor."""
    work = _NUMBA_WORK + len(processors)
    program = _translate(functions, lambda fraction: on_progress(fraction * _NUMBA_WORK / work))
    for done, processor in enumerate(processors, _NUMBA_WORK):
        on_progress(done / work)
        yield _object_code(program.clone(), functions, processor)


def _translate(functions: Sequence[Function], on_progress: Callable[[float], object]) -> Any:
    """numba's part: one unoptimised LLVM module, which lacks only the `per_processor` functions."""
    program, machine = binding.parse_assembly(""), target_machine(this_processor())
    program.triple, program.data_layout = machine.triple, str(machine.target_data)
    functions = [function for function in functions if not isinstance(function, Intrinsic | PerProcessor)]
    sizes = [len(function.source.__code__.co_code) for function in functions]
    for done, function in enumerate(functions):
        on_progress(sum(sizes[:done]) / sum(sizes))
        _compile(function, program)
    _link(program, _tables())
    return program


def _object_code(program: Any, functions: Sequence[Function], processor: Processor) -> bytes:
    machine = target_machine(processor)
    for function in functions:
        if isinstance(function, PerProcessor):
            _link(program, _written_for(processor, function))
    _keep_only(program, {function.symbol for function in functions if isinstance(function, Entry)})
    _optimise(program, machine)
    # The loader puts its table of library addresses with the writable data, and reserves no room if there is none.
    _link(program, binding.parse_assembly("@room_for_loader = global [512 x i64] zeroinitializer"))
    needed = [f.name for f in program.functions if f.is_declaration]
    if outside := [name for name in needed if not name.startswith(("llvm.", STOP_SYMBOL))]:
        raise CompileError(f"compiled code may not raise, allocate or call Python, but it needs {outside}")
    return bytes(machine.emit_object(program))


def marked_functions() -> list[Function]:
    found = {}
    for module in pkgutil.walk_packages(lancehead.compiled.__path__, "lancehead.compiled."):
        for value in vars(importlib.import_module(module.name)).values():
            if isinstance(value, Function):
                found[value.symbol] = value
    return [found[symbol] for symbol in sorted(found)]


def _compile(function: Function, program: Any) -> None:
    signature = signature_of(function)
    try:
        dispatcher = numba.njit(signature, **_NUMBA_OPTIONS)(without_assert_statements(function.source))
    except numba.NumbaError as error:
        raise CompileError(f"cannot compile {function.symbol}: {error}") from None
    assembly = dispatcher.inspect_llvm(signature.args)
    if re.search(r"= [su]itofp ", assembly):
        raise CompileError(f"{function.symbol} makes a float: look for `/`, or a constant that needs `signed()`")
    body_name = dispatcher.overloads[signature.args].fndesc.mangled_name
    _link(program, binding.parse_assembly(assembly))
    _link(program, _plain_function(function, signature, body_name))


def _plain_function(function: Function, signature: Any, body_name: str) -> Any:
    """numba's functions return an error status. Ours never raise, so callers get one that returns just the value."""
    context, module = cpu_target.target_context, ir.Module()
    plain = _declare(function, module)
    body = ir.Function(module, context.call_conv.get_function_type(signature.return_type, signature.args), body_name)
    builder = ir.IRBuilder(plain.append_basic_block())
    _, value = context.call_conv.call_function(builder, body, signature.return_type, signature.args, plain.args)
    builder.ret(value)
    return binding.parse_assembly(str(module))


def _written_for(processor: Processor, function: PerProcessor) -> Any:
    module = ir.Module()
    plain = _declare(function, module)
    builder = ir.IRBuilder(plain.append_basic_block())
    result = function.emit(builder, processor, *plain.args)
    builder.ret(cpu_target.target_context.get_dummy_value() if function.return_type is None else result)
    return binding.parse_assembly(str(module))


def _declare(function: Function, module: Any) -> Any:
    signature = signature_of(function)
    returned, *parameters = map(cpu_target.target_context.get_value_type, (signature.return_type, *signature.args))
    plain = ir.Function(module, ir.FunctionType(returned, parameters), function.symbol)
    if isinstance(function, Entry) and returned == ir.IntType(1):
        plain.return_value.add_attribute("zeroext")  # ctypes reads a whole byte
    if function.always_inline:
        plain.attributes.add("alwaysinline")
    return plain


def _tables() -> Any:
    module = ir.Module()
    for table, symbol in table_symbols.items():
        data = bytearray(table.data)
        variable = ir.GlobalVariable(module, ir.ArrayType(ir.IntType(8), len(data)), symbol)
        variable.initializer, variable.global_constant, variable.align = variable.value_type(data), True, CACHE_LINE
    return binding.parse_assembly(str(module))


def _link(program: Any, module: Any) -> None:
    module.triple, module.data_layout = program.triple, program.data_layout
    program.link_in(module)


def _keep_only(program: Any, entries: set[str]) -> None:
    """What nothing outside can call, LLVM may inline, specialise and drop."""
    for value in (*program.functions, *program.global_variables):
        if not value.is_declaration and value.name not in entries:
            value.linkage = "internal"


def _optimise(program: Any, machine: Any) -> None:
    program.verify()
    passes = binding.create_pass_builder(machine, binding.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(program, passes)
