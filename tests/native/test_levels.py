"""The code that a wheel or an executable carries. Building the whole engine for each level is left to `make wheel`."""

import pytest
from llvmlite import binding

from lancehead.compiled.target import this_processor
from lancehead.native import cache, levels
from lancehead.native.levels import LEVELS, usable_levels

V4, V3, V3_WITHOUT_GATHERING, V2 = LEVELS["x86_64"]
on_x86 = pytest.mark.skipif(levels.architecture() != "x86_64", reason="these are x86's levels")


@pytest.fixture
def run_on(monkeypatch):
    def choose(name, features):
        with monkeypatch.context() as patch:
            patch.setenv("NUMBA_CPU_NAME", name)
            patch.setenv("NUMBA_CPU_FEATURES", features)
            processor = this_processor.__wrapped__()
        monkeypatch.setattr(levels, "this_processor", lambda: processor)

    return choose


@on_x86
@pytest.mark.parametrize(
    ("name", "features", "expected"),
    [
        ("znver4", V4.features + ",+avx512vnni", [V4]),
        ("knl", V3.features + ",+avx512f,+avx512cd,-avx512bw", [V3]),
        ("haswell", V3.features, [V3]),
        ("znver2", V3.features, [V3_WITHOUT_GATHERING]),
        ("skylake", V3.features.replace("+avx2", "-avx2"), [V2]),  # as a virtual machine may hide it
        ("core2", "+cx16,+sse3,+ssse3,-popcnt", []),
        ("generic", "", []),
    ],
)
def test_a_processor_gets_the_best_level_that_it_runs_well(run_on, name, features, expected):
    run_on(name, features)
    assert usable_levels()[:1] == expected


@on_x86
def test_features_are_spelt_as_llvm_reports_them():
    assert V4.abilities <= binding.get_host_cpu_features().keys()


@on_x86
def test_native_code_comes_first_and_a_damaged_level_gives_way_to_the_next(run_on, tmp_path, monkeypatch):
    run_on("haswell", V3.features)
    monkeypatch.setenv("LANCEHEAD_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(cache, "EMBEDDED", carried := tmp_path / "data")
    carried.mkdir()
    for level, code in ((V4, b"v4"), (V3, b"v3"), (V2, b"v2")):
        cache.write(carried, code, level)
    assert cache.read_ready_made() == b"v3"
    cache.code_path(carried, V3).write_bytes(cache.code_path(carried, V4).read_bytes())
    assert cache.read_ready_made() == b"v2"
    cache.write(tmp_path, b"native")
    assert cache.read_ready_made() == b"native"


def test_a_level_suits_any_numba_but_not_other_sources_or_the_checked_build(monkeypatch):
    key, before = cache.build_key.__wrapped__, cache.build_key(V2)
    monkeypatch.setattr(cache, "_numba_version", lambda: "0.1.0")
    monkeypatch.setattr(cache.llvmlite, "__version__", "0.1.0")
    assert key(V2) == before
    with monkeypatch.context() as patch:
        patch.setenv("NUMBA_BOUNDSCHECK", "yes")
        assert key(V2) != before
    monkeypatch.setattr(cache, "_sources_digest", lambda: b"edited")
    assert key(V2) != before
