"""Questions about one position: its moves, its best lines, and what the coach and the evaluation make of it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

import chess
import msgspec
from chess.engine import Cp, EngineTerminatedError, InfoDict, Limit
from starlette.responses import StreamingResponse
from starlette.routing import Route

from lancehead.coach.lines import Line
from lancehead.engine.cancellation import to_thread
from lancehead.errors import InputError
from lancehead.play.rules import by_the_rules
from lancehead.review.openings import name_by_position
from lancehead.ui.web.engines import Engines
from lancehead.ui.web.routing import route
from lancehead.ui.web.views import View
from lancehead.ui.web.views.coaching import finding_view, verdict_view
from lancehead.ui.web.views.moves import legal_view, line_view, score_view
from lancehead.ui.web.views.trees import Position

_LINES, _PLIES_SHOWN, _OPENING_PLIES = 3, 12, 30
_USUAL = Limit(depth=26, time=15)  # so that a page left open lets the machine rest
_REPORT_SECONDS = 0.12


class Search(Position):
    is_endless: bool = False


class Examine:
    def __init__(self, engines: Engines) -> None:
        self._engines = engines
        _opening(chess.Board())  # reads the names now, so that the first move does not wait for them

    def routes(self) -> list[Route]:
        questions = (self.moves, self.lines, self.verdict, self.threat, self.evaluation)
        return [route("POST", f"/position/{question.__name__}", question) for question in questions]

    def moves(self, body: Position) -> View:
        board = body.board()
        view: View = {"legal": legal_view(board), "opening": _opening(board)}
        if ending := by_the_rules(board):
            chances = 50 if ending.winner is None else 100 * ending.winner
            view["ending"] = {"reason": ending.reason, "result": ending.result, "chances": chances}
        return view

    def lines(self, body: Search) -> StreamingResponse:
        """A line of JSON several times a second, until the search ends or the page stops reading."""
        reports = self._search(body.board(), None if body.is_endless else _USUAL)
        return StreamingResponse(reports, media_type="application/x-ndjson")

    def verdict(self, body: Position) -> View:
        """On the last of the moves."""
        board = body.board()
        if not board.move_stack or not (move := board.pop()):
            raise InputError("there is no move to judge")
        with self._engines.coach() as coach:
            return verdict_view(coach.explain(board, move))

    def threat(self, body: Position) -> View | None:
        board = body.board()
        with self._engines.coach() as coach:
            finding = coach.threat(board) if any(board.legal_moves) else None
        return finding_view(finding) if finding else None

    def evaluation(self, body: Position) -> View:
        """The linear evaluation, in centipawns for White: its groups of features, and what each piece is worth."""
        board, engine = body.board(), self._engines.for_coach
        explanation = engine.explain(board)
        groups = [
            {"name": group.name, "net": group.net, "features": {part.name: part.net for part in group.features}}
            for group in explanation.groups
        ]
        worths = {chess.square_name(square): worth for square, worth in engine.worth(board).items()}
        return {**score_view(explanation.score), "groups": groups, "worths": worths}

    async def _search(self, board: chess.Board, limit: Limit | None) -> AsyncIterator[bytes]:
        engine, is_running = self._engines.for_lines, True
        with suppress(EngineTerminatedError), await to_thread(engine.analysis, board, limit, multipv=_LINES) as search:
            while is_running:
                await asyncio.sleep(_REPORT_SECONDS)
                while is_running and not search.would_block():
                    is_running = search.next() is not None
                yield msgspec.json.encode(_report(board, search.multipv)) + b"\n"


def _opening(board: chess.Board) -> str:
    return name_by_position(Line(board.root(), board.move_stack[:_OPENING_PLIES], Cp(0)).boards())


def _report(board: chess.Board, infos: list[InfoDict]) -> View:
    lines = [Line(board, info["pv"][:_PLIES_SHOWN], info["score"].relative) for info in infos if info.get("pv")]
    lines[1:] = sorted(lines[1:], key=lambda line: line.score, reverse=True)  # their depths may differ by one
    return {"depth": infos[0].get("depth", 0), "lines": list(map(line_view, lines))}
