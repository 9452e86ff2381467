"""`lancehead board` as a process of its own, with its data in a test's folder."""

import http.client
import json
import os
import re
import subprocess
import sys
import time
from urllib.parse import urlsplit

import chess

from reviewing import hear_ctrl_c

COMMAND = [sys.executable, "-m", "lancehead", "board", "--port", "0", "--depth", "5"]


def with_data_in(folder):
    return {**os.environ, "XDG_DATA_HOME": str(folder), "WIN_PD_OVERRIDE_LOCAL_APPDATA": str(folder)}


def position(*moves, fen=chess.STARTING_FEN, **more):
    return {"fen": fen, "moves": moves, **more}


def eventually(read, seconds=60):
    """The first true value that `read` gives."""
    deadline = time.monotonic() + seconds
    while not (value := read()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return value


class BoardProcess:
    def __init__(self, folder, *arguments, browser=None):
        self.folder = folder
        self.process = subprocess.Popen(
            [*COMMAND, *arguments, *([] if browser else ["--no-browser"])],
            env={**with_data_in(folder), "BROWSER": browser or ""},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=hear_ctrl_c if os.name == "posix" else None,
        )
        first_line = self.process.stdout.readline()
        assert first_line, self.process.stderr.read()
        self.printed = re.search(r"http\S+", first_line)[0]
        self.address = self.printed.partition("#")[0]
        self.host, self.root = urlsplit(self.address)[1:3]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        """A kill, so that nothing can depend on a tidy end."""
        self.process.kill()
        errors = self.process.communicate()[1]
        assert "Traceback" not in errors, errors

    def send(self, method, path, body=None, headers=None):
        """The response, not yet read. A path with no leading slash is under the API."""
        connection = http.client.HTTPConnection(self.host, timeout=60)
        content = body if body is None or isinstance(body, bytes) else json.dumps(body)
        connection.request(
            method,
            path if path[0] == "/" else f"{self.root}api/{path}",
            content,
            {"Connection": "close", **(headers or {})},
        )
        return connection.getresponse()

    def ask(self, path, body=None, method=None):
        response = self.send(method or ("GET" if body is None else "POST"), path, body)
        answer = json.load(response)
        assert response.status == 200, answer
        return answer

    def refusal(self, path, body=None):
        response = self.send("GET" if body is None else "POST", path, body)
        assert response.status == 400
        return json.load(response)["error"]

    def review(self, text, name="games.pgn"):
        """The collection, once all its games are reviewed."""
        added = self.ask(f"uploads/{name}", text.encode())
        eventually(lambda: not self.ask("practice")["unreviewed"])
        return self.ask(f"collections/{added['collection']}")
