"""The processor that the machine code is made for: this one, unless numba's own variables name another."""

import os
from typing import Any

from llvmlite import binding


def processor() -> tuple[str, str]:
    """Its name and features, as LLVM spells them."""
    if name := os.environ.get("NUMBA_CPU_NAME"):
        return name, os.environ.get("NUMBA_CPU_FEATURES", "")
    try:
        features = binding.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list them on every system
        features = ""
    return binding.get_host_cpu_name(), os.environ.get("NUMBA_CPU_FEATURES", features)


def gathers_bits_quickly() -> bool:
    """x86 has had the instruction since BMI2, but AMD emulated it slowly before Zen 3."""
    name, features = processor()
    return "+bmi2" in features.split(",") and name not in ("bdver4", "znver1", "znver2")


def target_machine() -> Any:
    """LLVM's code generator, set up for code that is loaded into a running process."""
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    name, features = processor()
    target = binding.Target.from_triple(binding.get_process_triple())
    if target.triple.startswith("x86_64") and "linux" in target.triple:
        # Short addresses and direct calls. They need the code and its tables loaded side by side.
        return target.create_target_machine(name, features, opt=3, reloc="pic", codemodel="small", jit=True)
    relocation = "static" if target.name.startswith("x86") else "pic" if target.name.startswith("ppc") else "default"
    return target.create_target_machine(name, features, opt=3, reloc=relocation, codemodel="jitdefault", jit=True)
