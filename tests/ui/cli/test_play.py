import errno
import gzip
import io
import os
import re
import subprocess
import sys
import time

import chess
import chess.pgn
import pytest

from lancehead.play import game_file
from lancehead.play.opponent import Opponent
from lancehead.ui.cli.main import main
from lancehead.ui.terminal.console import Console

MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w"
OTHERS = '[White "Zoë"]\r\n[Result "1-0"]\r\n\r\n1. e4 {mine}  e5 1-0'


class Typist(io.StringIO):
    """A line that is a function is called instead, to act between two moves."""

    def __init__(self, lines):
        super().__init__()
        self.lines = list(lines)

    def readline(self, size=-1):
        while self.lines and callable(self.lines[0]):
            self.lines.pop(0)()
        return f"{self.lines.pop(0)}\n"[:size] if self.lines else ""


@pytest.fixture
def play(compiled, monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(game_file.platformdirs, "user_data_path", lambda *_, **__: tmp_path / "data")

    def run(lines, *words, status=0, level=("--elo", "800")):
        monkeypatch.setattr(sys, "stdin", Typist(lines))
        assert main(["play", *level, *map(str, words)]) == status
        return "".join(capsys.readouterr())

    return run


def games_in(path):
    stream = io.StringIO(path.read_bytes().decode(errors="replace"))
    games = list(iter(lambda: chess.pgn.read_game(stream), None))
    assert not any(game.errors for game in games)
    return games


def moves_in(path):
    return [node.san() for node in games_in(path)[-1].mainline()]


def fail(error):
    def throw(*_):
        raise error

    return throw


def test_the_game_is_on_disk_after_every_move_and_typos_cost_nothing(play, pgn):
    seen = []

    def look():
        seen.append(moves_in(pgn)[::2])

    text = play(["\ufeffe5", "", "g1f3", look, "resgin", "resign now", "a3", look, "undo", look], "--pgn", pgn)
    assert seen == [["Nf3"], ["Nf3", "a3"], ["Nf3"]]
    assert "Did you mean resign?" in text
    assert text.isascii()
    assert "\x1b" not in text


def test_a_mate_ends_the_game(play, pgn):
    text = play(["undo", "hint", "Ra8", "never read"], "--fen", MATE_IN_ONE, "--pgn", pgn)
    assert re.search("no move to take back.*Try 1.Ra8#.*White mates. 1-0.*lancehead analyse", text, re.DOTALL)
    assert "never read" not in text
    assert games_in(pgn)[0].end().board().is_checkmate()


def test_the_same_command_resumes_with_its_settings(play, pgn):
    words = ["--black", "--chess960", "--tc", "5:00+3", "--pgn", pgn]
    play(["a6"], *words)
    before = moves_in(pgn)
    assert "go on as Black" in play([], *words)
    play(["resign"], "--pgn", pgn)
    [game] = games_in(pgn)
    assert (moves_in(pgn), before[1]) == (before, "a6")
    assert (game.headers["Result"], game.board().chess960, game.headers["WhiteElo"]) == ("1-0", True, "800")
    assert 303 < game.end().parent.clock() <= 306


def test_without_a_file_resume_finds_the_last_unfinished_game(play, tmp_path):
    assert "no unfinished game" in play([], "--resume", status=1)
    assert "saved" not in play(["help"])
    assert "To go on: lancehead play --resume" in play(["h3"])
    play(["a3", "resign"])
    assert "1. h3" in play(["pgn"], "--resume")
    assert len(list((tmp_path / "data" / "games").iterdir())) == 2


@pytest.mark.parametrize("words", [["--black"], ["--tc", "60"], ["--chess960"], ["--fen", MATE_IN_ONE]])
def test_another_kind_of_game_needs_new(play, pgn, words):
    play(["e4"], "--pgn", pgn)
    first = pgn.read_bytes()
    assert "add --new" in play([], "--pgn", pgn, *words, status=1)
    play(["resign"], "--pgn", pgn, "--new", *words)
    assert pgn.read_bytes().startswith(first)
    assert len(games_in(pgn)) == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_earlier_games_stay_byte_for_byte(play, pgn, encoding):
    pgn.write_bytes(others := OTHERS.encode(encoding))
    play(["a3"], "--pgn", pgn)
    play(["h3"], "--pgn", pgn)
    assert pgn.read_bytes().startswith(others + b"\n\n[Event")
    assert (len(games_in(pgn)), moves_in(pgn)[::2]) == (2, ["a3", "h3"])


def test_another_programs_unfinished_game_goes_on_as_a_copy(play, pgn):
    pgn.write_text("1. e4 {mine} e5 2. Nf3 *\n")
    assert "as Black" in play(["a6"], "--pgn", pgn)
    assert pgn.read_text().startswith("1. e4 {mine} e5 2. Nf3 *\n\n")
    assert moves_in(pgn)[:4] == ["e4", "e5", "Nf3", "a6"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_game_that_was_annotated_in_notepad_resumes_with_its_notes(play, pgn, encoding):
    play(["a3"], "--pgn", pgn)
    pgn.write_text(pgn.read_text().replace("1. a3", "1. a3 {très bien} (1. e4)"), encoding=encoding, newline="\r\n")
    play(["h3"], "--pgn", pgn)
    [game] = games_in(pgn)
    assert re.search(r"a3 \{ très bien \} \( 1. e4 \).* h3", str(game))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1250"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "\nTry the Sicilian next time, says Łucja.\n"),
        ("My games of May\n\n", " and that is 5 * better\r\n\r\n; adjourned\r\n"),
        ("{ evening game }\n", "\n{ I was tired }\n% seen"),
        (f"{OTHERS}\n\nThe return match\n", "\n\n\n"),
    ],
)
def test_the_text_around_the_game_stays_and_so_does_the_mode(play, pgn, before, after, encoding):
    play(["a3"], "--pgn", pgn)
    game = pgn.read_text().rstrip().replace(" *", " {a * star} *")
    pgn.write_bytes(f"{before}{game}{after}".encode(encoding))
    pgn.chmod(0o600)
    mode = pgn.stat().st_mode
    play(["h3"], "--pgn", pgn)
    play(["resign"], "--pgn", pgn)
    text = pgn.read_bytes().decode(encoding)
    game = text.removeprefix(before).removesuffix(after)
    assert (text, pgn.stat().st_mode) == (f"{before}{game}{after}", mode)
    assert re.fullmatch(r"(\[.*\]\n)+\n1\. a3 \S+ \{ a \* star \} 2\. h3 \S+ 0-1", game)
    play(["resign"], "--pgn", pgn)
    assert pgn.read_bytes().decode(encoding).startswith(text)


