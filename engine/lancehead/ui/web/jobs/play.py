"""A game against the engine."""

from collections.abc import Callable
from itertools import islice
from typing import Literal

import chess
import msgspec
from starlette.routing import Route

from lancehead.errors import InputError
from lancehead.formats.players import side_name
from lancehead.options import OPTIONS
from lancehead.play.clock import TimeControl
from lancehead.play.game import Game, start_position
from lancehead.ui.web.jobs.review import Review
from lancehead.ui.web.routing import route
from lancehead.ui.web.sittings import OpenGame, Sittings
from lancehead.ui.web.views import View
from lancehead.ui.web.views.coaching import finding_view, verdict_view
from lancehead.ui.web.views.moves import legal_view
from lancehead.ui.web.views.trees import legal_move, tree_view

_GAMES_LISTED = 20


class Wishes(msgspec.Struct):
    side: Literal["white", "black"]
    elo: int | None = None
    control: str | None = None
    chess960: bool = False
    fen: str | None = None


class Request(msgspec.Struct):
    """`seen` is the game's `state` as the page has it. If another tab has moved on, nothing is done."""

    seen: str
    uci: str = ""
    is_coached: bool = False


class Play:
    def __init__(self, sittings: Sittings, review: Review) -> None:
        self._sittings, self._review = sittings, review

    def routes(self) -> list[Route]:
        actions = (move, reply, hint, why, undo, draw, resign, look)
        return [
            route("GET", "/play", self.lobby),
            route("POST", "/play", self.begin),
            route("GET", "/play/{key}", self.game),
            route("GET", "/play/{key}/state", self.state),
            route("POST", "/play/{key}/review", self.review),
            *(route("POST", f"/play/{{key}}/{action.__name__}", self._handler(action)) for action in actions),
        ]

    def lobby(self) -> View:
        games = [
            {"key": key, "date": game.pgn.headers["Date"], "plies": len(game.board.move_stack), **_terms(game)}
            for key, game in islice(self._sittings.saved(), _GAMES_LISTED)
        ]
        return {"games": games, "levels": [OPTIONS["elo"].low, OPTIONS["elo"].high]}

    def begin(self, body: Wishes) -> str:
        control = TimeControl.parse(body.control) if body.control else None
        board = start_position(body.fen, body.chess960)
        return self._sittings.begin(Game.begin(board, body.side == "white", control, body.elo))

    def game(self, key: str) -> View:
        with self._sittings.take(key) as opened:
            return _game_view(opened)

    def state(self, key: str) -> str | None:
        """None while a request is changing the game. Asking shows that the player is still there."""
        opened = self._sittings.find(key)
        return None if opened.lock.locked() else _state(opened.sitting.game)

    def review(self, key: str) -> int:
        with self._sittings.take(key) as opened:
            game = opened.sitting.game
            return self._review.add_game("Games against Lancehead", game.pgn, game.pgn.headers[side_name(game.person)])

    def _handler(self, action: Callable[[OpenGame, Request], View | None]) -> Callable[[str, Request], View]:
        def handle(key: str, body: Request) -> View:
            with self._sittings.take(key) as opened:
                said = action(opened, body) if body.seen == _state(opened.sitting.game) else None
                return {"game": _game_view(opened), **(said or {})}

        return handle


def move(opened: OpenGame, request: Request) -> View | None:
    sitting = opened.sitting
    sitting.is_coached = request.is_coached
    warning = sitting.move(legal_move(sitting.game.board, request.uci))
    return {"warning": verdict_view(warning.judgement)} if warning and warning.judgement else None


def reply(opened: OpenGame, _: Request) -> None:
    opened.sitting.reply()


def hint(opened: OpenGame, _: Request) -> View:
    advice = opened.sitting.hint()
    drawing = finding_view(advice.finding) if advice.finding else {}
    return {"advice": {**drawing, "sentence": advice.text, "uci": advice.line.moves[0].uci()}}


def why(opened: OpenGame, _: Request) -> View:
    advice = opened.sitting.why()
    drawing = finding_view(advice.judgement) if advice.judgement else {}
    return {"advice": {**drawing, "sentence": advice.text}}


def undo(opened: OpenGame, _: Request) -> None:
    if opened.is_closed:
        raise InputError("The game is over.")
    opened.sitting.undo()


def draw(opened: OpenGame, _: Request) -> View | None:
    refusal = opened.sitting.offer_draw()
    return {"advice": {"sentence": f"Lancehead declines: {refusal}."}} if refusal else None


def resign(opened: OpenGame, _: Request) -> None:
    opened.sitting.resign()


def look(opened: OpenGame, _: Request) -> None:
    """Nothing changes, unless the player's flag has fallen."""
    opened.sitting.check_flag()


def _state(game: Game) -> str:
    return f"{len(game.board.move_stack)} {game.board.fen()} {game.pgn.headers['Result']}"


def _terms(game: Game) -> View:
    ending = game.ending and {"result": game.ending.result, "reason": game.ending.reason}
    return {"side": chess.COLOR_NAMES[game.person], "elo": game.elo, "ending": ending}


def _game_view(opened: OpenGame) -> View:
    sitting, game = opened.sitting, opened.sitting.game
    troubles, opened.troubles[:] = opened.troubles[:], []
    return {
        **_terms(game),
        "state": _state(game),
        "tree": tree_view(game.pgn),
        "legal": legal_view(game.board) if game.board.turn == game.person and not game.ending else [],
        "clocks": {chess.COLOR_NAMES[side]: sitting.time_left(side) for side in chess.COLORS},
        "can_undo": game.can_undo() and not opened.is_closed,
        "troubles": troubles,
    }
