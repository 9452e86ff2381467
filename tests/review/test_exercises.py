import io
from dataclasses import replace
from pathlib import Path

import chess
import chess.pgn
import pytest
from chess.engine import Limit

from lancehead.review.puzzles import is_puzzles, puzzle_texts
from lancehead.review.reviewer import Reviewer, start_engine
from lancehead.ui.cli.analyse.files import write_puzzles
from lancehead.ui.cli.main import main
from reviewing import LOST_QUEEN, MISSED_MATE, first_game

TWO_ROOKS = '[FEN "7k/5ppp/8/8/8/8/5PPP/RR4K1 w - - 0 1"]\n\n1. h3 *'
OF_THE_FIRST_RELEASE = """[Event "Puzzle 1"]
[FEN "3r2k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 30"]
[SetUp "1"]
[Annotator "Lancehead"]

{ White to move and mate in 2. } 30. Re8+ Rxe8 31. Rxe8#
{ The game went 30.h3?? Misses mate in 2: 30.Re8+ Rxe8 31.Rxe8#. } *

"""


@pytest.fixture(scope="module")
def reviewed(compiled):
    with start_engine() as engine:
        reviewer = Reviewer(engine, Limit(depth=6))
        yield lambda text, side=None: reviewer.with_exercises(reviewer.review(first_game(text)), side)


def sans(exercise, turn=0):
    board = exercise.answer.cut(2 * turn).end()
    return {board.san(move) for move in board.legal_moves if exercise.accepts(move, turn)}


def test_a_missed_mate_in_one_accepts_every_mate(reviewed):
    [exercise] = reviewed(TWO_ROOKS).exercises
    assert (exercise.task, sans(exercise)) == ("White to move and mate in 1.", {"Ra8#", "Rb8#"})


def test_every_mate_is_accepted_at_the_end_of_a_longer_one(reviewed):
    [exercise] = reviewed('[FEN "3r2k1/5ppp/8/8/Q7/8/4RPPP/4R1K1 w - - 0 1"]\n\n1. h3 *').exercises
    last = exercise.answer.cut(2).end()
    mates = {last.san(move) for move in last.legal_moves if last.san(move).endswith("#")}
    assert exercise.task == "White to move and mate in 2." and sans(exercise) == {"Re8+", "Qe8+"}
    assert sans(exercise, turn=1) == mates and (len(mates) == 2) == (exercise.answer.moves[0].uci() == "e2e8")


def test_a_blunder_with_many_cures_accepts_them_all(reviewed):
    [exercise] = reviewed("1. e3 e6 2. Ba6 *").exercises
    assert {"d4", "Nf3", "c4"} <= sans(exercise) and "Ba6" not in sans(exercise)
    assert exercise.ply == 3 and exercise.lesson.startswith("The game went 2.Ba6?? Hangs the bishop")


def test_every_mistake_of_the_side_asked_for_is_an_exercise(reviewed):
    game = '[FEN "3r2k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1"]\n\n1. Kh1 Kh8 2. Kg1 *'
    mistakes = [move for move in reviewed(game).moves if move.judgement and move.judgement.mark.symbol in ("?", "??")]
    assert len(mistakes) >= 3 and [each.ply for each in reviewed(game).exercises] == [move.ply for move in mistakes]
    assert [each.ply for each in reviewed(game, chess.BLACK).exercises] == [m.ply for m in mistakes if not m.color]


def test_a_puzzle_has_the_answer_as_its_main_line_and_the_other_good_moves_beside_it(reviewed):
    mate, choice = map(first_game, puzzle_texts([reviewed(MISSED_MATE), reviewed(TWO_ROOKS)]))
    assert mate.board().variation_san(mate.mainline_moves()) == "30. Re8+ Rxe8 31. Rxe8#"
    assert {line.san() for line in choice.variations} == {"Ra8#", "Rb8#"}


def test_no_file_holds_more_than_a_study_takes(reviewed):
    def write(count):
        stream = io.BytesIO()
        names = write_puzzles(stream, Path("p.pgn"), [replace(review, exercises=count * review.exercises)])
        return [text.count(b"[Event ") for text in (stream.getvalue(), *map(Path.read_bytes, names[1:]))]

    review = reviewed(TWO_ROOKS)
    assert write(130) == [64, 64, 2] and '"Puzzle 130"' in Path("p.part3.pgn").read_text()
    assert write(64) == [64] and not list(Path().iterdir())


def test_a_later_file_of_puzzles_never_replaces_a_stranger(capsys):
    Path("in.pgn").write_text(TWO_ROOKS)
    Path("p.part2.pgn").write_text(LOST_QUEEN)
    assert main(["analyse", "in.pgn", "--puzzles", "p.pgn", "--overwrite"]) == 1
    assert "p.part2.pgn: this file exists" in capsys.readouterr().err


def test_puzzles_that_someone_has_added_to_are_theirs(reviewed):
    for text in (2 * OF_THE_FIRST_RELEASE, "\n\n".join(puzzle_texts(2 * [reviewed(MISSED_MATE)]))):
        for edited in (text, text.replace("Re8+ R", "Re8+! R"), text.replace(". }", ". Easy. }"), f"{text}\nMine"):
            Path("p.pgn").write_text(edited)
            assert is_puzzles(Path("p.pgn")) == (edited is text)