def test_an_escaped_line_inside_the_game_is_kept_after_it(play, pgn):
    play(["a3"], "--pgn", pgn)
    pgn.write_text(pgn.read_text().replace("1. a3", "% private\n1. a3"))
    play(["h3"], "--pgn", pgn)
    assert pgn.read_text().endswith(" *\n% private\n")


@pytest.mark.parametrize("is_named", [True, False])
def test_a_game_cannot_be_played_in_two_places_at_once(play, pgn, is_named):
    words, second = ["--pgn", pgn] if is_named else ["--resume"], []
    play(["a3"], *words[: 2 * is_named])
    play([lambda: second.append(play(["h3"], *words, status=1))], *words)
    assert "another run is writing" in second[0]


@pytest.mark.parametrize(("note", "encoding"), [("très bien", "cp1252"), ("Łucja", "cp1250"), ("良い手です", "cp932")])
def test_a_note_in_a_code_page_keeps_its_bytes_whatever_the_guess(play, pgn, note, encoding):
    play(["a3"], "--pgn", pgn)
    pgn.write_text(pgn.read_text().replace("1. a3", f"1. a3 {{{note}}}"), encoding=encoding)
    play(["h3"], "--pgn", pgn)
    assert re.search(f"{note}.* h3", pgn.read_text(encoding=encoding), re.DOTALL)


def test_a_named_encoding_is_kept(play, pgn):
    play(["a3"], "--pgn", pgn)
    pgn.write_text(pgn.read_text().replace("Player", "Łukasz"), encoding="cp1250")
    play(["h3"], "--pgn", pgn, "--encoding", "cp1250")
    assert re.search("Łukasz.* h3", pgn.read_text(encoding="cp1250"), re.DOTALL)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"1. e4 e5 2. Ke3 *", "illegal move"),
        (b"milk, eggs", "games.pgn"),
        (b"PNG\0\1\2", "not a text file"),
        (OTHERS.encode("utf-16"), "save it as UTF-8"),
        (gzip.compress(OTHERS.encode()), "compressed"),
        (b'[LanceheadPlay "2"]\n\n*', "format '2'"),
        (b'[LanceheadPlay "1"]\n[TimeControl "soon"]\n\n*', "bad time control"),
        (b"*\n" * 600_000, "too large"),
    ],
    ids=range(8),
)
def test_a_file_that_cannot_be_used_gets_one_line_and_stays_as_it_is(play, pgn, content, cause):
    pgn.write_bytes(content)
    [line] = play(["e4"], "--pgn", pgn, status=1).splitlines()
    assert cause in line
    assert pgn.read_bytes() == content


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--fen", "8/8 w"], "bad FEN"),
        (["--fen", "7k/5Q2/6K1/8/8/8/8/8 b"], "stalemate"),
        (["--fen", MATE_IN_ONE, "--chess960", "3"], "either --fen"),
        (["--tc", "fast"], "bad time control"),
        (["--option", "uci_elo=900"], "with --elo"),
        (["--option", "Skill=3"], "no option 'Skill'"),
        (["--option", "SyzygyPath=no such folder"], "no such folder"),
        (["--pgn", "."], "this is a folder"),
        (["--pgn", "no such folder/game.pgn"], "no such folder"),
    ],
)
def test_a_bad_start_gets_one_line(play, words, cause):
    [line] = play(["e4"], *words, status=1).splitlines()
    assert cause in line


