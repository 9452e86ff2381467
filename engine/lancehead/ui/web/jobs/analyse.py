"""Opens, saves and exports the trees of the analysis board."""

import chess.pgn
import msgspec
from starlette.routing import Route

from lancehead.coach.wording import line_text
from lancehead.errors import InputError
from lancehead.formats.pgn.games import BrokenGame
from lancehead.ui.web import uploads
from lancehead.ui.web.routing import route
from lancehead.ui.web.store.analyses import Analyses, Analysis, Version
from lancehead.ui.web.store.games import Games
from lancehead.ui.web.views import View
from lancehead.ui.web.views.trees import Tree, tree_view

_MOST_PASTED = 64  # the chapters of a lichess study
_PLIES_IN_TITLE = 8


class Change(msgspec.Struct):
    tree: Tree
    game: int | None = None
    version: Version | None = None


class Analyse:
    def __init__(self, analyses: Analyses, games: Games) -> None:
        self._analyses, self._games = analyses, games

    def routes(self) -> list[Route]:
        return [
            route("GET", "/analyses", self._analyses.listing),
            route("POST", "/analyses", self.save),
            route("GET", "/analyses/new", self.blank),
            route("POST", "/analyses/pasted", self.paste),
            route("POST", "/analyses/pgn", self.export),
            route("GET", "/analyses/{analysis:int}", self.load),
            route("DELETE", "/analyses/{analysis:int}", self._analyses.remove),
            route("GET", "/games/{game:int}", self.load_game),
        ]

    def blank(self) -> View:
        return {"tree": tree_view(chess.pgn.Game())}

    def load(self, analysis: int) -> View:
        return self._view(self._analyses.load(analysis))

    def load_game(self, game: int) -> View:
        """With the variations that the player last added to it."""
        if analysis := self._analyses.latest_of(game):
            return self._view(analysis)
        return {"tree": tree_view(self._games.game(game)), "game": game, **self._games.place_of(game)}

    def save(self, body: Change) -> Version:
        return self._analyses.save(body.tree, _title(body.tree.game()), body.game, body.version)

    def paste(self, body: bytes) -> list[int]:
        """A FEN, or PGN. Each game becomes an analysis, and their ids are returned."""
        lines = uploads.lines_of(body, name := "the text")
        position = uploads.position_in(lines, name)
        games = []
        for game in [position] if position else uploads.games_in(lines, name, _MOST_PASTED):
            if isinstance(game, BrokenGame):
                raise InputError(str(game))
            games.append(game)
        return self.add(games)

    def add(self, games: list[chess.pgn.Game]) -> list[int]:
        trees = [(Tree.of(game), _title(game)) for game in games]
        return [self._analyses.save(tree, title).id for tree, title in trees]

    def export(self, body: Tree) -> str:
        return f"{body.game().accept(chess.pgn.StringExporter(columns=80))}\n"

    def _view(self, analysis: Analysis) -> View:
        place = dict(self._games.place_of(analysis.game)) if analysis.game else {}
        return {"tree": tree_view(analysis.tree.game()), "version": analysis.version, "game": analysis.game, **place}


def _title(game: chess.pgn.Game) -> str:
    """The players, or else the first moves, or else the position."""
    names = [game.headers.get(side, "?") for side in ("White", "Black")]
    if any(name.strip("?") for name in names):
        return " - ".join(names)
    return line_text(game.board(), list(game.mainline_moves())[:_PLIES_IN_TITLE]) or game.board().fen()
