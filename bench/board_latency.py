"""Times the board's answer to a move while it reviews games: python bench/board_latency.py games.pgn

Analyse is sent the moves of the file's first game. Play is sent the hints of a new game, and saves each before it
answers. The server's data goes to a temporary folder.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any
from urllib.request import ProxyHandler, build_opener

import chess.pgn

_OPENER = build_opener(ProxyHandler({}))
_PLAYED_MOVES, _PAUSE_SECONDS = 40, 0.1


def ask(address: str, body: object = None) -> tuple[Any, float]:
    """The answer, and the milliseconds that it took."""
    began = time.perf_counter()
    with _OPENER.open(address, None if body is None else json.dumps(body).encode()) as response:
        return json.load(response), 1000 * (time.perf_counter() - began)


def analysed(api: str, game: chess.pgn.Game) -> Iterator[float]:
    board, moves = game.board(), [move.uci() for move in game.mainline_moves()]
    for ply in range(1, len(moves) + 1):
        time.sleep(_PAUSE_SECONDS)
        yield ask(f"{api}position/moves", {"fen": board.fen(), "chess960": board.chess960, "moves": moves[:ply]})[1]


def played(api: str) -> Iterator[float]:
    path = f"{api}play/{ask(f'{api}play', {'side': 'white', 'elo': 2000, 'control': '10+0.2'})[0]}"
    game = ask(path)[0]
    for _ in range(_PLAYED_MOVES):
        if game["ending"]:
            return
        uci = ask(f"{path}/hint", {"seen": game["state"]})[0]["advice"]["uci"]
        answer, milliseconds = ask(f"{path}/move", {"seen": game["state"], "uci": uci})
        yield milliseconds
        game = answer["game"]
        game = game if game["ending"] else ask(f"{path}/reply", {"seen": game["state"]})[0]["game"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="enough games to keep the review busy for a minute")
    path = parser.parse_args().games
    with path.open(encoding="utf-8") as file:
        game = chess.pgn.read_game(file)
    command = [sys.executable, "-m", "lancehead", "board", path, "--port", "0", "--no-browser"]
    with tempfile.TemporaryDirectory() as folder:
        environment = {**os.environ, "XDG_DATA_HOME": folder, "WIN_PD_OVERRIDE_LOCAL_APPDATA": folder}
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
            try:
                api = re.search(r"http[^#\s]+", server.stdout.readline())[0] + "api/"
                for name, times in (("Analyse", list(analysed(api, game))), ("Play", list(played(api)))):
                    print(f"{name}: {len(times)} moves, median {median(times):.0f} ms, most {max(times):.0f} ms")
                if not ask(f"{api}practice")[0]["unreviewed"]:
                    sys.exit("The review ended before the measurement did: give more games.")
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
