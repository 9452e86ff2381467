"""Turns a program's folder into one file that unpacks itself once: `start.sh`, with an archive behind it."""

import hashlib
import sys
import tarfile
from pathlib import Path
from typing import BinaryIO

SCRIPT = Path(__file__).with_name("start.sh")
_COMPRESSION = 3  # more takes long over LLVM, and saves little
_OFFSET_DIGITS = 4


def pack(program: Path, output: BinaryIO) -> None:
    """The folder must hold a program named `lancehead`. It gains `contents`, by which the script checks it."""
    files = sorted(path for path in program.rglob("*") if path.is_file() and path.stat().st_size)
    (program / "contents").write_text("".join(f"{path.relative_to(program)}\n" for path in files))
    build = f"program-{_digest(program, files)}"
    megabytes = sum(path.lstat().st_size for path in files) // 2**20 + 1
    output.write(_script(build, megabytes))
    with tarfile.open(fileobj=output, mode="w:gz", compresslevel=_COMPRESSION) as archive:
        archive.add(program, build)


def _digest(program: Path, files: list[Path]) -> str:
    digest = hashlib.sha256((program / "contents").read_bytes())
    for path in files:
        with path.open("rb") as stream:
            digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()[:16]


def _script(build: str, megabytes: int) -> bytes:
    home = "${HOME:-/dev/null}"  # without a home, a folder that cannot be made
    caches = f"{home}/Library/Caches" if sys.platform == "darwin" else f"${{XDG_CACHE_HOME:-{home}/.cache}}"
    script = SCRIPT.read_text(encoding="ascii")
    for name, value in (("BUILD", build), ("CACHE", f"{caches}/lancehead"), ("MEGABYTES", str(megabytes))):
        script = script.replace(f"@{name}@", value)
    first_byte = len(script.replace("@OFFSET@", "0" * _OFFSET_DIGITS)) + 1
    assert len(str(first_byte)) == _OFFSET_DIGITS
    return script.replace("@OFFSET@", str(first_byte)).encode()
