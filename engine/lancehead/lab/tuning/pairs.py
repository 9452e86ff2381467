"""One trial: two games from one opening, with the colours swapped. This runs on the workers."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import chess

from lancehead.lab.games.game import GameSpec, Opening, play_game
from lancehead.lab.games.limits import Limit
from lancehead.lab.games.referee import Adjudication
from lancehead.lab.players.command import IN_PROCESS
from lancehead.lab.players.in_process import InProcessPlayer
from lancehead.lab.players.player import EngineSpec, Options
from lancehead.lab.players.pool import EnginePool


@dataclass(frozen=True)
class Pair:
    number: int
    fixed: Options
    plus: Options
    minus: Options
    opening: Opening
    limit: Limit
    adjudication: Adjudication


class PlayedPair(NamedTuple):
    number: int
    lead: int  # the wins of `plus`, less its losses
    faults: tuple[str, ...]


async def play_pair(pool: EnginePool, pair: Pair) -> PlayedPair:
    plus = EngineSpec(IN_PROCESS, pair.fixed)
    minus = replace(plus, seat=1)
    lead, faults = 0, []
    for white, black in ((plus, minus), (minus, plus)):
        # For each game, since an engine that fails is replaced by a new one.
        for engine, values in zip(await pool.engines(plus, minus), (pair.plus, pair.minus), strict=True):
            assert isinstance(engine, InProcessPlayer)
            engine.configure(values)
        spec = GameSpec(pair.number, white, black, pair.opening, pair.limit, pair.adjudication)
        ending = (await play_game(pool, spec)).ending
        if ending.winner is not None:
            lead += 1 if (white if ending.winner == chess.WHITE else black) is plus else -1
        if ending.fault:
            faults.append(ending.reason)
    return PlayedPair(pair.number, lead, tuple(faults))
