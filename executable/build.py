"""Packs Lancehead, its machine code and Python into one executable file."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import archive

from lancehead.engine.evaluation import network_file, weights
from lancehead.engine.evaluation.eval_file import read_eval_file
from lancehead.engine.probes.tablebases import builtin
from lancehead.errors import InputError, describe
from lancehead.files.atomic import check_writable, replacing
from lancehead.files.inputs import check_not_an_input, open_input
from lancehead.native import cache, compiler

HERE = Path(__file__).resolve().parent
SUFFIX = ".exe" if sys.platform == "win32" else ""


def with_suffix(name: str) -> Path:
    return Path(name.removesuffix(SUFFIX) + SUFFIX)


def add_evaluation(path: Path, data: Path) -> bool:
    """Put the file, checked and whole, in place of the built-in one. Returns whether it is a network."""
    try:
        chosen = read_eval_file(path)
    except InputError as error:
        raise InputError(f"EVALFILE must be a Lancehead network or weights file: {error}") from None
    if isinstance(chosen, weights.Weights):
        weights.write_weights(data / weights.BUILT_IN.name, chosen)
        return False
    with open_input(path) as stream:
        (data / network_file.BUILT_IN.name).write_bytes(stream.read())
    return True


def add_machine_code(data: Path) -> None:
    """For this very processor too: on OpenBench, the machine that builds is the one that plays."""
    print("Compiling for each processor level; this takes about a minute", flush=True)
    for path in compiler.compile_to_ship(HERE.parent / "build" / "machine-code", [compiler.NATIVE, compiler.LEVELS]):
        shutil.copy(path, data)


def add_tablebases(data: Path) -> None:
    shutil.copytree(builtin.FOLDER, data / "tablebases", dirs_exist_ok=True)


def freeze(data: Path, folder: Path) -> Path:
    """PyInstaller's result: the program's folder, or on Windows one file."""
    settings = ["--log-level", "ERROR", "--workpath", folder / "work", "--distpath", folder]
    packager = [sys.executable, "-P", "-m", "PyInstaller", *settings, HERE / "lancehead.spec"]
    quickly = {"PYINSTALLER_ZLIB_COMPRESSION_LEVEL": "3"}  # the default takes long over LLVM, and saves little
    subprocess.run([*packager, "--", data], env=os.environ | quickly, check=True)
    return folder / f"lancehead{SUFFIX}"


def write_one_file(frozen: Path, output: Path) -> None:
    with replacing(output) as stream:
        if frozen.is_dir():
            archive.pack(frozen, stream)
        else:
            stream.write(frozen.read_bytes())
    output.chmod(0o755)


def build(output: Path, evalfile: Path | None, lists_parameters: bool) -> None:
    if output.is_dir():
        raise InputError(f"{output} is a folder; give the executable another name")
    check_not_an_input(output, [evalfile])
    check_writable(output)
    with tempfile.TemporaryDirectory() as folder:
        data = shutil.copytree(cache.EMBEDDED, Path(folder, "data"))
        has_network = bool(evalfile and add_evaluation(evalfile, data))
        (data / "built_with.json").write_text(json.dumps({"network": has_network, "parameters": lists_parameters}))
        add_tablebases(data)
        add_machine_code(data)
        print("Packing; this takes about a minute", flush=True)
        write_one_file(freeze(data, Path(folder)), output)
    print(f"Wrote {output} ({output.stat().st_size >> 20} MB)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="example: python executable/build.py lancehead")
    parser.add_argument("output", type=with_suffix, metavar="NAME", help="the file to write; Windows adds .exe")
    parser.add_argument("--evalfile", type=Path, metavar="FILE", help="a network or weights to play with by default")
    parser.add_argument("--parameters", action="store_true", help="list the search's parameters as UCI options")
    args = parser.parse_args()
    try:
        build(args.output, args.evalfile, args.parameters)
    except (InputError, OSError) as error:
        sys.exit(describe(error))
    except subprocess.CalledProcessError:
        sys.exit("the build failed, for the reason above")


if __name__ == "__main__":
    main()
