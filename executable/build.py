"""Packs Lancehead, its machine code and Python into one executable file."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from lancehead.engine.evaluation import network_file, weights
from lancehead.engine.probes.tablebases import builtin
from lancehead.errors import InputError, describe
from lancehead.files.atomic import check_writable, write_atomically
from lancehead.files.inputs import check_not_an_input, open_input
from lancehead.native import cache

HERE = Path(__file__).resolve().parent
SUFFIX = ".exe" if sys.platform == "win32" else ""


def with_suffix(name: str) -> Path:
    return Path(name.removesuffix(SUFFIX) + SUFFIX)


def is_network(path: Path) -> bool:
    """By content: OpenBench names its files by their hashes."""
    with open_input(path) as stream:
        return stream.read(len(network_file.MAGIC)) == network_file.MAGIC


def add_evaluation(path: Path, data: Path) -> list[Path]:
    """Put the file, checked and whole, in place of the built-in one. Returns the start-up hooks that it needs."""
    if is_network(path):
        network_file.write_network(data / network_file.BUILT_IN.name, network_file.read_network(path))
        return [HERE / "network_by_default.py"]
    try:
        chosen = weights.read_weights(path)
    except InputError as error:
        raise InputError(f"EVALFILE must be a Lancehead network or weights file: {error}") from None
    weights.write_weights(data / weights.BUILT_IN.name, chosen)
    return []


def add_machine_code(data: Path) -> None:
    subprocess.run([sys.executable, "-P", "-m", "lancehead", "compile"], check=True)
    shutil.copy(cache.code_path(next(filter(cache.read, cache.folders()))), data)


def add_tablebases(data: Path) -> None:
    shutil.copytree(builtin.FOLDER, data / "tablebases", dirs_exist_ok=True)


def build(output: Path, evalfile: Path | None) -> None:
    if output.is_dir():
        raise InputError(f"{output} is a folder; give the executable another name")
    check_not_an_input(output, [evalfile])
    check_writable(output)
    with tempfile.TemporaryDirectory() as folder:
        data = shutil.copytree(cache.EMBEDDED, Path(folder, "data"))
        hooks = add_evaluation(evalfile, data) if evalfile else []
        add_tablebases(data)
        add_machine_code(data)
        print("Packing; this takes about a minute", flush=True)
        settings = ["--log-level", "ERROR", "--workpath", Path(folder, "work"), "--distpath", folder]
        packager = [sys.executable, "-P", "-m", "PyInstaller", *settings, HERE / "lancehead.spec"]
        quickly = {"PYINSTALLER_ZLIB_COMPRESSION_LEVEL": "3"}  # the default takes long over LLVM, and saves little
        subprocess.run([*packager, "--", data, *hooks], env=os.environ | quickly, check=True)
        packed = Path(folder, "lancehead" + SUFFIX)
        write_atomically(output, packed.read_bytes())
        shutil.copymode(packed, output)
    print(f"Wrote {output} ({output.stat().st_size >> 20} MB)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="example: python executable/build.py lancehead")
    parser.add_argument("output", type=with_suffix, metavar="NAME", help="the file to write; Windows adds .exe")
    parser.add_argument("--evalfile", type=Path, metavar="FILE", help="a network or weights to play with by default")
    args = parser.parse_args()
    try:
        build(args.output, args.evalfile)
    except (InputError, OSError) as error:
        sys.exit(describe(error))
    except subprocess.CalledProcessError:
        sys.exit("the build failed, for the reason above")


if __name__ == "__main__":
    main()
