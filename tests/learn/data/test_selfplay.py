"""`lancehead learn selfplay`, mostly with a mock engine whose games are quick."""

import random

import chess
import pytest

from lancehead.engine.evaluation.chances import to_centipawns
from lancehead.files.resuming import RunSettings
from lancehead.files.text import read_lines
from lancehead.lab.games.game import Opening
from lancehead.learn.data.samples import read_samples
from lancehead.learn.data.selfplay_file import open_output
from lancehead.learn.data.selfplay_game import LabelledGame, with_random_moves
from lancehead.ui.cli.main import main
from match_support import background, mock, refusal, wait_until

GAMES = 8


def arguments(path, *extra, engine=None, games=GAMES):
    words = ["learn", "selfplay", "--engine", engine or mock("--score", "cp 3"), "--games", games, "--output", path]
    return list(map(str, [*words, *extra]))


def games_of(path):
    """Each as a list of (board, score, result)."""
    games = [[]]
    for line in path.read_text().splitlines():
        if line.startswith("# end of game"):
            games.append([])
        elif not line.startswith("#"):
            fen, score, result = line.split(" | ")
            games[-1].append((chess.Board(fen), int(score), float(result)))
    assert not games.pop()
    return games


@pytest.fixture
def path(tmp_path):
    return tmp_path / "positions.txt"


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    path = tmp_path_factory.mktemp("selfplay") / "reference.txt"
    assert main(arguments(path)) == 0
    return path


def test_positions_are_in_order_and_scored_for_white(reference):
    games = games_of(reference)
    assert len({game[0][0].fen() for game in games}) == GAMES
    for game in games:
        plies = [board.ply() for board, _, _ in game]
        assert plies == sorted(set(plies))
        assert plies[0] >= 8
        assert all(score == (3 if board.turn else -3) and not board.is_check() for board, score, _ in game)


def test_lancehead_labels_are_in_the_units_of_its_weights(path):
    assert main(arguments(path, engine=mock("--name", "Lancehead", "--score", "cp 200"), games=1)) == 0
    (game,) = games_of(path)
    assert any(abs(score) != 200 for _, score, _ in game)
    assert all(abs(to_centipawns(abs(score), board) - 200) <= 1 for board, score, _ in game)


def test_the_seed_decides_the_file_whatever_the_concurrency(reference, path):
    assert main(arguments(path, "--concurrency", 3)) == 0
    assert path.read_bytes() == reference.read_bytes()
    path.unlink()
    assert main(arguments(path, "--seed", 1, games=1)) == 0
    assert games_of(path)[0] != games_of(reference)[0]


def test_a_killed_run_resumes_to_the_same_file(reference, path):
    with background("lancehead", *arguments(path, "--concurrency", 2)):
        wait_until(lambda: path.exists() and b"# end of game 2\n" in path.read_bytes())
    assert main(arguments(path, "--resume")) == 0
    assert path.read_bytes() == reference.read_bytes()
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("padding", [b"", b"\0\0\0"])
def test_a_file_cut_at_any_byte_is_mended(path, padding):
    games = [LabelledGame(0, ["a | 1 | 0.5", "b | 2 | 0.5"]), LabelledGame(1, [], "crash"), LabelledGame(2, ["c|3|1"])]

    def finish():
        with open_output(path, RunSettings({"seed": 1}, {}), resume=True) as output:
            for game in games[output.games :]:
                output.append(game)
        assert (output.games, output.positions) == (3, 3)
        return path.read_bytes()

    whole = finish()
    for length in range(len(whole) + 1):
        path.write_bytes(whole[:length] + padding)
        assert finish() == whole


@pytest.mark.parametrize(
    ("change", "extra", "cause"),
    [
        (lambda data: data, [], "already exists"),
        (lambda data: data, ["--resume", "--seed", 5, "--depth", 2], "other settings (limit, seed)"),
        (lambda data: data + data, ["--resume"], f"game {GAMES + 1} is not in its place"),
        (lambda data: data + b"a | 1 | 0.5\n" * 100_000, ["--resume"], "other data has been added"),
        (lambda data: b"my notes\n", ["--resume"], "not written by"),
        (lambda data: data.replace(b"selfplay 2", b"selfplay 3"), ["--resume"], "not written by this version"),
    ],
)
def test_a_refusal_leaves_the_file_alone(reference, path, capsys, change, extra, cause):
    path.write_bytes(content := change(reference.read_bytes()))
    assert cause in refusal(capsys, *arguments(path, *extra))
    assert path.read_bytes() == content


