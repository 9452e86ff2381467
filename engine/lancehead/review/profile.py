"""How one player does over many games, and what they should work on."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from statistics import fmean
from typing import NamedTuple

import chess

from lancehead.coach.kinds import UNEXPLAINED, Advice, advice_for
from lancehead.coach.marks import ERRORS, Mark
from lancehead.coach.wording import side_name
from lancehead.formats.counts import counted
from lancehead.review.advice import BY_PHASE, FOR_AN_OPENING, FOR_THE_CLOCK
from lancehead.review.review import PHASES, Review, ReviewedMove, performance, side_of
from lancehead.review.wording import tag

TOPICS = 3
_CLOCK_BANDS = {"over half left": 0.5, "a quarter to half": 0.25, "a tenth to a quarter": 0.1, "under a tenth": 0}
_SHORT_OF_TIME = list(_CLOCK_BANDS)[2:]
# A slice of the moves is a weakness only if there is enough of it, and it is clearly worse than the rest.
_LEAST_MOVES, _LEAST_ERRORS, _LEAST_GAMES, _WORSE_BY = 20, 3, 3, 1.5


class Sample(NamedTuple):
    """One of the player's moves."""

    review: Review
    move: ReviewedMove
    clock_band: str | None

    @property
    def chances_lost(self) -> float:
        return max(self.move.judgement.chances_lost, 0) if self.move.judgement else 0

    @property
    def is_error(self) -> bool:
        return bool(self.move.judgement and self.move.judgement.mark in ERRORS)


class Row(NamedTuple):
    name: str
    games: int
    moves: int
    accuracy: float  # the mean of the games'
    average_loss: float
    marks: Counter[Mark]


class Topic(NamedTuple):
    advice: Advice
    evidence: str
    example: Sample


class _Weakness(NamedTuple):
    cost: float  # the winning chances that mending it would have saved
    advice: Advice
    evidence: str
    samples: list[Sample]


class Profile(NamedTuple):
    name: str
    results: Counter[str]  # won, drawn and lost
    overall: Row
    splits: dict[str, list[Row]]  # by phase, opening, kind and clock
    topics: list[Topic]


def profile_of(player: str, reviews: Iterable[Review]) -> Profile | None:
    """None if the player made no move."""
    samples, results, name = list[Sample](), Counter[str](), player
    for review in reviews:
        if (side := side_of(player, review.headers)) is not None:
            name = tag(review.headers, side_name(side))
            results.update(_result(review, side))
            samples += _samples(review, side)
    if not samples:
        return None
    errors = [sample for sample in samples if sample.is_error]
    phases, clocks = _split(samples, lambda each: each.move.phase), _split(samples, lambda each: each.clock_band)
    openings, kinds = _split(samples, _opening), _split(errors, _kind)
    splits = {
        "phase": [_row(phase, phases[phase]) for phase in PHASES if phase in phases],
        "opening": sorted((_row(*each) for each in openings.items()), key=lambda row: (-row.games, row.name)),
        "kind": sorted((_row(*each) for each in kinds.items()), key=lambda row: (-row.moves, row.name)),
        "clock": [_row(band, clocks[band]) for band in _CLOCK_BANDS if band in clocks],
    }
    return Profile(name, results, _row("all", samples), splits, _topics(samples))


def _result(review: Review, side: chess.Color) -> list[str]:
    win, loss = ("1-0", "0-1") if side == chess.WHITE else ("0-1", "1-0")
    return {win: ["won"], loss: ["lost"], "1/2-1/2": ["drawn"]}.get(review.headers["Result"], [])


def _samples(review: Review, side: chess.Color) -> Iterator[Sample]:
    moves = review.moves_by(side)
    at_first = left = moves[0].clock if moves else None
    for move in moves:
        share = left / at_first if at_first and left is not None else None
        band = None if share is None else next(band for band, least in _CLOCK_BANDS.items() if share >= least)
        yield Sample(review, move, band)
        left = move.clock


