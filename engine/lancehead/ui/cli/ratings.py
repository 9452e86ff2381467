"""`lancehead ratings`: a rating list and a crosstable from games in PGN."""

import argparse
import difflib
import json
from pathlib import Path
from typing import TYPE_CHECKING

from lancehead.errors import InputError
from lancehead.ui.cli.arguments import add_encoding, real_number

if TYPE_CHECKING:
    from lancehead.lab.ratings.fit import Anchor

EXAMPLE = 'lancehead ratings games.pgn --anchor "Stockfish 15.1=3500"'
_rating = real_number(-100_000, 100_000)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("games", nargs="+", type=Path, metavar="GAMES", help="PGN from any program, or - for standard input")
    add("--anchor", metavar="NAME[=ELO]", help="fix this player's rating, by default at 0 (default: the mean is 0)")
    add("--json", action="store_true", help="print the ratings as JSON")
    add_encoding(parser)


def run(args: argparse.Namespace) -> int:
    from lancehead.lab.ratings.fit import rate
    from lancehead.lab.ratings.report import ratings_data, ratings_text
    from lancehead.lab.ratings.results import read_results

    table, left_out = read_results(args.games, args.encoding)
    groups = rate(table, None if args.anchor is None else _anchor(args.anchor, table.names))
    if args.json:
        print(json.dumps(ratings_data(table, groups) | {"left_out": left_out}, indent=2))
    else:
        print(ratings_text(table, groups))
    return 0


def _anchor(text: str, names: dict[int, str]) -> "Anchor":
    from lancehead.lab.ratings.fit import Anchor

    players = {name: player for player, name in names.items()}
    name, _, elo = (text, "", "0") if text in players or "=" not in text else text.rpartition("=")
    if (player := players.get(name.strip())) is None:
        nearest = ", ".join(map(repr, difflib.get_close_matches(name, players, cutoff=0)))
        raise InputError(f"--anchor: no player is called {name!r}; the nearest names are {nearest}")
    try:
        return Anchor(player, _rating(elo))
    except argparse.ArgumentTypeError as error:
        raise InputError(f"--anchor: {error}") from None
