"""Runs an executable as testers do, alone in an empty folder, and compares it with the engine of this checkout."""

import argparse
import gzip
import lzma
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from build import is_network, with_suffix

COPIES = 3
DEPTH = "8"
GAME = (
    '[White "Белый"]\n[Black "Чёрный"]\n[Result "1-0"]\n\n1. e4 {Хороший ход} e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n'
)
ROOK_ENDING = "8/8/8/4k3/8/8/8/R3K3 w - - 0 1"
# Between them these need every library, data file and kind of helper process. Each has text that it must print.
COMMANDS = [
    ("compile", "inside this program"),
    ("book show", "e2e4"),
    ("book build games.pgn.gz games.pgn.xz --output my.bin", "2 used"),
    ("analyse games.pgn.gz --depth 2 --html report.html", "Чёрный"),
    ("tree tictactoe XO./.X./..O --html tree.html", "alpha-beta"),
    ("match lancehead in-process --depth 1 --games 2", "Games  2"),
    ("play", "Type a move"),
    ("learn generate --positions 300 --depth 1 --concurrency 1 --output games.records", "games.records"),
]


class Sandbox:
    """A copy of the executable with an empty home, and none of the variables that could lead it to Python."""

    def __init__(self, executable: Path, folder: Path) -> None:
        self.folder, self.home, self.temporary = folder, folder / "home", folder / "temporary"
        self.home.mkdir()
        self.temporary.mkdir()
        self.program = shutil.copy(executable, folder)
        kept = ("SYSTEMROOT", "NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES")
        self.environment = {name: os.environ[name] for name in kept if name in os.environ}
        self.environment |= dict.fromkeys(("HOME", "USERPROFILE", "PATH"), str(self.home))
        self.environment |= dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(self.temporary))

    def run(self, *arguments: str, typed: str = "") -> str:
        done = subprocess.run(
            [self.program, *arguments],
            cwd=self.folder,
            env=self.environment,
            input=typed,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=300,
        )
        if done.returncode or "Traceback" in done.stdout:
            sys.exit(f"FAIL {' '.join(arguments)}: exit status {done.returncode}\n{done.stdout}")
        return done.stdout


def from_source(evalfile: Path | None, command: str) -> str:
    options = {}
    if evalfile:
        options = {"NNUE File": evalfile, "Use NNUE": "true"} if is_network(evalfile) else {"EvalFile": evalfile}
    lines = [*(f"setoption name {name} value {value}" for name, value in options.items()), command, ""]
    return subprocess.check_output([sys.executable, "-P", "-m", "lancehead"], input="\n".join(lines), text=True)


def expect(claim: str, holds: object, evidence: object) -> None:
    if not holds:
        sys.exit(f"FAIL {claim}\n{evidence}")
    print(f"ok   {claim}", flush=True)


def check_openbench(sandbox: Sandbox, evalfile: Path | None) -> None:
    nodes = re.findall(r"\d+ nodes", from_source(evalfile, f"bench {DEPTH}"))[-1]
    with ThreadPoolExecutor(COPIES) as pool:
        benches = list(pool.map(lambda _: sandbox.run("bench", DEPTH), range(COPIES)))
    are_right = all(re.search(rf"^{nodes} \d+ nps\n\Z", bench, re.MULTILINE) for bench in benches)
    expect(f"{COPIES} copies at once count {nodes}, as the source does", are_right, benches)

    request = f"genfens 5 seed {2**63} book None "
    openings = sandbox.run(request, "quit")
    is_right = openings.count("info string genfens ") == 5 and from_source(evalfile, request).endswith(openings)
    expect("genfens gives the source's openings", is_right, openings)


def check_uci(sandbox: Sandbox, evalfile: Path | None) -> None:
    answer = sandbox.run(typed=f"uci\nisready\nposition fen {ROOK_ENDING}\ngo depth 1\n")
    default = "true" if evalfile and is_network(evalfile) else "false"
    expect(f"Use NNUE is {default} by default", f"Use NNUE type check default {default}" in answer, answer)
    expect("UCI gets a move, with no complaint", "bestmove" in answer and "info string" not in answer, answer)
    expect("the home is still empty", not any(sandbox.home.iterdir()), list(sandbox.home.rglob("*")))


def check_commands(sandbox: Sandbox) -> None:
    (sandbox.folder / "games.pgn.gz").write_bytes(gzip.compress(GAME.encode("windows-1251")))
    (sandbox.folder / "games.pgn.xz").write_bytes(lzma.compress(GAME.encode()))
    for command, text in COMMANDS:
        output = sandbox.run(*command.split())
        expect(command, text in output, output)
    expect("no temporary file is left", not any(sandbox.temporary.iterdir()), list(sandbox.temporary.iterdir()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="example: python executable/check.py lancehead")
    parser.add_argument("executable", type=with_suffix, metavar="NAME")
    parser.add_argument("--evalfile", type=Path, metavar="FILE", help="the file that it was built with")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        sandbox = Sandbox(args.executable, Path(folder))
        check_openbench(sandbox, args.evalfile)
        check_uci(sandbox, args.evalfile)
        check_commands(sandbox)


if __name__ == "__main__":
    main()
