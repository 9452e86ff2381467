"""Puts the board together, and serves it on this machine alone."""

import asyncio
import mimetypes
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import uvicorn
from chess.engine import Limit
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from lancehead.errors import InputError
from lancehead.review.reviewer import effort_text
from lancehead.ui.web import pictures, uploads
from lancehead.ui.web.engines import Engines
from lancehead.ui.web.guard import LOOPBACK, Guard, new_token
from lancehead.ui.web.jobs.analyse import Analyse
from lancehead.ui.web.jobs.examine import Examine
from lancehead.ui.web.jobs.play import Play
from lancehead.ui.web.jobs.practise import Practise
from lancehead.ui.web.jobs.review import Review
from lancehead.ui.web.reviewing import Reviewing
from lancehead.ui.web.routing import route
from lancehead.ui.web.sittings import Sittings
from lancehead.ui.web.store.analyses import Analyses
from lancehead.ui.web.store.database import Database
from lancehead.ui.web.store.games import Games
from lancehead.ui.web.store.schedule import Schedule

_THREADS = 32  # most of them only wait for an engine
# A request gives up the GIL at every system call, and may wait this long for a review to give it back (usually 5 ms).
_SWITCH_SECONDS = 0.0005


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = (error.strerror or "").partition(" (")[0]
        raise InputError(f"cannot listen on port {port}: {cause}; --port 0 picks a free one") from None


class Server:
    def __init__(self, listener: socket.socket, database: Database, engines: Engines, limit: Limit) -> None:
        self._listener, self._engines = listener, engines
        games, token = Games(database), new_token()
        self._reviewing = Reviewing(games, engines, limit)
        self._analyse = Analyse(Analyses(database), games)
        self._review = Review(games, self._reviewing, effort_text(limit))
        play, practise = Play(Sittings(engines), self._review), Practise(Schedule(database), games)
        jobs = (Examine(engines), self._analyse, self._review, play, practise)
        mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise, and modules insist
        routes = [
            Mount("/api", routes=[each for job in jobs for each in job.routes()]),
            route("GET", "/styles/pictures.css", lambda: Response(pictures.style_sheet(), media_type="text/css")),
            Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
        ]
        app = Starlette(routes=[Mount(f"/{token}", routes=routes)], max_body_size=uploads.MAX_BYTES)
        self.guard = Guard(app, listener.getsockname()[1], token)

    def open(self, name: str, lines: list[str]) -> str:
        """Take in a file's position or games. Returns the end of the address that shows them."""
        if position := uploads.position_in(lines, name):
            return f"#analyse/{self._analyse.add([position])[0]}"
        added = self._review.add_file(name, lines)
        return f"#game/{added['games'][0]}" if len(added["games"]) == 1 else f"#review/{added['collection']}"

    def run(self) -> None:
        """Until Ctrl-C, which is raised again afterwards."""
        sys.setswitchinterval(_SWITCH_SECONDS)
        self._reviewing.start()
        asyncio.run(self._serve())

    async def _serve(self) -> None:
        loop = asyncio.get_running_loop()
        loop.set_default_executor(ThreadPoolExecutor(_THREADS))
        config = uvicorn.Config(
            self.guard, lifespan="off", ws="none", proxy_headers=False, log_level="error", timeout_graceful_shutdown=2
        )
        await _Uvicorn(config, self._engines).serve([self._listener])


class _Uvicorn(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, engines: Engines) -> None:
        super().__init__(config)
        self._engines = engines

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """The searches end first, or the requests that wait for them would hold up the exit."""
        self._engines.close()
        await super().shutdown(sockets)
