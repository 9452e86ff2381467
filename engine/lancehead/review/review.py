"""A reviewed game: the search that finds its scores and marks, and the record that every output is made from."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import chess
import chess.pgn
from chess.engine import PovScore

from lancehead.coach.coach import Coach
from lancehead.coach.judgement import Judgement
from lancehead.coach.marks import Mark
from lancehead.review.accuracy import Grade, accuracy_of, average_loss, grade_moves
from lancehead.review.annotation import Findings, own_words
from lancehead.review.puzzles import Puzzle
from lancehead.review.wording import tag

PHASES = OPENING, MIDDLEGAME, ENDGAME = ("opening", "middlegame", "endgame")
_OPENING_MOVES, _MIDDLEGAME_PIECES, _ENDGAME_PIECES = 12, 10, 6
_OPENING_PLIES = 2  # name a nameless opening
_FAMILY = re.compile(r".*?\b(?:Opening|Defense|Defence|Game|Gambit(?: Accepted| Declined)?|Attack|System)\b")


def examine(coach: Coach, game: chess.pgn.Game, on_move: Callable[[], object]) -> Findings:
    """Goes from the last move to the first, so that the hash table brings hindsight to the earlier positions."""
    board = game.end().board()
    after = coach.analyst.outcome(board)
    scores, judgements = [after.pov_score], {}
    while board.move_stack:
        move = board.pop()
        best = coach.best(board)
        if judgement := coach.compare(after.preceded_by(best.board, move), best):
            judgements[len(board.move_stack)] = judgement
            if judgement.better:  # it has had a closer look at both moves
                best = best._replace(score=judgement.better.score)
                scores[-1] = judgement.played.reply().pov_score
        scores.append(best.pov_score)
        after = best
        on_move()
    return Findings(scores[::-1], dict(sorted(judgements.items())))


class ReviewedMove(NamedTuple):
    ply: int  # from 1, in this game
    color: chess.Color
    number: int
    move: chess.Move
    san: str
    score: PovScore  # after it
    grade: Grade
    phase: str
    clock: float | None  # seconds left after it
    comment: str  # the game's own
    judgement: Judgement | None

    def __str__(self) -> str:
        """As in 12...Nf6?!."""
        symbol = self.judgement.mark.symbol if self.judgement else ""
        return f"{self.number}{'.' if self.color else '...'}{self.san}{symbol}"


class Performance(NamedTuple):
    accuracy: float
    average_loss: float
    marks: Counter[Mark]


def performance(moves: list[ReviewedMove]) -> Performance | None:
    """Of some of one player's moves in one game."""
    grades = [move.grade for move in moves]
    marks = Counter(move.judgement.mark for move in moves if move.judgement)
    return Performance(accuracy_of(grades), average_loss(grades), marks) if moves else None


@dataclass(frozen=True)
class Review:
    number: int  # in the input
    headers: dict[str, str]
    start: chess.Board
    start_score: PovScore
    moves: list[ReviewedMove]
    puzzles: list[Puzzle]

    def moves_by(self, color: chess.Color) -> list[ReviewedMove]:
        return [move for move in self.moves if move.color == color]

    @property
    def link(self) -> str | None:
        """Only a web address, since a tag could as well hold a script."""
        addresses = (tag(self.headers, name) for name in ("Link", "GameURL", "Site"))
        return next((address for address in addresses if re.fullmatch(r"https?://\S+", address)), None)

    @property
    def opening(self) -> str:
        """Its family, from the tags that lichess and chess.com write; or else its code, or its first moves."""
        address = tag(self.headers, "ECOUrl").rpartition("/")[2].replace("-", " ")
        family = _FAMILY.match(address)
        name = re.split("[:,]", tag(self.headers, "Opening"))[0] or (family[0] if family else "")
        if name := name.strip() or tag(self.headers, "ECO"):
            return name
        if self.start.board_fen() != chess.STARTING_BOARD_FEN:
            return "Chess960" if self.start.chess960 else "From a position"
        return "1." + " ".join(move.san for move in self.moves[:_OPENING_PLIES])


def assemble(number: int, game: chess.pgn.Game, findings: Findings, puzzles: list[Puzzle]) -> Review:
    board, moves, phase = game.board(), [], 0
    grades = grade_moves(findings.scores, board.turn)
    for index, node in enumerate(game.mainline()):
        phase = max(phase, _phase_of(board))  # a promotion does not bring the middlegame back
        moves.append(
            ReviewedMove(
                ply=index + 1,
                color=board.turn,
                number=board.fullmove_number,
                move=node.move,
                san=board.san_and_push(node.move),
                score=findings.scores[index + 1],
                grade=grades[index],
                phase=PHASES[phase],
                clock=node.clock(),
                comment=own_words(node),
                judgement=findings.judgements.get(index),
            )
        )
    return Review(number, dict(game.headers), game.board(), findings.scores[0], moves, puzzles)


def _phase_of(board: chess.Board) -> int:
    pieces = (board.occupied & ~board.pawns & ~board.kings).bit_count()
    if pieces <= _ENDGAME_PIECES:
        return PHASES.index(ENDGAME)
    is_over = pieces <= _MIDDLEGAME_PIECES or board.fullmove_number > _OPENING_MOVES
    return PHASES.index(MIDDLEGAME if is_over else OPENING)


def side_of(player: str, headers: Mapping[str, str]) -> chess.Color | None:
    """Letter case, punctuation and the order of the names do not matter."""

    def words(name: str) -> list[str]:
        return sorted(re.findall(r"[^\s,.]+", name.casefold()))

    sides = (color for color in chess.COLORS if words(tag(headers, chess.COLOR_NAMES[color].title())) == words(player))
    return next(sides, None)