def test_a_file_changed_meanwhile_is_left_alone_and_the_game_moves(play, pgn, tmp_path):
    assert "another program" in play(["a3", lambda: pgn.write_text("theirs"), "h3"], "--pgn", pgn)
    [rescued] = (tmp_path / "data" / "games").iterdir()
    assert (pgn.read_text(), moves_in(rescued)[::2]) == ("theirs", ["a3", "h3"])


def test_on_a_full_disk_the_game_goes_on_and_is_printed(play, pgn, monkeypatch):
    monkeypatch.setattr(game_file, "write_atomically", fail(OSError(errno.ENOSPC, "No space left on device")))
    assert re.search(r"No space left.*\[Event.*1\. a3 \S+ 2\. h3", play(["a3", "h3"], "--pgn", pgn), re.DOTALL)


def test_ctrl_c_says_how_to_go_on(play, pgn):
    assert "To go on: lancehead play --pgn" in play(["a3", fail(KeyboardInterrupt)], "--pgn", pgn, status=130)


def test_the_flag_falls_while_the_person_thinks(play, pgn):
    def dawdle():
        while not pgn.exists():
            time.sleep(0.02)

    assert "White loses on time. 0-1" in play([dawdle, "e4"], "--tc", "0.05", "--pgn", pgn)
    assert (games_in(pgn)[0].headers["Result"], moves_in(pgn)) == ("0-1", [])


def test_the_coach_warns_once_and_why_explains(play, pgn):
    fen = "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2"
    text = play(["why", "why g4", "g4", lambda: pgn.touch(exist_ok=False), "g4"], "--fen", fen, "--coach", "--pgn", pgn)
    assert len(re.findall(r"2\.g4\?\? is a blunder\. Allows mate in 1", text)) == 2
    assert moves_in(pgn)[0] == "g4"


def test_why_is_about_the_engines_last_move(play):
    text = play(["why"], "--fen", "7k/6Q1/8/8/8/8/P7/K7 b", "--white")
    assert re.search(r"why\n1\.\.\.Kxg7.*\nPlay may go 1\.\.\.Kxg7 2\.", text)


def test_a_hint_says_what_its_move_does(play):
    assert re.search(r"Try 1\.Nc7\+\. .*[Ff]ork.*rook", play(["hint"], "--fen", "r3k3/p7/8/3N4/8/8/PP6/4K3 w"))


def test_why_counts_no_features_in_a_known_draw(play):
    text = play(["why Kb5"], "--fen", "k7/8/8/P7/K7/8/3B4/8 w")  # the bishop cannot drive the king from the corner
    assert ("That is a draw" in text, "counts most" in text) == (True, False)


def test_options_reach_the_opponent_and_are_named_for_resuming(play, pgn, monkeypatch):
    seen = []

    def think(opponent, game):
        seen.append(opponent._engine._controller.settings)
        return next(iter(game.board.legal_moves)), 0

    monkeypatch.setattr(Opponent, "think", think)
    text = play(["e4"], "--pgn", pgn, "--option", "Use NNUE=true", "--option", "ownbook=false", level=())
    play(["d4"], "--pgn", pgn, level=())
    assert [(each.use_network, each.own_book, each.move_overhead) for each in seen] == [(1, 0, 10), (0, 1, 10)]
    assert re.search(r"To go on: .* --option .Use NNUE=true. --option ownbook=false", text)


def test_the_coach_uses_syzygy_if_given_it(play, test_data):
    text = play(["why"], "--fen", "8/8/8/3k4/8/3n4/8/1BB3K1 w", "--option", f"SyzygyPath={test_data / 'syzygy'}")
    assert "tablebase win for White" in text


@pytest.mark.parametrize(
    ("fen", "answer"),
    [("4k3/8/8/8/8/8/8/R3K3 w", "by agreement. 1/2-1/2"), ("r3k3/8/8/8/8/8/8/4K3 w", "it stands better")],
)
def test_a_draw_is_accepted_only_if_it_suits(play, fen, answer):
    assert answer in play(["draw"], "--fen", fen)


def test_at_a_keyboard_a_drawn_ending_can_be_taken_back(play, pgn, monkeypatch):
    monkeypatch.setattr(Typist, "isatty", lambda _: True)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr(Console, "busy", lambda _: io.StringIO())
    text = play(["Qf7", "undo", "Qf8"], "--fen", "7k/8/6K1/8/8/8/8/5Q2 w", "--pgn", pgn)
    assert re.search("stalemate.*Taken back: 1.Qf7.*White mates", text, re.DOTALL)
    assert moves_in(pgn) == ["Qf8#"]


def test_a_real_pipe_with_stray_bytes_and_an_ascii_console(compiled, pgn):
    command = [sys.executable, "-m", "lancehead", "play", "--fen", MATE_IN_ONE, "--pgn", pgn]
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(command, input=b"\xff\x1b[2J\r\na1a8\r\n", env=environment, capture_output=True, check=True)
    assert (done.stderr, moves_in(pgn)) == (b"", ["Ra8#"])
    assert b"\x1b" not in done.stdout
