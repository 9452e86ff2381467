"""The processor levels that a wheel or an executable carries machine code for, so that it need not compile."""

from llvmlite import binding

from lancehead.compiled.target import Processor, this_processor

_V2 = "+cx16,+popcnt,+sahf,+sse3,+ssse3,+sse4.1,+sse4.2"
_V3 = f"{_V2},+avx,+avx2,+bmi,+bmi2,+f16c,+fma,+lzcnt,+movbe,+xsave"
_V4 = f"{_V3},+avx512f,+avx512bw,+avx512cd,+avx512dq,+avx512vl"
_X86 = (
    Processor("x86-64-v4", _V4, gathers_bits_quickly=True),
    Processor("x86-64-v3", _V3, gathers_bits_quickly=True),
    Processor("x86-64-v3", _V3, gathers_bits_quickly=False),  # AMD before Zen 3
    Processor("x86-64-v2", _V2, gathers_bits_quickly=False),
)
_ARM = (Processor("generic", "", gathers_bits_quickly=False),)  # every 64-bit one has NEON
LEVELS = {"x86_64": _X86, "aarch64": _ARM, "arm64": _ARM}  # by architecture, the fastest first


def architecture() -> str:
    return str(binding.get_process_triple()).partition("-")[0]


def levels() -> tuple[Processor, ...]:
    return LEVELS.get(architecture(), ())


def suits(level: Processor, processor: Processor) -> bool:
    return level.abilities <= processor.abilities and level.gathers_bits_quickly <= processor.gathers_bits_quickly


def usable_levels() -> list[Processor]:
    """Those that this processor runs well, the fastest first."""
    return [level for level in levels() if suits(level, this_processor())]
