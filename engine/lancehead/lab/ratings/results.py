"""The results in PGN files, whichever program wrote them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from lancehead.errors import InputError, printable
from lancehead.files.progress import announce, reading_bar
from lancehead.formats.pgn.games import BrokenGame, read_tags
from lancehead.lab.ratings.crosstable import WHITE_HALF_POINTS, Crosstable

MAX_PLAYERS = 2000  # the fit's time grows with the cube
_MAX_COMPLAINTS = 5


def read_results(paths: Sequence[Path], encoding: str | None = None) -> tuple[Crosstable, int]:
    """The crosstable, and how many games are left out of it. The causes are announced."""
    table = Crosstable()
    players: dict[str, int] = {}
    left_out: Counter[str] = Counter()
    for tags in _tags_of_games(paths, encoding, left_out):
        names = [" ".join(printable(tags.get(side, "")).split()) for side in ("White", "Black")]
        if cause := _why_unrated(names, tags["Result"]):
            left_out[cause] += 1
            continue
        white, black = (players.setdefault(name, len(players)) for name in names)
        if len(players) > MAX_PLAYERS:
            raise InputError(f"there are more than {MAX_PLAYERS:,} players, which is the most that can be rated")
        table.add(white, black, tags["Result"], _opening(tags))
    table.names = dict(enumerate(players))
    causes = ", ".join(f"{count:,} {cause}" for cause, count in left_out.items())
    if not table.games:
        raise InputError(f"{', '.join(map(str, paths))}: there is no game to rate ({causes})")
    if left_out:
        announce(f"games left out: {causes}")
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


def _why_unrated(names: Sequence[str], result: str) -> str | None:
    if result not in WHITE_HALF_POINTS:
        return "without a result"
    if not all(name.strip("?") for name in names):
        return "without both names"
    return "with one name on both sides" if names[0] == names[1] else None


def _opening(tags: Mapping[str, str]) -> str:
    """Runners give a pair one FEN, or one round, as in 7 or 7.2. To pair unrelated games by mistake does no harm."""
    return tags.get("FEN") or tags.get("Round", "").partition(".")[0]