@pytest.mark.parametrize(("last", "kept"), [(b"", b""), (b"k7/8 | 1\0\0", b"# unfinished line: k7/8 | 1\n")])
def test_lines_that_may_be_the_users_stay(reference, path, capsys, last, kept):
    first, end, rest = reference.read_bytes().partition(b"# end of game 2\n")
    own = b"# from my own game\n4k3/8/8/8/8/8/4P3/4K3 w - - 0 1 | 100 | 1.0\n"
    path.write_bytes(first + end + own + last)
    assert main(arguments(path, "--resume")) == 0
    assert path.read_bytes() == first + end + own + kept + rest
    assert "may be your own, so they stay" in capsys.readouterr().err


def test_two_runs_cannot_share_a_file(path, capsys):
    with open_output(path, RunSettings({}, {}), resume=False):
        assert "another run" in refusal(capsys, *arguments(path, "--resume"))


def test_bad_arguments_leave_no_file(path, capsys):
    assert "cannot start the engine" in refusal(capsys, *arguments(path, engine="no-such-engine"))
    assert "would be the same" in refusal(capsys, *arguments(path, "--random-plies", 0))
    assert "plain text" in refusal(capsys, *arguments(path.with_suffix(".xz")))
    assert not list(path.parent.iterdir())


def test_forfeited_games_label_nothing(path, capsys):
    assert "fails in every game" in refusal(capsys, *arguments(path, engine=mock("--fault", "illegal", "--after", 5)))
    assert games_of(path) == [[]] * 5


def test_random_moves_never_end_the_game():
    for seed in range(50):
        board = with_random_moves(Opening("7k/5Q2/5K2/8/8/8/8/8 w - - 0 1"), 3, random.Random(seed)).board()
        assert not board.is_game_over()


def test_lancehead_gives_the_same_data_in_parallel_and_the_fit_reads_it(compiled, path):
    other = path.with_name("parallel.txt")
    for output, concurrency in ((path, 1), (other, 2)):
        assert main(arguments(output, "--nodes", 300, "--concurrency", concurrency, engine="lancehead", games=4)) == 0
    assert path.read_bytes() == other.read_bytes()
    labels = [(score, result) for game in games_of(path) for _, score, result in game]
    assert [(sample.score, sample.result) for sample in read_samples(read_lines(path), path, print)] == labels
    assert all(abs(score) < 1500 for score, _ in labels)


@pytest.mark.parametrize("turn", "wb")
@pytest.mark.parametrize("leader", chess.COLORS)
def test_a_rook_more_is_labelled_as_a_lead_and_then_a_win(compiled, path, leader, turn):
    board = chess.Board(f"r3k3/ppp2ppp/8/8/8/8/PPP2PPP/R3K2R {turn} - - 0 1")
    (openings := path.with_name("odds.epd")).write_text((board if leader == chess.WHITE else board.mirror()).fen())
    odds = ["--openings", openings, "--random-plies", 0, "--nodes", 2000]
    assert main(arguments(path, *odds, engine="lancehead", games=1)) == 0
    (game,) = games_of(path)
    assert {result for _, _, result in game} == {1.0 if leader == chess.WHITE else 0.0}
    assert all((score if leader == chess.WHITE else -score) > 200 for _, score, _ in game)


def test_a_dask_cluster_writes_the_same_file(reference, path):
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": None, "processes": False}
    quiet = {"scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}}
    with (
        distributed.LocalCluster(n_workers=1, threads_per_worker=2, **options, **quiet) as cluster,
        background("lancehead", *arguments(path, "--scheduler", cluster.scheduler_address)) as runner,
    ):
        errors = runner.communicate(timeout=120)[1]
    assert runner.returncode == 0, errors
    assert path.read_bytes() == reference.read_bytes()
