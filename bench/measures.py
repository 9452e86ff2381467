"""What compare.py measures. Each function runs one program once, and returns its figures by name."""

import os
import random
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

import chess
import psutil
from programs import NUMBA, Program, talking_to

from lancehead.engine.bench import POSITIONS
from lancehead.errors import InputError
from lancehead.formats.epd import read_epd
from lancehead.native.allocation import MEGABYTE

Figures = dict[str, float]
GAME_PLIES = 200
ENDURANCE_GAMES = 1000
SMALL_HASH, LARGE_HASH = 4, 4096  # a short search fills the small one, so all of it is in memory
PERFTS = (  # the start position and "Kiwipete", with their published counts
    (chess.STARTING_FEN, 6, 119_060_324),
    ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5, 193_690_690),
)


def middlegames() -> list[chess.Board]:
    return [record.board for record in read_epd(POSITIONS)][:12]


def perft(program: Program) -> Figures:
    with talking_to(program) as engine:
        engine.set_up()
        began = time.perf_counter()
        for fen, depth, count in PERFTS:
            if int(engine.ask(f"position fen {fen}\ngo perft {depth}", "Nodes searched")[-1].split()[-1]) != count:
                raise InputError(f"{program.name} miscounts perft {depth} of {fen}")
        seconds = time.perf_counter() - began
    return {"Perft (million nodes/s)": sum(count for *_, count in PERFTS) / seconds / 1e6}


def search(program: Program) -> Figures:
    return {"Search (million nodes/s)": _nodes_per_second(program, middlegames(), 150, threads=1) / 1e6}


def network(program: Program) -> Figures:
    speed = _nodes_per_second(program, middlegames(), 150, threads=1, with_network=True)
    return {"Search with a network (million nodes/s)": speed / 1e6}


def threads(program: Program) -> Figures:
    one, two = (_nodes_per_second(program, middlegames()[:3], 1000, count) for count in (1, 2))
    return {"Nodes of two threads against one": two / one}


def startup(program: Program) -> Figures:
    began = time.perf_counter()
    if program == NUMBA:
        subprocess.run(program.command, check=True)
        named = ready = time.perf_counter()
    else:
        with talking_to(program) as engine:
            engine.ask("uci", "uciok")
            named = time.perf_counter()
            engine.ask("isready", "readyok")
            ready = time.perf_counter()
    return {"Start to uciok (ms)": 1000 * (named - began), "Start to readyok (ms)": 1000 * (ready - began)}


def memory(program: Program) -> Figures:
    with talking_to(program) as engine:
        engine.set_up(Hash=SMALL_HASH)
        engine.ask(f"position fen {middlegames()[0].fen()}\ngo movetime 500", "bestmove")
        return {"Memory beyond Hash (MB)": _resident_megabytes(engine.pid) - SMALL_HASH}


def endurance(program: Program) -> Figures:
    """One process plays both sides of many quick games, which the node limit makes different."""
    figures = {}
    with talking_to(program, seconds=2 * ENDURANCE_GAMES) as engine:
        engine.set_up(Hash=SMALL_HASH)
        for game in range(1, ENDURANCE_GAMES + 1):
            engine.ask("ucinewgame\nisready", "readyok")
            moves: list[str] = []
            while len(moves) < GAME_PLIES // 2 and "0000" not in moves:
                answer = engine.ask(f"position startpos moves {' '.join(moves)}\ngo nodes {100 + game}", "bestmove")
                moves.append(answer[-1].split()[1])
            if game in (10, ENDURANCE_GAMES):
                figures[f"Memory beyond Hash after {game} games (MB)"] = _resident_megabytes(engine.pid) - SMALL_HASH
    return figures


