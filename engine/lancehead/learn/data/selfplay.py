"""Makes training data: an engine plays itself, and its scores and the results label the positions."""

import random
from dataclasses import dataclass
from pathlib import Path

from lancehead.errors import InputError
from lancehead.files.progress import announce, progress_bar
from lancehead.files.resuming import RunSettings
from lancehead.lab.games.game import GameSpec, Opening
from lancehead.lab.games.limits import Limit
from lancehead.lab.games.openings import load_openings
from lancehead.lab.players.player import EngineSpec
from lancehead.lab.players.recorded import recorded_player
from lancehead.lab.players.workers import running
from lancehead.learn.data.ordering import in_order
from lancehead.learn.data.selfplay_file import SelfPlayFile
from lancehead.learn.data.selfplay_game import ADJUDICATION, play_and_label, with_random_moves

MAX_FAILURES_IN_A_ROW = 5


@dataclass(frozen=True)
class SelfPlaySettings:
    engine: EngineSpec
    games: int
    limit: Limit
    openings: Path | None
    random_plies: int
    seed: int


class SelfPlay:
    """A game depends only on the settings and its number, so it does not matter where or when it is played."""

    def __init__(self, settings: SelfPlaySettings) -> None:
        self._settings = settings
        self._openings = load_openings(settings.openings, seed=settings.seed) if settings.openings else None

    def identity(self) -> RunSettings:
        """What must stay the same for games to belong in one file."""
        settings = self._settings
        typed = {
            "engine": settings.engine.command,
            "options": {name.lower(): value for name, value in settings.engine.options},
            "limit": str(settings.limit),
            "openings": self._openings.fingerprint[:12] if self._openings else None,
            "random plies": settings.random_plies,
            "seed": settings.seed,
        }
        return RunSettings(typed, recorded_player(settings.engine))

    def play(self, output: SelfPlayFile, concurrency: int | None, scheduler: str | None) -> None:
        if output.games >= self._settings.games:
            return
        specs = map(self._game, range(output.games, self._settings.games))
        failures = 0
        with (
            progress_bar(self._settings.games, "game", output.games) as bar,
            running(play_and_label, specs, concurrency, scheduler) as games,
        ):
            for game in in_order(games, output.games):
                output.append(game)
                bar.set_postfix_str(f"{output.positions:,} positions", refresh=False)
                bar.update()
                failures = failures + 1 if game.failure else 0
                if game.failure:
                    announce(f"game {game.number + 1} is left out: {game.failure}")
                if failures == min(MAX_FAILURES_IN_A_ROW, self._settings.games):
                    raise InputError(f"the engine {self._settings.engine.command!r} fails in every game")

    def _game(self, number: int) -> GameSpec:
        settings = self._settings
        start = self._openings.get(number) if self._openings else Opening()
        opening = with_random_moves(start, settings.random_plies, random.Random(f"{settings.seed} {number}"))
        return GameSpec(number, settings.engine, settings.engine, opening, settings.limit, ADJUDICATION)
