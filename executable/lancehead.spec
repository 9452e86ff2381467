# What PyInstaller packs. build.py runs it, and gives it the data folder.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

[data] = sys.argv[1:]
analysis = Analysis(
    [str(Path(SPECPATH, "launcher.py"))],
    pathex=[str(Path(SPECPATH).parent / "engine")],
    hiddenimports=[*collect_submodules("lancehead"), *collect_submodules("uvicorn")],  # both import by name
    datas=[(data, "lancehead/data"), *collect_data_files("lancehead", excludes=["data"])],
    excludes=["dask", "distributed", "matplotlib", "PIL", "pytest", "scipy", "setuptools", "tkinter", "yaml"],
    # The machine code is keyed by these sources, and another processor compiles ours again.
    module_collection_mode={"lancehead.compiled": "pyz+py", "numba._version": "pyz+py"},
)
# Every Linux has these, and its own suit its other libraries.
libraries = [entry for entry in analysis.binaries if not entry[0].startswith(("libstdc++.so", "libgcc_s.so"))]
if sys.platform == "win32":  # it has no shell for start.sh, so the file unpacks itself at every start
    EXE(PYZ(analysis.pure), analysis.scripts, libraries, analysis.datas, name="lancehead", upx=False)
else:
    program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="lancehead", upx=False)
    COLLECT(program, libraries, analysis.datas, name="lancehead", upx=False)
