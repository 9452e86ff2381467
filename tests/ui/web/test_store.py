import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from chess.engine import Limit
from fsrs import Rating

from lancehead.errors import InputError
from lancehead.review.reviewer import Reviewer, start_engine
from lancehead.ui.web.store.database import Database
from lancehead.ui.web.store.games import Games
from lancehead.ui.web.store.schedule import Schedule
from reviewing import LOST_QUEEN, first_game

NOW = datetime(2026, 1, 1, tzinfo=UTC)


def game(white, black):
    return first_game(f'[White "{white}"]\n[Black "{black}"]\n\n{LOST_QUEEN}')


@pytest.fixture
def database():
    return Database(Path("board.sqlite"))


def review_all(games):
    with start_engine() as engine:
        reviewer = Reviewer(engine, Limit(depth=5))
        for each in games.unreviewed():
            games.keep_review(each, reviewer.with_exercises(reviewer.review(games.game(each))))


def test_only_the_players_own_mistakes_are_practised(database):
    games, schedule = Games(database), Schedule(database)
    collection, _ = games.add("one.pgn", [game("Ann", "Bob")])
    review_all(games)
    totals = []
    for player in (None, "Bob", "Ann"):
        games.set_player(collection, player)
        totals.append(schedule.standing().total)
    assert totals == [0, 0, 1]
    later, _ = games.add("two.pgn", [game("Cy", "Ann")])
    assert games.collection(later)["player"] == "Ann"


def test_a_player_without_a_name_can_be_chosen_but_is_never_guessed(database):
    games = Games(database)
    collection, _ = games.add("moves.pgn", [first_game(LOST_QUEEN)])
    review_all(games)
    games.set_player(collection, "White")
    assert Schedule(database).standing().total == 1
    assert games.collection(games.add("more.pgn", [first_game("1. d4 *")])[0])["player"] is None


def test_a_solved_exercise_comes_back_ever_later_and_a_missed_one_soon(database):
    games, schedule = Games(database), Schedule(database)
    games.add("games.pgn", [game("Ann", "Bob"), game("Cy", "Ann")])
    review_all(games)
    now, gaps = NOW, []
    for rating in (Rating.Good, Rating.Good, Rating.Good, Rating.Again):
        exercise = schedule.next(now).id
        due = schedule.record(exercise, rating, now)
        assert schedule.record(exercise, Rating.Again, now) == due and not schedule.next(now)  # as from a second tab
        gaps.append(datetime.fromisoformat(due) - now)
        now += gaps[-1]
    assert timedelta(days=1) <= gaps[0] < gaps[1] < gaps[2] and gaps[3] == timedelta(minutes=10)


def test_a_game_is_reviewed_once_and_stays_while_any_collection_has_it(database):
    games, schedule = Games(database), Schedule(database)
    first, [known, _] = games.add("march.pgn", [game("Ann", "Bob"), game("Ann", "Cy")])
    assert games.add("copy.pgn", [game("Ann", "Bob"), game("Ann", "Cy")])[0] == first
    review_all(games)
    _, [again, new] = games.add("april.pgn", [game("Ann", "Bob"), game("Ann", "Di")])
    assert again == known and games.unreviewed() == [new]
    games.remove(first)
    assert games.review(known) and schedule.standing().total == 1


def test_a_file_that_is_not_ours_is_left_alone():
    Path("text").write_text("Dear diary, " * 100)
    with closing(sqlite3.connect("other")) as other:
        other.execute("CREATE TABLE recipes (name)")
    for name, cause in (("text", "not a database"), ("other", "another program's database")):
        before = Path(name).read_bytes()
        with pytest.raises(InputError, match=cause):
            Database(Path(name))
        assert Path(name).read_bytes() == before
