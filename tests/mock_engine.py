"""A UCI engine that plays arbitrary legal moves, and misbehaves on request. Run it as a script."""

import argparse
import os
import random
import subprocess
import sys
import time
from pathlib import Path

import chess

OPTIONS = """option name Hash type spin default 16 min 1 max 64
option name Own Book type check default true
option name Ponder type check default false"""


def misbehave(fault):
    if fault == "crash":
        print("out of cheese", file=sys.stderr, flush=True)
        os._exit(3)
    if fault == "hang":
        time.sleep(120)  # deaf even to the end of its input
    return {"illegal": "a1a1", "null": "0000", "none": "(none)"}[fault]


def set_up(words, chess960):
    end = words.index("moves") if "moves" in words else len(words)
    board = chess.Board(chess.STARTING_FEN if words[0] == "startpos" else " ".join(words[1:end]), chess960=chess960)
    for move in words[end + 1 :]:
        board.push_uci(move)
    return board


def choose(board):
    moves = list(board.legal_moves)
    return random.Random(board.fen()).choice(moves).uci() if moves else "0000"


def expected_reply(board, move, manner):
    """What another mock will answer, or for a "miss" some other move."""
    after = board.copy()
    after.push_uci(move)
    reply = choose(after)
    return (
        reply if manner == "hit" else next((other.uci() for other in after.legal_moves if other.uci() != reply), reply)
    )


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--log", type=Path, help="a folder for a file named by the process id, with all input")
    parser.add_argument("--name", default="Mock")
    parser.add_argument("--score", default="cp 0")
    parser.add_argument("--move")
    parser.add_argument("--fault")
    parser.add_argument("--after", type=int, default=0, help="searches before the fault")
    parser.add_argument("--think", type=float, default=0)
    parser.add_argument("--settle", type=float, default=0, help="seconds that ucinewgame takes")
    parser.add_argument("--ponder", choices=["hit", "miss"], help="how to guess the reply")
    parser.add_argument("--no-chess960", action="store_true")
    parser.add_argument("--wrapped", action="store_true", help="be a wrapper around the real engine")
    args = parser.parse_args()
    if args.wrapped:
        sys.exit(subprocess.call([sys.executable, *(word for word in sys.argv if word != "--wrapped")]))
    log = (args.log / str(os.getpid())).open("a", buffering=1) if args.log else None
    board, chess960, searches, pondering = chess.Board(), False, 0, False
    for line in sys.stdin:
        if log:
            log.write(line)
        match line.split():
            case ["uci"]:
                variant = "" if args.no_chess960 else "option name UCI_Chess960 type check default false"
                print(f"A banner\nid name {args.name}\n{OPTIONS}\n{variant}\nuciok", flush=True)
            case ["isready"]:
                print("readyok", flush=True)
            case ["ucinewgame"]:
                time.sleep(args.settle)
            case ["setoption", "name", "UCI_Chess960", "value", value]:
                chess960 = value == "true"
            case ["position", *words]:
                board = set_up(words, chess960)
            case ["go", "ponder", *_]:
                if args.fault == "crash-pondering":
                    misbehave("crash")
                pondering = True
            case ["stop"] if pondering:
                pondering = False
                print(f"info depth 30 score cp 777\nbestmove {choose(board)}", flush=True)
            case ["go", *_] | ["ponderhit"]:
                pondering = False
                time.sleep(args.think)
                searches += 1
                move = args.move or choose(board)
                if args.fault not in (None, "crash-pondering") and searches > args.after:
                    move = misbehave(args.fault)
                print(f"info depth 6 score cp 1\ninfo depth 7 multipv 1 score {args.score} pv {move}")
                print("info depth 7 multipv 2 score cp -5\ninfo depth 8 currmove a1a2\ninfo string depth 9 score cp 9")
                reply = expected_reply(board, move, args.ponder) if args.ponder else "nonsense"
                print(f"bestmove {move} ponder {reply}", flush=True)
            case ["quit"]:
                return


if __name__ == "__main__":
    main()
