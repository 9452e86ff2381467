"""A player's profile as text."""

from collections.abc import Iterator

from lancehead.coach.marks import ERRORS
from lancehead.errors import printable
from lancehead.formats.counts import counted
from lancehead.review.profile import Profile

SPLIT_TITLES = {"phase": "Phase", "opening": "Opening", "kind": "Kind of error", "clock": "Time on the clock"}
OPENINGS_SHOWN = 10


def record_text(profile: Profile) -> str:
    results = ", ".join(f"{profile.results[each]:,} {each}" for each in ("won", "drawn", "lost"))
    return f"{counted(profile.overall.games, 'game')} ({results})"


def book_text(profile: Profile) -> str:
    """For a profile that has `book_moves`."""
    first = f"{profile.name} was the first to leave it in {counted(profile.left_the_book, 'game')}"
    return f"The games stayed in the book for {profile.book_moves:.1f} moves on average. {first}."


def profile_text(profile: Profile) -> str:
    return "\n".join(map(printable, _profile_lines(profile)))


def _profile_lines(profile: Profile) -> Iterator[str]:
    overall = profile.overall
    yield f"{profile.name}: {record_text(profile)}"
    yield f"Accuracy {overall.accuracy:.0f}%, average loss {overall.average_loss:.0f} centipawns a move"
    for split, rows in profile.splits.items():
        shown = rows[:OPENINGS_SHOWN] if split == "opening" else rows
        if rows:
            yield ""
            symbols = "".join(f"{mark.symbol:>6}" for mark in ERRORS)
            yield f"{SPLIT_TITLES[split]:40}{'games':>6}{'moves':>7}{'accuracy':>10}{'loss':>6}{symbols}"
        for row in shown:
            counts = "".join(f"{row.marks[mark]:>6}" for mark in ERRORS)
            yield f"{row.name[:39]:40}{row.games:>6}{row.moves:>7}{row.accuracy:>9.0f}%{row.average_loss:>6.0f}{counts}"
        if len(rows) > len(shown):
            yield f"and {len(rows) - len(shown):,} more"
    if profile.book_moves is not None:
        yield from ("", book_text(profile))
    if profile.topics:
        yield from ("", "To work on")
    for number, topic in enumerate(profile.topics, start=1):
        review, move, _ = topic.example
        assert move.judgement
        yield f"{number}. {topic.advice.title}. {topic.evidence}"
        yield f"   {topic.advice.text}"
        yield f"   Game {review.number}, {move} {move.judgement.sentence}"
