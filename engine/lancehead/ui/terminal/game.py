"""The game so far. All of it lives in a PGN tree, so whatever is saved can be resumed."""

import dataclasses
from datetime import date
from typing import Self

import chess
import chess.pgn

from lancehead import identity
from lancehead.errors import InputError
from lancehead.lab.games.limits import TimeControl
from lancehead.lab.games.referee import Ending, by_the_rules, forfeit, side_name
from lancehead.lab.players.player import Fault
from lancehead.options import OPTIONS

VERSION_TAG, VERSION = "LanceheadPlay", "1"


class Game:
    def __init__(self, pgn: chess.pgn.Game) -> None:
        """Takes up an unfinished game that `begin` set up."""
        tags = pgn.headers
        if tags[VERSION_TAG] != VERSION:
            raise InputError(f"the game is saved in format {tags[VERSION_TAG][:20]!r}; this Lancehead reads {VERSION}")
        self.pgn, self.board = pgn, pgn.end().board()
        self.person = tags.get("WhiteType") != "program"
        self._elo_tag = f"{side_name(not self.person)}Elo"
        elo, control = tags.get(self._elo_tag, "").strip("?-"), tags.get("TimeControl", "").strip("?-")
        self.elo = int(OPTIONS["elo"].parse(elo)) if elo else None
        self.control = TimeControl.parse(control) if control else None
        self.ending: Ending | None = None
        self.end(by_the_rules(self.board))

    @classmethod
    def begin(cls, board: chess.Board, person: chess.Color, control: TimeControl | None) -> Self:
        pgn = chess.pgn.Game.from_board(board)
        pgn.headers.update(Event="Casual game", Date=f"{date.today():%Y.%m.%d}", Round="-")
        for side, name, kind in ((person, "Player", "human"), (not person, identity.FULL_NAME, "program")):
            pgn.headers.update({side_name(side): name, f"{side_name(side)}Type": kind})
        pgn.headers.update({"TimeControl": str(control or "-"), VERSION_TAG: VERSION})
        return cls(pgn)

    def set_elo(self, elo: int) -> None:
        self.elo, self.pgn.headers[self._elo_tag] = elo, str(elo)

    def time_left(self, side: chess.Color) -> float | None:
        """At the start of this turn."""
        if not self.control:
            return None
        readings = self._clock_readings(side)
        return readings[-1] if readings else self.control.seconds or self.control.increment

    def moves_to_go(self, side: chess.Color) -> int | None:
        """Until the clock is refilled."""
        period = self.control and self.control.moves
        return period - len(self._clock_readings(side)) % period if period else None

    def play(self, move: chess.Move, seconds: float) -> None:
        """A move that took too long loses instead."""
        left, ends_period = self.time_left(self.board.turn), self.moves_to_go(self.board.turn) == 1
        if left is not None and seconds > left:
            return self.lose_on_time()
        node = self.pgn.end().add_variation(move)
        if self.control and left is not None:
            node.set_clock(round(left - seconds + self.control.increment + ends_period * self.control.seconds, 2))
        self.board.push(move)
        return self.end(by_the_rules(self.board))

    def can_undo(self) -> bool:
        return bool(self._moves_of(self.person))

    def undo(self) -> list[chess.Move]:
        """Take back the person's last move, and any answer to it. Returns them."""
        node = self._moves_of(self.person)[-1]
        moves = [node.move, *node.mainline_moves()]
        node.parent.variations.clear()
        self.board = self.pgn.end().board()
        self.end(None)
        return moves

    def lose_on_time(self) -> None:
        ending = forfeit(self.board, Fault.TIME_LOSS, "")
        self.end(dataclasses.replace(ending, reason=ending.reason.rstrip(": ")))

    def end(self, ending: Ending | None) -> None:
        """None means that the game goes on."""
        self.ending, tags = ending, self.pgn.headers
        tags["Result"] = ending.result if ending else "*"
        if ending:
            tags.update(Termination="time forfeit" if ending.fault else "normal", TerminationDetails=ending.reason)
        else:
            tags.pop("Termination", None)
            tags.pop("TerminationDetails", None)

    def text(self) -> str:
        return f"{self.pgn.accept(chess.pgn.StringExporter(columns=80))}\n"

    def _moves_of(self, side: chess.Color) -> list[chess.pgn.ChildNode]:
        return list(self.pgn.mainline())[side != self.pgn.turn() :: 2]

    def _clock_readings(self, side: chess.Color) -> list[float]:
        return [seconds for node in self._moves_of(side) if (seconds := node.clock()) is not None]
