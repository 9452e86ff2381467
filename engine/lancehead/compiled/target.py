"""The processor that machine code is made for, and LLVM's code generator for it."""

import os
from functools import cache
from typing import Any, NamedTuple

from llvmlite import binding

_SLOW_TO_GATHER_BITS = ("bdver4", "znver1", "znver2")  # x86 has the instruction in BMI2, but AMD emulated it at first


class Processor(NamedTuple):
    """The name and the features are spelt as in LLVM."""

    name: str
    features: str
    gathers_bits_quickly: bool

    @property
    def abilities(self) -> set[str]:
        return {feature[1:] for feature in self.features.split(",") if feature.startswith("+")}


@cache
def this_processor() -> Processor:
    """The one that is running, unless numba's own variables name another."""
    name = os.environ.get("NUMBA_CPU_NAME")
    features = os.environ.get("NUMBA_CPU_FEATURES", "" if name else _host_features())
    name = name or binding.get_host_cpu_name()
    return Processor(name, features, "+bmi2" in features.split(",") and name not in _SLOW_TO_GATHER_BITS)


def _host_features() -> str:
    try:
        return str(binding.get_host_cpu_features().flatten())
    except RuntimeError:  # LLVM cannot list them on every system
        return ""


def target_machine(processor: Processor) -> Any:
    """LLVM's code generator, set up for code that is loaded into a running process."""
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    name, features = processor.name, processor.features
    target = binding.Target.from_triple(binding.get_process_triple())
    if target.triple.startswith("x86_64") and "linux" in target.triple:
        # Short addresses and direct calls. They need the code and its tables loaded side by side.
        return target.create_target_machine(name, features, opt=3, reloc="pic", codemodel="small", jit=True)
    relocation = "static" if target.name.startswith("x86") else "pic" if target.name.startswith("ppc") else "default"
    return target.create_target_machine(name, features, opt=3, reloc=relocation, codemodel="jitdefault", jit=True)
