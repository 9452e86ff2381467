"""The game so far. All of it lives in a PGN tree, so whatever is saved can be resumed."""

import random
from datetime import date
from pathlib import Path
from typing import Self

import chess
import chess.pgn

from lancehead import identity
from lancehead.errors import InputError
from lancehead.formats.fen import parse_fen
from lancehead.formats.pgn.comments import comments_of, set_comments
from lancehead.formats.pgn.games import BrokenGame, parse_games
from lancehead.formats.players import side_name
from lancehead.options import OPTIONS
from lancehead.play.clock import Clock, TimeControl
from lancehead.play.rules import Ending, Fault, by_the_rules, forfeit

VERSION_TAG, VERSION = "LanceheadPlay", "1"
CHESS960_POSITIONS = 960
_TIME_FORFEIT = "time forfeit"
_WINNERS = {"1-0": chess.WHITE, "0-1": chess.BLACK, "1/2-1/2": None}


def start_position(fen: str | None = None, chess960: bool = False, number: int | None = None) -> chess.Board:
    """The position of the FEN; or the usual one; or Chess960's of that number, or of a random one."""
    if fen is not None:
        return parse_fen(fen, chess960 or None)
    if not chess960:
        return chess.Board()
    if number is not None and not 0 <= number < CHESS960_POSITIONS:
        raise InputError(f"Chess960's positions are numbered from 0 to {CHESS960_POSITIONS - 1}")
    return chess.Board.from_chess960_pos(random.randrange(CHESS960_POSITIONS) if number is None else number)


class Game:
    def __init__(self, pgn: chess.pgn.Game) -> None:
        """Takes up a game that `begin` set up, finished or not."""
        tags = pgn.headers
        if (version := tags.get(VERSION_TAG, "")) != VERSION:
            raise InputError(f"the game is saved in format {version[:20]!r}; this Lancehead reads {VERSION}")
        self.pgn, self.board = pgn, pgn.end().board()
        self.person = tags.get("WhiteType") != "program"
        self._elo_tag = f"{side_name(not self.person)}Elo"
        elo, control = tags.get(self._elo_tag, "").strip("?-"), tags.get("TimeControl", "").strip("?-")
        self.elo = int(OPTIONS["elo"].parse(elo)) if elo else None
        self.control = TimeControl.parse(control) if control else None
        self.ending: Ending | None = None
        self.end(by_the_rules(self.board) or _recorded_ending(tags, self.board.turn))

    @classmethod
    def begin(
        cls, board: chess.Board, person: chess.Color, control: TimeControl | None = None, elo: int | None = None
    ) -> Self:
        """A game that goes on from the board and its moves. Without an `elo` the engine is at full strength."""
        if ending := by_the_rules(board):
            raise InputError(f"the game is over in this position: {ending.reason}")
        pgn = chess.pgn.Game.from_board(board)
        pgn.headers.update(Event="Casual game", Date=f"{date.today():%Y.%m.%d}", Round="-")
        for side, name, kind in ((person, "Player", "human"), (not person, identity.FULL_NAME, "program")):
            pgn.headers.update({side_name(side): name, f"{side_name(side)}Type": kind})
        pgn.headers.update({"TimeControl": str(control or "-"), VERSION_TAG: VERSION})
        game = cls(pgn)
        if elo is not None:
            game.set_elo(elo)
        return game

    @classmethod
    def from_text(cls, text: str) -> Self:
        """The game that `text` wrote."""
        entry = next(parse_games(text.split("\n"), Path("the saved game")))
        if isinstance(entry, BrokenGame):
            raise InputError(str(entry))
        return cls(entry.game)

    def text(self) -> str:
        """The game as PGN, which holds all of its state."""
        return f"{self.pgn.accept(chess.pgn.StringExporter(columns=80))}\n"

    def set_elo(self, elo: int) -> None:
        self.elo = int(OPTIONS["elo"].parse(str(elo)))
        self.pgn.headers[self._elo_tag] = str(self.elo)

    def clocks(self) -> dict[chess.Color, Clock]:
        """Each side's clock at the start of this turn. A game without a time control has none."""
        return {side: self._clock(side, self.control) for side in chess.COLORS} if self.control else {}

    def play(self, move: chess.Move, seconds: float) -> bool:
        """Returns whether the move was made: one that took too long loses instead."""
        clock = self.clocks().get(self.board.turn)
        if clock and seconds > clock.left:
            self.end(forfeit(self.board, Fault.TIME_LOSS))
            return False
        node = self.pgn.end().add_variation(move)
        if clock:
            node.set_clock(round(clock.after(seconds).left, 2))
        self.board.push(move)
        self.end(by_the_rules(self.board))
        return True

    def can_undo(self) -> bool:
        return bool(self._moves_of(self.person))

    def undo(self) -> list[chess.Move]:
        """Take back the person's last move, and any answer to it. Returns them."""
        node = self._moves_of(self.person)[-1]
        moves = [node.move, *node.mainline_moves()]
        _cut_off(node)
        self.board = self.pgn.end().board()
        self.end(None)
        return moves

    def end(self, ending: Ending | None) -> None:
        """None means that the game goes on."""
        self.ending, tags = ending, self.pgn.headers
        tags["Result"] = ending.result if ending else "*"
        if ending:
            tags.update(Termination=_TIME_FORFEIT if ending.fault else "normal", TerminationDetails=ending.reason)
        else:
            tags.pop("Termination", None)
            tags.pop("TerminationDetails", None)

    def _moves_of(self, side: chess.Color) -> list[chess.pgn.ChildNode]:
        return list(self.pgn.mainline())[side != self.pgn.turn() :: 2]

    def _clock(self, side: chess.Color, control: TimeControl) -> Clock:
        readings = [seconds for node in self._moves_of(side) if (seconds := node.clock()) is not None]
        return Clock(control, readings[-1], len(readings)) if readings else Clock.start(control)


def _recorded_ending(tags: chess.pgn.Headers, turn: chess.Color) -> Ending | None:
    """An ending that the board does not show: a resignation, an agreed draw or a fallen flag."""
    if (result := tags["Result"]) not in _WINNERS:
        return None
    reason = tags.get("TerminationDetails", "The game is over")
    if tags.get("Termination") == _TIME_FORFEIT:
        return Ending(_WINNERS[result], reason, fault=Fault.TIME_LOSS, culprit=turn)
    return Ending(_WINNERS[result], reason)


def _cut_off(first: chess.pgn.ChildNode) -> None:
    """Remove a move and all after it. If the person has annotated them, they stay as a comment."""
    parent, line = first.parent, [first, *first.mainline()]
    for node in line:
        node.set_clock(None)
    if any(comments_of(node) or node.nags or len(node.parent.variations) > 1 for node in line):
        notes = chess.pgn.Game.from_board(parent.board().copy(stack=False))
        notes.variations = parent.variations
        text = notes.accept(chess.pgn.StringExporter(headers=False, columns=None)).removesuffix(" *")
        set_comments(parent, [*comments_of(parent), f"Taken back: {text.replace('{', '(').replace('}', ')')}"])
    parent.variations = []
