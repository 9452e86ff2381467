"""Times `lancehead book build` against `polyglot make-book`, on a file of games or on made-up ones that all differ."""

import argparse
import itertools
import math
import os
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import chess

from lancehead.ui.cli.arguments import whole_number

DEPTH, MOVES = 24, 40
MAX_RATIO = 8
_SHIELDS = {chess.WHITE: "e1 d2 e2 f2", chess.BLACK: "e8 d7 e7 f7"}


def one_sides_moves(rng: random.Random, color: chess.Color) -> list[str]:
    """Random moves in one half of the board, with the king behind its pawns, are legal whatever the other half does."""
    fixed = chess.SquareSet(map(chess.parse_square, _SHIELDS[color].split())).mask
    half = (1 << 32) - 1 << (0 if color == chess.WHITE else 32)
    board, words = chess.Board(), []
    for _ in range(MOVES):
        board.turn = color
        words.append(board.san_and_push(rng.choice(list(board.generate_legal_moves(~fixed, half)))).rstrip("+#"))
    return words


def make_up_games(path: Path, count: int) -> None:
    """Every White script meets every Black one, which is far quicker than playing each game."""
    rng, scripts = random.Random(0), range(math.isqrt(count - 1) + 1)
    whites = [
        " ".join(f"{n}. {word} %s" for n, word in enumerate(one_sides_moves(rng, chess.WHITE), 1)) for _ in scripts
    ]
    blacks = [tuple(one_sides_moves(rng, chess.BLACK)) for _ in scripts]
    with path.open("w") as file:
        for number, (white, black) in enumerate(itertools.islice(itertools.product(whites, blacks), count), 1):
            result = rng.choice(["1-0", "0-1", "1/2-1/2"])
            tags = {
                "Event": "?",
                "Site": "?",
                "Date": "?",
                "Round": number,
                "White": "A",
                "Black": "B",
                "Result": result,
            }
            file.writelines(f'[{name} "{value}"]\n' for name, value in tags.items())
            file.write(f"\n{white % black} {result}\n\n")


def measure(name: str, command: list[object], book: Path) -> float:
    """Print a row for one run, start-up included, and return its CPU seconds."""
    process = subprocess.Popen([*map(str, command), book], stdout=subprocess.DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        sys.exit(f"{name} failed")
    seconds, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10)
    print(f"{name:<10}{seconds:8.2f} s{megabytes:7,} MB{book.stat().st_size // 16:12,} moves", flush=True)
    return seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, epilog="example: python bench/book_speed.py --games 10000")
    parser.add_argument("file", type=Path, nargs="?", metavar="GAMES.pgn", help="default: made-up games")
    parser.add_argument("--games", type=whole_number(1, 10**8), default=10_000, help="to make up (default: 10000)")
    parser.add_argument("--alone", action="store_true", help="leave polyglot out")
    args = parser.parse_args()
    polyglot = shutil.which("polyglot") or shutil.which("polyglot", path="/usr/games")
    if not (polyglot or args.alone):
        sys.exit("polyglot is not installed: install it, or add --alone")

    lancehead = [sys.executable, "-m", "lancehead"]
    subprocess.run([*lancehead, "compile"], check=True, stdout=subprocess.DEVNULL)
    with tempfile.TemporaryDirectory() as folder:
        games, book = args.file or Path(folder, "games.pgn"), Path(folder, "book.bin")
        if not args.file:
            make_up_games(games, args.games)
        build = [*lancehead, "book", "build", games, "--depth", DEPTH, "--output"]
        ours = measure("Lancehead", build, book)
        if args.alone:
            return 0
        make_book = [polyglot, "make-book", "-pgn", games, "-max-ply", DEPTH, "-min-game", 1, "-bin"]
        ratio = ours / measure("polyglot", make_book, book)
    print(f"{ratio:.1f} times polyglot's CPU; the target is at most {MAX_RATIO}")
    return int(ratio > MAX_RATIO)


if __name__ == "__main__":
    sys.exit(main())
