# What PyInstaller packs. build.py runs it, and gives it the data folder and any start-up hooks.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

data, *hooks = sys.argv[1:]
analysis = Analysis(
    [str(Path(SPECPATH, "launcher.py"))],
    pathex=[str(Path(SPECPATH).parent / "engine")],
    hiddenimports=collect_submodules("lancehead"),  # commands are imported by name
    datas=[(data, "lancehead/data"), *collect_data_files("lancehead", excludes=["data"])],
    runtime_hooks=hooks,
    excludes=["dask", "distributed", "matplotlib", "PIL", "pytest", "scipy", "setuptools", "tkinter", "yaml"],
    # The machine code is keyed by these sources, and another processor compiles ours again.
    module_collection_mode={"lancehead.compiled": "pyz+py", "numba._version": "pyz+py"},
)
# Every Linux has these. Our copies would be forced on the other engines of a match, which may need newer ones.
libraries = [entry for entry in analysis.binaries if not entry[0].startswith(("libstdc++.so", "libgcc_s.so"))]
EXE(PYZ(analysis.pure), analysis.scripts, libraries, analysis.datas, name="lancehead", upx=False)
