"""How a module in `detectors` declares its kinds and detectors, so that a new kind touches no other file."""

from collections.abc import Callable, Mapping
from enum import IntEnum, auto
from typing import NamedTuple, TypeVar

from lancehead.coach.case import Case, Step
from lancehead.coach.findings import Finding
from lancehead.coach.wording import Phrase


class Advice(NamedTuple):
    """What a coach would tell a player who often makes errors of some kind."""

    title: str
    text: str


class Rank(IntEnum):
    """Of several true causes, the one that comes first here is named."""

    MATE = auto()
    DRAW = auto()
    SHORT_WIN = auto()
    PIECE = auto()
    ENDING = auto()
    LONG_MATE = auto()
    PAWN = auto()
    WRONG_TAKER = auto()
    MISSED_KEY_MOVE = auto()
    CONCESSION = auto()  # the move itself gives something up
    ALLOWED_KEY_MOVE = auto()
    IDEA = auto()
    WEAKNESS = auto()
    BARE_RESULT = auto()


class Force(IntEnum):
    """Of several things that a move does, the one that comes first here is named."""

    AT_THE_KING = auto()
    CAPTURE = auto()
    SHARP = auto()
    LASTING = auto()
    FORCING = auto()
    THREATENING = auto()  # it takes a search to see
    USEFUL = auto()
    ROUTINE = auto()  # it tells what a good move is for, but is too slight to be the cause of a mistake


class Idea(NamedTuple):
    """What a move does short of winning material. It serves for a hint, and for a move that was missed or allowed."""

    kind: str
    clause: Phrase  # as in "takes the open d-file"
    plies: int = 1  # how much of the line it takes to show this
    title: str = ""  # as in "the pawn break"
    kind_if_allowed: str = ""  # if that is another, as a missed capture is the other side's dropped pawn
    force: Force = Force.ROUTINE  # set by `idea_of`


CauseDetector = Callable[[Case], Finding | None]
IdeaDetector = Callable[[Step], Idea | None]
_Detector = TypeVar("_Detector")
_Order = TypeVar("_Order", Rank, Force)

ADVICE: dict[str, Advice | None] = {}
CAUSES: dict[CauseDetector, Rank] = {}
IDEAS: dict[IdeaDetector, Force] = {}


def kind(name: str, advice: Advice | None = None) -> str:
    """Declare a kind, and return its name. Names are written to PGN and JSON, so they never change."""
    assert name not in ADVICE, name
    ADVICE[name] = advice
    return name


def cause(rank: Rank) -> Callable[[CauseDetector], CauseDetector]:
    """Declare a detector that says why a move is an error."""

    def declare(detector: CauseDetector) -> CauseDetector:
        CAUSES[detector] = rank
        return detector

    return declare


def idea(force: Force) -> Callable[[IdeaDetector], IdeaDetector]:
    """Declare a detector that says what a move does."""

    def declare(detector: IdeaDetector) -> IdeaDetector:
        IDEAS[detector] = force
        return detector

    return declare


def idea_of(step: Step, slightest: Force = Force.ROUTINE, *, after_taking: bool = False) -> Idea | None:
    """The most forceful thing that the move does, or with `after_taking`, that it does besides its capture."""
    for detect, force in in_order(IDEAS):
        if force <= slightest and not (after_taking and force == Force.CAPTURE) and (found := detect(step)):
            return found._replace(force=force)
    return None


def in_order(detectors: Mapping[_Detector, _Order]) -> list[tuple[_Detector, _Order]]:
    """Equals go by their module's name and their place in it, whichever was imported first."""
    return sorted(detectors.items(), key=lambda item: (item[1], item[0].__module__))