def move(program: Program) -> Figures:
    """The game is sent as it grows, as a GUI sends it, and its last twenty moves are timed."""
    moves = _long_game()
    with talking_to(program) as engine:
        engine.set_up()
        times = [
            engine.time(f"position startpos moves {' '.join(moves[:plies])}\ngo nodes 1", "bestmove")
            for plies in range(2, GAME_PLIES + 1, 2)
        ][-20:]
    return {f"Fixed cost of a move near ply {GAME_PLIES} (ms)": 1000 * sum(times) / len(times)}


def newgame(program: Program) -> Figures:
    """The first clearing may also have to fetch the memory from the system."""
    if psutil.virtual_memory().available < 1.25 * LARGE_HASH * MEGABYTE:
        raise InputError(f"there is too little free memory for Hash {LARGE_HASH}")
    figures = {}
    with talking_to(program) as engine:
        engine.set_up(Hash=LARGE_HASH)
        for which in ("First", "Second"):
            engine.ask("position startpos\ngo movetime 200", "bestmove")
            seconds = engine.time("ucinewgame\nisready", "readyok")
            figures[f"{which} ucinewgame with Hash {LARGE_HASH} (ms)"] = 1000 * seconds
    return figures


def cold_compile(program: Program) -> Figures:
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        environment = os.environ | {"LANCEHEAD_CACHE_DIR": folder}
        subprocess.run([*program.command, "compile"], env=environment, capture_output=True, check=True)
        return {"Cold compile (s)": time.perf_counter() - began}


def last_effort(lines: Sequence[str]) -> tuple[int, int]:
    """The nodes and milliseconds of the last line that gives both. Some engines say nothing of their last stretch."""
    for line in reversed(lines):
        if (nodes := re.search(r" nodes (\d+)", line)) and (milliseconds := re.search(r" time (\d+)", line)):
            return int(nodes[1]), int(milliseconds[1])
    raise InputError("an engine does not report its nodes and time")


def _resident_megabytes(pid: int) -> float:
    process = psutil.Process(pid)  # on Windows, a virtual environment's Python is only a launcher
    return sum(each.memory_info().rss for each in (process, *process.children(recursive=True))) / MEGABYTE


def _nodes_per_second(
    program: Program, boards: Sequence[chess.Board], milliseconds: int, threads: int, with_network: bool = False
) -> float:
    efforts = []
    with talking_to(program) as engine:
        engine.set_up(Threads=threads, **{"Use NNUE": str(with_network).lower()})  # like against like
        for board in boards:
            engine.ask("ucinewgame\nisready", "readyok")
            efforts.append(
                last_effort(engine.ask(f"position fen {board.fen()}\ngo movetime {milliseconds}", "bestmove"))
            )
    nodes, spent = map(sum, zip(*efforts, strict=True))
    return 1000 * nodes / spent


def _long_game() -> list[str]:
    rng, board = random.Random(1), chess.Board()
    while board.ply() < GAME_PLIES:
        board.push(rng.choice(sorted(board.legal_moves, key=chess.Move.uci)))
        if board.is_game_over():
            board.reset()
    return [played.uci() for played in board.move_stack]


class Measure(NamedTuple):
    run: Callable[[Program], Figures]
    peers: tuple[str, ...]
    most_rounds: int = 1000


_ENGINES = ("Stockfish", "Ethereal", "Glaurung")
MEASURES = {
    "perft": Measure(perft, ("Stockfish",)),  # the others have no perft that counts in bulk
    "search": Measure(search, _ENGINES),
    "network": Measure(network, ("Stockfish",)),
    "threads": Measure(threads, ("Stockfish",)),
    "startup": Measure(startup, (NUMBA.name, *_ENGINES)),
    "memory": Measure(memory, _ENGINES, most_rounds=3),
    "endurance": Measure(endurance, (), most_rounds=1),
    "move": Measure(move, ("Stockfish",)),  # the others do not keep to so small a node limit
    "newgame": Measure(newgame, ("Stockfish",), most_rounds=2),
    "compile": Measure(cold_compile, (), most_rounds=1),
}
