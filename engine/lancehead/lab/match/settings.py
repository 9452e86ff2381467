"""What the user asks of a match or tournament, and the part of that which resuming must find unchanged."""

from dataclasses import astuple, dataclass
from pathlib import Path

from lancehead.engine.recorded import tables_fingerprint
from lancehead.files.resuming import RunSettings
from lancehead.lab.games.limits import Limit
from lancehead.lab.games.referee import Adjudication
from lancehead.lab.match.schedule import Schedule
from lancehead.lab.players.player import EngineSpec
from lancehead.lab.players.recorded import recorded_player
from lancehead.lab.ratings.sprt import Sprt


@dataclass(frozen=True)
class Settings:
    engines: tuple[EngineSpec, ...]
    limits: tuple[Limit, ...]
    names: tuple[str, ...] | None
    schedule: Schedule
    adjudication: Adjudication
    sprt: Sprt | None
    openings: Path | None
    encoding: str | None
    chess960: bool
    double_chess960: bool
    seed: int

    def identity(self, openings_fingerprint: str) -> RunSettings:
        """Stored files hold digests of these values, so a new setting must add nothing while it is not in use."""
        limits = [(str(limit), limit.margin) for limit in self.limits]
        identity: dict[str, object] = {
            "engines": ([engine.command for engine in self.engines], self.names),
            "options": [
                sorted({name.lower(): value for name, value in engine.options}.items()) for engine in self.engines
            ],
            "limit": limits[0] if len(set(limits)) == 1 else limits,
            "openings": (openings_fingerprint, self.chess960),
            "seed": self.seed,
            "adjudication": astuple(self.adjudication),
            "sprt": self.sprt and (self.sprt.elo0, self.sprt.elo1),
        }
        optional = {
            "sprt-model": self.sprt and self.sprt.normalised,
            "ponder": [engine.seat for engine in self.engines if engine.ponder],
            "gauntlet": self.schedule.gauntlet and len(self.engines) > 2,
        }
        players = list(map(recorded_player, self.engines))
        contents = {name: [player.get(name) for player in players] for name in ("files", "evaluation", "program")}
        resign, draw, tables = astuple(self.adjudication)
        return RunSettings(
            identity | {name: value for name, value in optional.items() if value},
            {"options": [player["options"] for player in players]}
            | {"adjudication": (resign, draw, tables and tables_fingerprint(tables))}
            | {name: values for name, values in contents.items() if any(values)},
        )
