"""The results in PGN files, whichever program wrote them."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from lancehead.errors import InputError, printable
from lancehead.files.progress import announce, reading_bar
from lancehead.formats.pgn.games import BrokenGame, read_tags
from lancehead.lab.ratings.crosstable import WHITE_HALF_POINTS, Crosstable

MAX_PLAYERS = 2000  # the fit's time grows with the cube
_MAX_COMPLAINTS = 5
# As pairing programs name an empty seat, and as they and the servers mark a game that never began.
_BYE = re.compile(r"\W*(bye|spielfrei|freilos|exempt|descansa|vrij|not paired)\W*", re.IGNORECASE)
_NEVER_BEGUN = re.compile(r"\b(unplayed|not played|bye|no[- ]show|walk-?over|kampflos)\b", re.IGNORECASE)
_FORFEIT = re.compile(r"(?<!time )\b(forfeit|default)", re.IGNORECASE)  # it may also end a game under way


def read_results(paths: Sequence[Path], encoding: str | None = None) -> tuple[Crosstable, int]:
    """The crosstable, and how many games are left out of it. The causes are announced."""
    table = Crosstable()
    players: dict[str, int] = {}
    left_out: Counter[str] = Counter()
    without_moves = 0
    for tags in _tags_of_games(paths, encoding, left_out):
        names = [" ".join(printable(tags.get(side, "")).split()) for side in ("White", "Black")]
        if cause := _why_unrated(names, tags):
            left_out[cause] += 1
            continue
        white, black = (players.setdefault(name, len(players)) for name in names)
        if len(players) > MAX_PLAYERS:
            raise InputError(f"there are more than {MAX_PLAYERS:,} players, which is the most that can be rated")
        table.add(white, black, tags["Result"], _opening(tags))
        without_moves += _has_no_moves(tags)
    table.names = dict(enumerate(players))
    causes = ", ".join(f"{count:,} {cause}" for cause, count in left_out.items())
    if not table.games:
        raise InputError(f"{', '.join(map(str, paths))}: there is no game to rate ({causes})")
    if left_out:
        announce(f"games left out: {causes}")
    if 0 < without_moves < table.games:
        advice = 'to leave out one that was not played, tag it [Termination "unplayed"]'
        announce(f"games rated by their result alone, as they have no moves: {without_moves:,}; {advice}")
    return table, left_out.total()


def _tags_of_games(paths: Sequence[Path], encoding: str | None, left_out: Counter[str]) -> Iterator[Mapping[str, str]]:
    with reading_bar(*paths) as bar:
        for path in paths:
            for entry in read_tags(path, bar.update, encoding):
                if not isinstance(entry, BrokenGame):
                    yield entry
                    continue
                left_out["unreadable"] += 1
                if left_out["unreadable"] <= _MAX_COMPLAINTS:
                    announce(str(entry))


def _why_unrated(names: Sequence[str], tags: Mapping[str, str]) -> str | None:
    if any(map(_BYE.fullmatch, names)):
        return "with a bye"
    ending = tags.get("Termination", "")
    for name in filter(None, names):  # a server's sentence may name the winner
        ending = ending.replace(f"{name} won", "")
    if _NEVER_BEGUN.search(ending) or (_FORFEIT.search(ending) and _has_no_moves(tags)):
        return "unplayed"
    if tags["Result"] not in WHITE_HALF_POINTS:
        return "without a result"
    if not all(name.strip("?") for name in names):
        return "without both names"
    return "with one name on both sides" if names[0] == names[1] else None


def _has_no_moves(tags: Mapping[str, str]) -> bool:
    return tags.get("PlyCount") == "0"


def _opening(tags: Mapping[str, str]) -> str:
    """Runners give a pair one FEN, or one round, as in 7 or 7.2. To pair unrelated games by mistake does no harm."""
    return tags.get("FEN") or tags.get("Round", "").partition(".")[0]
