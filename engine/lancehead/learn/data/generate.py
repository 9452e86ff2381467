"""Deals out batches of games to workers, who play them in compiled code, and writes the positions in order."""

import ctypes
import random
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from lancehead.compiled.board.position import Position
from lancehead.compiled.learning.games import MAX_PLIES, Game, Style, play_game
from lancehead.compiled.learning.records import Record, unpack
from lancehead.engine.evaluation.network_file import read_network
from lancehead.engine.evaluation.weights import built_in_weights
from lancehead.engine.probes.tablebases import TablebaseSet
from lancehead.engine.search.workspace import Workspace
from lancehead.errors import InputError
from lancehead.files.progress import progress_bar
from lancehead.files.resuming import file_fingerprint
from lancehead.lab.games.game import Opening
from lancehead.lab.games.openings import Openings
from lancehead.lab.players.pool import EnginePool
from lancehead.lab.players.workers import running
from lancehead.learn.data.layouts import RECORD, Records
from lancehead.learn.data.ordering import in_order
from lancehead.learn.data.record_file import RecordWriter
from lancehead.learn.data.starts import RealGames, choose_start
from lancehead.learn.data.teacher import read_teacher
from lancehead.native import machine_code
from lancehead.native.bridge import to_position

BATCH_GAMES = 100
# The first positions of whole games recur. An excursion strays from a real game, much as a search of it would.
_WHOLE_GAME = Style(  # type: ignore[call-arg]
    plies=MAX_PLIES, varied_plies=4, skipped_plies=4, random_move_odds=2500, deepening_odds=6, deep_nodes=250
)
_EXCURSION = Style(  # type: ignore[call-arg]
    plies=10, varied_plies=10, skipped_plies=0, random_move_odds=1200, deepening_odds=2, deep_nodes=60
)


@dataclass(frozen=True)
class Recipe:
    seed: int
    depth: int
    teacher: Path | None
    network: Path | None = None  # for our own search, in place of the linear evaluation
    from_searches: bool = False


class Batch(NamedTuple):
    number: int
    recipe: Recipe
    openings: list[Opening] | None
    starts: bytes | None = None  # a record for each excursion


class PlayedBatch(NamedTuple):
    number: int
    records: Records


def identity(recipe: Recipe, source: Openings | RealGames | None) -> dict[str, object]:
    """What must stay the same for games to belong in one file."""
    return {
        "labels": "teacher" if recipe.teacher else "search",
        **({"network": read_network(recipe.network).fingerprint} if recipe.network else {}),
        **({"teacher": file_fingerprint(recipe.teacher)} if recipe.teacher else {}),
        "weights": built_in_weights().fingerprint,
        **({"positions": "from searches"} if recipe.from_searches else {}),
        "depth": recipe.depth,
        "starts" if isinstance(source, RealGames) else "openings": source.fingerprint[:12] if source else None,
        "seed": recipe.seed,
    }


def generate(
    output: RecordWriter,
    positions: int,
    recipe: Recipe,
    source: Openings | RealGames | None,
    concurrency: int | None,
    scheduler: str | None,
) -> None:
    if output.positions > positions:
        return
    first = max(output.games - 1, 0) // BATCH_GAMES  # the last batch may be cut short, so it is played again
    batches = (_batch(number, recipe, source) for number in count(first))
    with (
        progress_bar(positions, "position", output.positions) as bar,
        running(_play, batches, concurrency, scheduler) as played,
    ):
        for batch in in_order(played, first):
            if not len(batch.records):
                raise InputError(f"{BATCH_GAMES} games in a row gave no position: are the openings already decided?")
            if batch.number == first and not output.take_back(first * BATCH_GAMES, batch.records):
                continue  # another release played those games, and they stay as they are
            output.append(batch.records[: positions - output.positions])
            bar.update(output.positions - bar.n)
            if output.positions == positions:
                return


def _batch(number: int, recipe: Recipe, source: Openings | RealGames | None) -> Batch:
    if isinstance(source, RealGames):
        return Batch(number, recipe, None, source.draw(BATCH_GAMES, [recipe.seed, number]).tobytes())
    return Batch(number, recipe, list(map(source.get, _games_of(number))) if source else None)


def _games_of(batch: int) -> range:
    return range(batch * BATCH_GAMES, (batch + 1) * BATCH_GAMES)


class GamePlayer:
    def __init__(self, recipe: Recipe) -> None:
        machine_code.load()
        self._seed = recipe.seed
        self._workspace, self._game = Workspace(hash_megabytes=1), Game()
        self._searcher = self._workspace.searchers[0]
        self._searcher.tablebases, self._searcher.node_limit = TablebaseSet().compiled, 1 << 62
        self._game.depth, self._game.is_taught = recipe.depth, recipe.teacher is not None
        self._searcher.is_sampling = recipe.from_searches
        self._searcher.samples = ctypes.pointer(self._game.samples)  # type: ignore[type-var, assignment]
        if recipe.network:
            self._workspace.set_network(read_network(recipe.network))
        if recipe.teacher:
            self._game.teacher = ctypes.pointer(read_teacher(recipe.teacher))  # type: ignore[type-var, assignment]

    def play(self, batch: Batch) -> Records:
        self._workspace.forget()
        game, parts = self._game, []
        game.style = _EXCURSION if batch.starts else _WHOLE_GAME
        for index, number in enumerate(_games_of(batch.number)):
            rng = random.Random(f"{self._seed} {number}")
            game.position = _first_position(batch, index, rng)
            game.number, game.random = number, rng.getrandbits(63) | 1
            self._workspace.begin_search()
            play_game(game, self._searcher)
            parts.append(ctypes.string_at(game.records, game.count * RECORD.itemsize))  # type: ignore[arg-type]
        return np.frombuffer(b"".join(parts), RECORD)


def _first_position(batch: Batch, index: int, rng: random.Random) -> Position:
    if not batch.starts:
        return to_position(choose_start(rng, batch.openings[index].board() if batch.openings else None))
    record = Record.from_buffer_copy(batch.starts, index * RECORD.itemsize)  # type: ignore[attr-defined]
    if not unpack(record, position := Position()):
        raise InputError("the games to start from are damaged: a record is no position")
    return position


_players = WeakKeyDictionary[EnginePool, GamePlayer]()  # a pool lasts as long as one worker's part in one run


async def _play(pool: EnginePool, batch: Batch) -> PlayedBatch:
    if pool not in _players:
        _players[pool] = GamePlayer(batch.recipe)
    return PlayedBatch(batch.number, _players[pool].play(batch))