def _opening(sample: Sample) -> str:
    return f"{sample.review.opening}, as {side_name(sample.move.color)}"


def _kind(sample: Sample) -> str | None:
    return sample.move.judgement.kind if sample.move.judgement else None


def _split(samples: list[Sample], key: Callable[[Sample], str | None]) -> dict[str, list[Sample]]:
    groups = defaultdict(list)
    for sample in samples:
        if name := key(sample):
            groups[name].append(sample)
    return groups


def _row(name: str, samples: list[Sample]) -> Row:
    games = _split(samples, lambda each: str(each.review.number)).values()
    each_game = list(filter(None, (performance([sample.move for sample in game]) for game in games)))
    loss = fmean(sample.move.grade.loss for sample in samples)
    marks = sum((game.marks for game in each_game), Counter[Mark]())
    return Row(name, len(games), len(samples), fmean(game.accuracy for game in each_game), loss, marks)


def _topics(samples: list[Sample]) -> list[Topic]:
    topics: list[Topic] = []
    for weakness in sorted(_weaknesses(samples), key=lambda each: -each.cost)[:TOPICS]:
        example = _example(weakness.samples, taken=[topic.example for topic in topics])
        topics.append(Topic(weakness.advice, weakness.evidence, example))
    return topics


def _weaknesses(samples: list[Sample]) -> Iterator[_Weakness]:
    errors = [sample for sample in samples if sample.is_error]
    total = sum(error.chances_lost for error in errors)
    by_advice = defaultdict[Advice, list[Sample]](list)
    for kind, group in _split(errors, _kind).items():
        if advice := advice_for(kind):
            by_advice[advice] += group
    for advice, group in by_advice.items():
        cost = sum(error.chances_lost for error in group)
        evidence = f"{counted(len(group), 'error')}, making {cost / (total or 1):.0%} of all the chances thrown away."
        yield _Weakness(cost, advice, evidence, group)
    timed = [sample for sample in samples if sample.clock_band]
    yield from _weak_spot(FOR_THE_CLOCK, "With under a quarter of the time", timed, _is_hurried)
    for phase, advice in BY_PHASE.items():
        yield from _weak_spot(advice, f"In the {phase}", samples, lambda each, phase=phase: each.move.phase == phase)
    early = [sample for sample in samples if sample.move.phase == PHASES[0]]
    for name, group in _split(early, _opening).items():
        if len({sample.review.number for sample in group}) >= _LEAST_GAMES:
            advice = FOR_AN_OPENING._replace(title=name)
            yield from _weak_spot(advice, "In this opening", early, lambda each, name=name: _opening(each) == name)


def _is_hurried(sample: Sample) -> bool:
    return sample.clock_band in _SHORT_OF_TIME


def _weak_spot(
    advice: Advice, where: str, samples: list[Sample], is_inside: Callable[..., bool]
) -> Iterator[_Weakness]:
    inside, outside = ([each for each in samples if is_inside(each) == wanted] for wanted in (True, False))
    if min(len(inside), len(outside)) < _LEAST_MOVES or sum(each.is_error for each in inside) < _LEAST_ERRORS:
        return
    rate, usual = (fmean(each.is_error for each in group) for group in (inside, outside))
    excess = sum(each.chances_lost for each in inside) - len(inside) * fmean(each.chances_lost for each in outside)
    if rate >= _WORSE_BY * usual and excess > 0:
        evidence = f"{where}, {rate:.0%} of the moves are errors, against {usual:.0%} otherwise."
        yield _Weakness(excess, advice, evidence, inside)


def _example(samples: list[Sample], taken: list[Sample]) -> Sample:
    """The costliest error: if possible a new one, and one that can be explained."""
    errors = (sample for sample in samples if sample.is_error)
    return max(errors, key=lambda sample: (sample not in taken, _kind(sample) != UNEXPLAINED, sample.chances_lost))
