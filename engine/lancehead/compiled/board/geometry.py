"""How the pieces move, worked out slowly in plain Python to fill the tables in `attacks`."""

from collections.abc import Iterator, Sequence

Steps = Sequence[tuple[int, int]]  # in files and ranks

ROOK_STEPS: Steps = ((1, 0), (-1, 0), (0, 1), (0, -1))
BISHOP_STEPS: Steps = ((1, 1), (1, -1), (-1, 1), (-1, -1))
KING_STEPS: Steps = (*ROOK_STEPS, *BISHOP_STEPS)
KNIGHT_STEPS: Steps = ((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2))
PAWN_STEPS: Sequence[Steps] = (((-1, 1), (1, 1)), ((-1, -1), (1, -1)))


def ray(square: int, step: tuple[int, int]) -> list[int]:
    """The one-square bitboards that are passed on the way from `square` to the edge."""
    file, rank, passed = square % 8, square // 8, []
    while 0 <= (file := file + step[0]) < 8 and 0 <= (rank := rank + step[1]) < 8:
        passed.append(1 << 8 * rank + file)
    return passed


def leaps(square: int, steps: Steps) -> int:
    return sum(sum(ray(square, step)[:1]) for step in steps)


def slides(square: int, steps: Steps, occupied: int = 0) -> int:
    reached = 0
    for step in steps:
        for target in ray(square, step):
            reached |= target
            if target & occupied:
                break
    return reached


def blocker_mask(square: int, steps: Steps) -> int:
    """The squares that can shorten a slide. The last of each ray cannot."""
    return sum(sum(ray(square, step)[:-1]) for step in steps)


def subsets(mask: int) -> Iterator[int]:
    """In rising order."""
    subset = 0
    yield subset
    while subset := (subset - mask) & mask:
        yield subset


def between(first: int, second: int) -> int:
    """The squares strictly between two that share a line."""
    for step in KING_STEPS:
        if 1 << second in (passed := ray(first, step)):
            return sum(passed[: passed.index(1 << second)])
    return 0


def ray_through(origin: int, through: int) -> int:
    """The squares from next to `origin`, through `through`, to the edge."""
    return sum(sum(passed) for step in KING_STEPS if 1 << through in (passed := ray(origin, step)))
