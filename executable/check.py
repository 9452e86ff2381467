"""Runs an executable as testers do, alone in an empty folder, and compares it with the engine of this checkout."""

import argparse
import gzip
import lzma
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
from build import with_suffix

from lancehead.engine.evaluation.eval_file import read_eval_file
from lancehead.engine.evaluation.network_file import NetworkWeights
from lancehead.engine.search.parameters import PARAMETERS
from lancehead.native.levels import usable_levels

COPIES = 3
DEPTH = "8"
STARTS = 9
SOURCE = [sys.executable, "-P", "-m", "lancehead"]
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

    def compiled_code(self) -> list[Path]:
        return [path for path in self.folder.rglob("engine-*.bin") if path.parent.name != "data"]

    def run(self, *arguments: str, typed: str = "", **variables: str) -> str:
        done = subprocess.run(
            [self.program, *arguments],
            cwd=self.folder,
            env=self.environment | variables,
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
    return subprocess.check_output(
        SOURCE, input=f"setoption name EvalFile value {evalfile or ''}\n{command}\n", text=True
    )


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

    for level in usable_levels():
        name = level.name if level.gathers_bits_quickly or "bmi2" not in level.abilities else "znver2"
        bench = sandbox.run("bench", DEPTH, NUMBA_CPU_NAME=name, NUMBA_CPU_FEATURES=level.features)
        expect(f"so does a {name}, with no compile", f"\n{nodes} " in bench and not sandbox.compiled_code(), bench)

    request = f"genfens 5 seed {2**63} book None "
    openings = sandbox.run(request, "quit")
    is_right = openings.count("info string genfens ") == 5 and from_source(evalfile, request).endswith(openings)
    expect("genfens gives the source's openings", is_right, openings)


def check_uci(sandbox: Sandbox, evalfile: Path | None, lists_parameters: bool) -> None:
    answer = sandbox.run(typed=f"uci\nisready\nposition fen {ROOK_ENDING}\ngo depth 1\n")
    default = "true" if evalfile and isinstance(read_eval_file(evalfile), NetworkWeights) else "false"
    expect(f"Use NNUE is {default} by default", f"Use NNUE type check default {default}" in answer, answer)
    expect("UCI gets a move, with no complaint", "bestmove" in answer and "info string" not in answer, answer)
    listed = sum(f"option name {parameter.name} " in answer for parameter in PARAMETERS)
    expect(f"{listed} parameters are listed", listed == lists_parameters * len(PARAMETERS), answer)


def start_and_kill(command: list[str], environment: dict[str, str] | None = None) -> tuple[float, float]:
    """The seconds until `readyok`, by the clock and of CPU."""
    began = time.perf_counter()
    with subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as engine:
        assert engine.stdin and engine.stdout
        engine.stdin.write(b"uci\nisready\n")
        said = b""
        while b"readyok" not in said:
            said += engine.stdout.read(1 << 16) or sys.exit(f"FAIL {command[0]} ended\n{said.decode()}")
        seconds = time.perf_counter() - began, sum(psutil.Process(engine.pid).cpu_times()[:4])
        engine.kill()
    return seconds


def check_starts(sandbox: Sandbox) -> None:
    # pip compiles an installation's Python, whereas a checkout's may be parsed at every start.
    subprocess.run([sys.executable, "-m", "compileall", "-q", Path(__file__).parent.parent / "engine"], check=True)
    before = sorted(sandbox.folder.rglob("*"))
    rounds = [(*start_and_kill([sandbox.program], sandbox.environment), *start_and_kill(SOURCE)) for _ in range(STARTS)]
    clock, cpu, source_clock, source_cpu = map(statistics.median, zip(*rounds, strict=True))
    times = f"{clock:.2f} s ({cpu:.2f} of CPU), against the source's {source_clock:.2f} ({source_cpu:.2f})"
    expect(f"readyok comes after {times}", cpu <= 2 * source_cpu, rounds)
    left = set(sandbox.folder.rglob("*")).difference(before)
    expect(f"{STARTS} killed copies leave nothing behind", not left, left)
    programs = [path for path in sandbox.home.rglob("lancehead/*") if "program-" not in str(path.parent)]
    expect("the cache holds one unpacked program", len(programs) == 1, programs)


def check_commands(sandbox: Sandbox) -> None:
    (sandbox.folder / "games.pgn.gz").write_bytes(gzip.compress(GAME.encode("windows-1251")))
    (sandbox.folder / "games.pgn.xz").write_bytes(lzma.compress(GAME.encode()))
    for command, text in COMMANDS:
        output = sandbox.run(*command.split())
        expect(command, text in output, output)
    expect("no temporary file is left", not any(sandbox.temporary.iterdir()), list(sandbox.temporary.iterdir()))


def check_board(sandbox: Sandbox) -> None:
    command = [sandbox.program, "board", "games.pgn.xz", "--depth", "2", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, cwd=sandbox.folder, env=sandbox.environment, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            said = server.stdout.readline().decode()
            expect("the board starts", address := re.search(r"http://[^#\s]+", said), said)
            browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            for page, text in (("", "<script"), ("api/collections", "games.pgn")):
                content = browser.open(address[0] + page, timeout=60).read().decode()
                expect(f"it serves /{page}", text in content, content)
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="example: python executable/check.py lancehead")
    parser.add_argument("executable", type=with_suffix, metavar="NAME")
    parser.add_argument("--evalfile", type=Path, metavar="FILE", help="the file that it was built with")
    parser.add_argument("--parameters", action="store_true", help="if it was built with this flag")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        sandbox = Sandbox(args.executable, Path(folder))
        check_openbench(sandbox, args.evalfile)
        check_uci(sandbox, args.evalfile, args.parameters)
        if sys.platform != "win32":
            check_starts(sandbox)
        check_commands(sandbox)
        check_board(sandbox)


if __name__ == "__main__":
    main()
