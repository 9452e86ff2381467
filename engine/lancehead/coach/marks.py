"""The marks that a move can get, and the record of why it got one."""

from enum import StrEnum
from typing import NamedTuple

import chess.pgn

from lancehead.coach.lines import Line
from lancehead.coach.wording import move_text


class Mark(NamedTuple):
    name: str
    symbol: str
    nag: int
    threshold: float = 0  # the winning chances lost


INACCURACY = Mark("inaccuracy", "?!", chess.pgn.NAG_DUBIOUS_MOVE, 0.1)
MISTAKE = Mark("mistake", "?", chess.pgn.NAG_MISTAKE, 0.2)
BLUNDER = Mark("blunder", "??", chess.pgn.NAG_BLUNDER, 0.3)
GOOD = Mark("good move", "!", chess.pgn.NAG_GOOD_MOVE)
BRILLIANT = Mark("brilliant move", "!!", chess.pgn.NAG_BRILLIANT_MOVE)
ERRORS = (INACCURACY, MISTAKE, BLUNDER)
MARKS = (*ERRORS, GOOD, BRILLIANT)


def mark_for(chances_lost: float) -> Mark | None:
    return next((mark for mark in reversed(ERRORS) if round(chances_lost, 6) >= mark.threshold), None)


class Kind(StrEnum):
    """What can be shown about a move. The values are written to PGN and JSON."""

    ALLOWED_MATE = "allowed mate"
    MISSED_MATE = "missed mate"
    HUNG_PIECE = "hung man"
    LOSING_TRADE = "losing trade"
    IGNORED_THREAT = "ignored threat"
    FORK = "fork"
    PIN = "pin"
    SKEWER = "skewer"
    DISCOVERED_ATTACK = "discovered attack"
    TRAPPED_PIECE = "trapped man"
    PROMOTION = "promotion"
    COMBINATION = "combination"
    MISSED_CAPTURE = "missed capture"
    MISSED_TACTIC = "missed tactic"
    STALEMATE = "stalemate"
    REPETITION = "repetition"
    ENDING = "ending"
    POSITIONAL = "positional"
    UNEXPLAINED = "unexplained"
    ONLY_MOVE = "only move"
    SACRIFICE = "sacrifice"


class Reason(NamedTuple):
    kind: Kind
    sentence: str  # without its full stop
    played_plies: int = 0  # how much of each line it takes to show this
    better_plies: int = 0


class Judgement(NamedTuple):
    mark: Mark
    kind: Kind
    claim: str  # without its full stop; empty if nothing could be shown
    played: Line  # the move, and the best play after it
    better: Line | None = None  # only for an error

    @property
    def sentence(self) -> str:
        if self.claim or not self.better:
            return f"{self.claim}."
        return f"{move_text(self.better.board, self.better.moves[0])} was better."

    @property
    def chances_lost(self) -> float:
        return self.better.chances - self.played.chances if self.better else 0.0
