from collections import Counter

import pytest

from lancehead.lab.match.schedule import Schedule


@pytest.mark.parametrize("gauntlet", [False, True])
@pytest.mark.parametrize("engines", [2, 3, 4, 7])
@pytest.mark.parametrize("games", [1, 4, 5])
def test_every_pairing_plays_the_same_openings_with_fair_colours(engines, games, gauntlet):
    schedule = Schedule(engines, games, gauntlet)
    numbers = list(schedule.numbers())
    assert len(numbers) == schedule.games == games * (engines - 1 if gauntlet else engines * (engines - 1) // 2)
    assert len({(schedule.seats(number), schedule.opening(number)) for number in numbers}) == len(numbers)
    for pairing in schedule.pairings:
        openings = [schedule.opening(number) for number in numbers if set(schedule.seats(number)) == set(pairing)]
        assert openings == [game // 2 for game in range(games)]
    whites, blacks = (Counter(seats) for seats in zip(*map(schedule.seats, numbers), strict=True))
    assert all(abs(whites[seat] - blacks[seat]) <= games % 2 for seat in range(engines))
    assert set(numbers) < set(Schedule(engines, games + 1, gauntlet).numbers())
