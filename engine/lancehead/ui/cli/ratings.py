"""`lancehead ratings`: a rating list and a crosstable from games in PGN."""

import argparse
import difflib
import json
from pathlib import Path

from lancehead.errors import InputError
from lancehead.ui.cli.arguments import add_encoding, real_number

EXAMPLE = 'lancehead ratings games.pgn --anchor "Stockfish 15.1=3500"'
MAX_ANCHOR_GAP = 5000  # farther apart, expected scores are lost in rounding
_rating = real_number(-100_000, 100_000)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("games", nargs="+", type=Path, metavar="GAMES", help="PGN from any program, or - for standard input")
    meaning = "fix this player's rating, by default at 0; may be repeated (default: the mean is 0)"
    add("--anchor", action="append", default=[], metavar="NAME[=ELO]", help=meaning)
    add("--json", action="store_true", help="print the ratings as JSON")
    add_encoding(parser)


def run(args: argparse.Namespace) -> int:
    from lancehead.lab.ratings.fit import rate
    from lancehead.lab.ratings.report import ratings_data, ratings_text
    from lancehead.lab.ratings.results import read_results

    table, left_out = read_results(args.games, args.encoding)
    groups = rate(table, _anchors(args.anchor, table.names))
    if args.json:
        print(json.dumps(ratings_data(table, groups) | {"left_out": left_out}, indent=2))
    else:
        print(ratings_text(table, groups))
    return 0


def _anchors(texts: list[str], names: dict[int, str]) -> dict[int, float]:
    anchors: dict[int, float] = {}
    for player, elo in (_anchor(text, names) for text in texts):
        if anchors.setdefault(player, elo) != elo:
            raise InputError(f"--anchor: {names[player]!r} cannot be rated both {anchors[player]:g} and {elo:g}")
    if anchors and max(anchors.values()) - min(anchors.values()) > MAX_ANCHOR_GAP:
        raise InputError(f"--anchor: the ratings may be at most {MAX_ANCHOR_GAP} apart")
    return anchors


def _anchor(text: str, names: dict[int, str]) -> tuple[int, float]:
    players = {name: player for player, name in names.items()}
    name, _, elo = (text, "", "0") if text in players or "=" not in text else text.rpartition("=")
    if (player := players.get(name.strip())) is None:
        nearest = ", ".join(map(repr, difflib.get_close_matches(name, players, cutoff=0)))
        raise InputError(f"--anchor: no player is called {name!r}; the nearest names are {nearest}")
    try:
        return player, _rating(elo)
    except argparse.ArgumentTypeError as error:
        raise InputError(f"--anchor: {error}") from None
