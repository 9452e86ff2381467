"""How one player does over many games, and what they should work on."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from statistics import fmean
from typing import NamedTuple

import chess

from lancehead.coach.kinds import UNEXPLAINED, Advice, advice_for
from lancehead.coach.marks import Mark
from lancehead.formats.counts import counted
from lancehead.formats.pgn.clocks import starting_time
from lancehead.formats.players import side_name, side_of, tag
from lancehead.review.advice import BY_PHASE, FOR_AN_OPENING, FOR_THE_CLOCK
from lancehead.review.record import PHASES, Review, ReviewedMove, performance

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
        return self.move.is_error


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
    book_moves: float | None  # the mean length of the games' stay in the book, if any began there
    left_the_book: int  # the games in which this player left it first


def profile_of(player: str, reviews: Iterable[Review]) -> Profile | None:
    """The sum of the games in which the player made a move, or None if there are none."""
    samples, results, name, stays = list[Sample](), Counter[str](), player, []
    for review in reviews:
        if (side := side_of(player, review.headers)) is not None and review.moves_by(side):
            name = tag(review.headers, side_name(side))
            results.update(_result(review, side))
            samples += _samples(review, side)
            stays += [review.opening.book_plies / 2] * bool(review.opening.book_plies)
    if not samples:
        return None
    errors = [sample for sample in samples if sample.is_error]
    phases, clocks = _split(samples, lambda each: each.move.phase), _split(samples, lambda each: each.clock_band)
    openings, kinds = _by_opening(samples), defaultdict[str, list[Sample]](list)
    for error in errors:
        for kind in _kinds(error):
            kinds[kind].append(error)
    splits = {
        "phase": [_row(phase, phases[phase]) for phase in PHASES if phase in phases],
        "opening": sorted((_row(*each) for each in openings.items()), key=lambda row: (-row.games, row.name)),
        "kind": sorted((_row(*each) for each in kinds.items()), key=lambda row: (-row.moves, row.name)),
        "clock": [_row(band, clocks[band]) for band in _CLOCK_BANDS if band in clocks],
    }
    overall, departures = _row("all", samples), sum(map(_leaves_the_book, samples))
    return Profile(name, results, overall, splits, _topics(samples), fmean(stays) if stays else None, departures)


def _result(review: Review, side: chess.Color) -> list[str]:
    win, loss = ("1-0", "0-1") if side == chess.WHITE else ("0-1", "1-0")
    return {win: ["won"], loss: ["lost"], "1/2-1/2": ["drawn"]}.get(review.headers["Result"], [])


def _samples(review: Review, side: chess.Color) -> Iterator[Sample]:
    """A move is timed by the clock before it. Where that is missing, the clock after it is near enough."""
    moves = review.moves_by(side)
    at_first = _time_at_first(review, moves)
    for move, before in zip(moves, [at_first, *(move.clock for move in moves)], strict=False):
        left = move.clock if before is None else before
        share = left / at_first if at_first and left is not None else None
        band = None if share is None else next(band for band, least in _CLOCK_BANDS.items() if share >= least)
        yield Sample(review, move, band)


def _time_at_first(review: Review, moves: list[ReviewedMove]) -> float | None:
    """The first move's clock comes before the time control, since a player may have given odds or gone berserk."""
    first = next((move.clock for move in moves if move.clock is not None), None)
    if first is None or moves[0].clock is not None:
        return first
    return max(first, starting_time(review.headers) or 0)


def _opening(sample: Sample) -> str:
    return f"{sample.review.opening.family}, as {side_name(sample.move.color)}"


def _by_opening(samples: list[Sample]) -> dict[str, list[Sample]]:
    """Sites spell "Defense" one way and the repertoire another. Both go under the first that is met."""
    groups = _split(samples, lambda each: _opening(each).replace("Defense", "Defence"))
    return {_opening(group[0]): group for group in groups.values()}


def _leaves_the_book(sample: Sample) -> bool:
    departure = sample.review.opening.departure
    return departure is not None and departure.ply == sample.move.ply


def _kinds(sample: Sample) -> tuple[str, ...]:
    return sample.move.judgement.kinds if sample.move.judgement else ()


def _advice(sample: Sample) -> Advice | None:
    return next(map(advice_for, _kinds(sample)), None)


def _split(samples: list[Sample], key: Callable[[Sample], str | None]) -> dict[str, list[Sample]]:
    groups = defaultdict(list)
    for sample in samples:
        if name := key(sample):
            groups[name].append(sample)
    return groups


def _row(name: str, samples: list[Sample]) -> Row:
    games = _split(samples, lambda each: str(id(each.review))).values()
    each_game = list(filter(None, (performance([sample.move for sample in game]) for game in games)))
    loss = fmean(sample.move.grade.loss for sample in samples)
    marks = sum((game.marks for game in each_game), Counter[Mark]())
    return Row(name, len(games), len(samples), fmean(game.accuracy for game in each_game), loss, marks)


def _topics(samples: list[Sample]) -> list[Topic]:
    topics: list[Topic] = []
    for weakness in sorted(_weaknesses(_without_repeats(samples)), key=lambda each: -each.cost)[:TOPICS]:
        example = _example(weakness.samples, taken=[topic.example for topic in topics])
        topics.append(Topic(weakness.advice, weakness.evidence, example))
    return topics


def _without_repeats(samples: list[Sample]) -> list[Sample]:
    """Of a game's errors of one sort, only the costliest stays.

    A player who has not seen a fork misses it again on every move, and that is one oversight.
    """
    costliest: dict[tuple[int, object], Sample] = {}
    for error in sorted((sample for sample in samples if sample.is_error), key=lambda each: -each.chances_lost):
        assert error.move.judgement
        better = error.move.judgement.better
        costliest.setdefault((id(error.review), _advice(error) or (better and better.moves[0])), error)
    return [*(sample for sample in samples if not sample.is_error), *costliest.values()]


def _weaknesses(samples: list[Sample]) -> Iterator[_Weakness]:
    errors = [sample for sample in samples if sample.is_error]
    total = sum(error.chances_lost for error in errors)
    for advice in filter(None, dict.fromkeys(map(_advice, errors))):
        group = [error for error in errors if _advice(error) == advice]
        cost = sum(error.chances_lost for error in group)
        evidence = f"In {counted(len(group), 'game')}, making {cost / (total or 1):.0%} of the chances thrown away."
        yield _Weakness(cost, advice, evidence, group)
    timed = [sample for sample in samples if sample.clock_band]
    yield from _weak_spot(FOR_THE_CLOCK, "With under a quarter of the time", timed, _is_hurried)
    for phase, advice in BY_PHASE.items():
        yield from _weak_spot(advice, f"In the {phase}", samples, lambda each, phase=phase: each.move.phase == phase)
    early = [sample for sample in samples if sample.move.phase == PHASES[0]]
    for name, group in _by_opening(early).items():
        if len(games := {id(sample.review) for sample in group}) >= _LEAST_GAMES:
            advice = FOR_AN_OPENING._replace(title=name)
            yield from _weak_spot(advice, "In this opening", early, lambda each, games=games: id(each.review) in games)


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
        evidence = f"{where}, {rate:.0%} of the moves are errors, against {usual:.0%} otherwise, repeats apart."
        yield _Weakness(excess, advice, evidence, inside)


def _example(samples: list[Sample], taken: list[Sample]) -> Sample:
    """The costliest error: if possible a new one, and one that can be explained."""
    errors = (sample for sample in samples if sample.is_error)
    return max(errors, key=lambda sample: (sample not in taken, UNEXPLAINED not in _kinds(sample), sample.chances_lost))
