"""What the server refuses, and what it must not lose."""

import gzip
import json
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import chess
import psutil
import pytest

from board_process import COMMAND, BoardProcess, eventually, position, with_data_in
from lancehead.ui.web import uploads
from lancehead.ui.web.views.moves import legal_view
from reviewing import LOST_QUEEN, MISSED_MATE, SCHOLAR, first_game


@pytest.fixture(scope="module")
def shared(tmp_path_factory, compiled):
    with BoardProcess(tmp_path_factory.mktemp("data")) as running:
        yield running


def test_only_this_machines_own_page_with_the_token_is_answered(shared):
    port, page, api = shared.host.partition(":")[2], shared.root, f"{shared.root}api/analyses"
    [listener] = [each for each in psutil.Process(shared.process.pid).net_connections() if each.status == "LISTEN"]
    assert listener.laddr.ip == "127.0.0.1"
    for path in (page, api):
        assert shared.send("GET", path).status == 200
        assert shared.send("GET", path, headers={"Host": f"localhost:{port}"}).status == 200
        for headers in ({"Host": f"chess.example:{port}"}, {"Origin": "http://127.0.0.1:1"}, {"Origin": "null"}):
            assert shared.send("GET", path, headers=headers).status == 403
    for path in ("/", "/api/analyses", f"{page[:-2]}/api/analyses", "/app/main.js", "/%C3%A9/"):
        refusal = shared.send("GET", path)
        assert refusal.status == 403 and page.strip("/") not in refusal.read().decode()


def test_the_page_cannot_name_a_file(shared):
    Path(shared.folder, "lancehead", "private.pgn").write_text(LOST_QUEEN)
    assert shared.send("GET", f"{shared.root}../guard.py").status == 404
    assert "no such game" in shared.refusal("play/private.pgn")
    assert shared.ask("uploads/label.pgn", LOST_QUEEN.encode())
    assert not [*shared.folder.rglob("label.pgn"), *Path().rglob("label.pgn")]


def test_an_upload_past_the_limits_is_refused(shared):
    assert shared.send("POST", "uploads/big.pgn", b"", {"Content-Length": str(uploads.MAX_BYTES + 1)}).status == 413
    assert "5 MB" in shared.refusal("uploads/big.pgn.gz", gzip.compress((b" " * 999 + b"\n") * 6000))
    assert "501 games, and the limit here is 500" in shared.refusal("uploads/many.pgn", b"1. e4 *\n\n" * 501)


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("position/moves", position("e2e5"), "'e2e5' is not a legal move"),
        ("position/lines", position(fen="8/8/8/8/8/8/8/8 w"), "White has no king"),
        ("position/verdict", position(), "no move to judge"),
        ("position/moves", {"fen": 7}, "Expected `str`"),
        ("position/moves", b"{", "truncated"),
        ("analyses/pasted", b"", "no PGN games"),
        ("analyses/pasted", b"8/8/8/8 w", "bad FEN"),
        ("analyses/999", None, "no such analysis"),
        ("uploads/picture.png", bytes(range(256)), "picture.png: this is not a text file"),
        ("play", {"side": "white", "elo": 3}, "UCI_Elo"),
        ("play", {"side": "white", "control": "soon"}, "bad time control"),
    ],
)
def test_bad_input_is_refused_with_its_cause(shared, path, body, cause):
    assert cause in shared.refusal(path, body)


def test_a_position_is_pasted_as_fen_or_epd(shared):
    for text in ("\ufeff8/8/8/8/8/k7/7R/K7 b - - 0 1\r\n", '\n8/8/8/8/8/k7/7R/K7 b - - bm Kb3; id "x";'):
        [number] = shared.ask("analyses/pasted", text.encode())
        assert shared.ask(f"analyses/{number}")["tree"]["fen"] == "8/8/8/8/8/k7/7R/K7 b - - 0 1"


def test_a_closed_tab_stops_its_search(shared):
    def is_idle():
        return process.cpu_percent(0.2) < 1

    process = psutil.Process(shared.process.pid)
    with shared.send("POST", "position/lines", position(is_endless=True)) as stream:
        reports = (json.loads(line) for line in stream)
        assert len(next(report for report in reports if report["depth"] > 3)["lines"]) == 3
        assert not is_idle()
    eventually(is_idle, seconds=10)


def test_a_tree_comes_back_whole_and_a_second_tab_overwrites_nothing(shared):
    [number] = shared.ask("analyses/pasted", SCHOLAR.replace("( 1...", "( { Or } 1...").encode())
    opened = shared.ask(f"analyses/{number}")
    exported, original = first_game(shared.ask("analyses/pgn", opened["tree"])), first_game(SCHOLAR)
    assert list(exported.mainline_moves()) == list(original.mainline_moves()) and exported.next().clock() == 300
    assert "e5 $14 ( { Or } 1... c5 { sharper } 2. Nf3 )" in str(exported) and exported.headers["White"] == "Müller"

    def save(comment):
        opened["tree"]["nodes"][0]["comment"] = comment
        return shared.ask("analyses", {"tree": opened["tree"], "version": opened["version"]})[0]

    saved = [shared.ask(f"analyses/{each}")["tree"]["nodes"][0]["comment"] for each in (save("one"), save("two }"))]
    assert saved == ["one", "two )"]


def test_a_stale_tab_cannot_move_and_a_flag_falls(shared):
    key = shared.ask("play", {"side": "white", "elo": 1000})
    seen = shared.ask(f"play/{key}")["state"]
    for uci in ("e2e4", "d2d4"):
        game = shared.ask(f"play/{key}/move", {"seen": seen, "uci": uci})["game"]
        assert [node["san"] for node in game["tree"]["nodes"][1:]] == ["e4"]
    key = shared.ask("play", {"side": "white", "control": "0.05"})
    ending = eventually(lambda: shared.ask(f"play/{key}/look", {"seen": seen})["game"]["ending"])
    assert ending["result"] == "0-1"


def test_a_kill_loses_no_game_and_no_progress(tmp_path):
    with BoardProcess(tmp_path) as first:
        first.review(f'[White "Ann"]\n\n{LOST_QUEEN}\n[White "Ann"]\n{MISSED_MATE}')
        due = first.ask(f"practice/{first.ask('practice/next')['exercise']['id']}", {"outcome": "solved"})["due"]
        key = first.ask("play", {"side": "white", "control": "300"})
        first.ask(f"play/{key}/move", {"seen": first.ask(f"play/{key}")["state"], "uci": "g1f3"})
        first.ask("uploads/later.pgn", "".join(f'[Round "{n}"]\n{SCHOLAR}\n' for n in range(5)).encode())
    with BoardProcess(tmp_path) as second:
        game = second.ask(f"play/{key}/reply", {"seen": second.ask(f"play/{key}")["state"]})["game"]
        assert [node.get("san") for node in game["tree"]["nodes"]][:2] == [None, "Nf3"] and game["legal"]
        eventually(lambda: [each["reviewed"] for each in second.ask("collections")["collections"]] == [5, 2])
        assert second.ask("practice")["next_due"] == due


def test_a_file_is_opened_in_the_browser_without_the_token_on_its_command_line(tmp_path):
    Path("one.pgn").write_text(LOST_QUEEN)
    Path("browser.py").write_text("import sys, pathlib; pathlib.Path('opened').write_text(sys.argv[1])")
    with BoardProcess(tmp_path, "one.pgn", browser=f'"{sys.executable}" browser.py %s') as server:
        opened = urlsplit(eventually(lambda: Path("opened").exists() and Path("opened").read_text()))
        assert opened.fragment == "game/1" and opened.path != server.root and server.printed.endswith("#game/1")
        assert server.send("GET", opened.path).getheader("Location") == server.address
        assert server.send("GET", opened.path).status == 403
        stream = server.send("POST", "position/lines", position(is_endless=True))
        assert stream.readline()
        server.process.send_signal(signal.SIGINT if sys.platform != "win32" else signal.SIGTERM)
        assert server.process.wait(30) == 0 or sys.platform == "win32"


def test_a_taken_port_and_a_later_database_get_one_line(tmp_path):
    def complaint(*more):
        ended = subprocess.run(
            [*COMMAND, "--no-browser", *more], env=with_data_in(tmp_path), capture_output=True, timeout=60
        )
        [line] = ended.stderr.decode().splitlines()
        assert ended.returncode == 1
        return line

    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port 0 picks a free one" in complaint("--port", str(taken.getsockname()[1]))
    assert "Nonsense" in complaint("--option", "Nonsense=1")
    with closing(sqlite3.connect(tmp_path / "lancehead" / "board.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")
    assert "a later Lancehead wrote this, in format 99" in complaint()


def test_uci_imports_none_of_it():
    script = "import sys; from lancehead.ui.cli.main import main; main([]); print(*sys.modules)"
    talk = subprocess.run([sys.executable, "-c", script], input="uci\nisready\nquit\n", capture_output=True, text=True)
    words = talk.stdout.split()
    assert "readyok" in words and "lancehead.ui.uci" in words
    assert not {"starlette", "uvicorn", "fsrs", "msgspec", "sqlite3", "lancehead.ui.web"} & set(words)


def test_every_legal_move_has_a_gesture_of_its_own_in_chess960():
    for rank in ("R3K2R", "RK5R", "R4K1R", "1R4KR", "4RKR1", "R1K4R"):
        board = chess.Board(f"3k4/8/8/8/8/8/8/{rank} w KQ - 0 1", chess960=True)
        moves = legal_view(board)
        gestures = [(move["uci"][:2], target) for move in moves for target in move.get("targets", [move["uci"][2:4]])]
        assert len(gestures) == len(set(gestures)) and sum("targets" in move for move in moves) == 2
