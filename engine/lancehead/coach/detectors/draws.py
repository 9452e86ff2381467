"""Draws by rule, and endings whose result is known."""

import chess

from lancehead.coach.case import Case
from lancehead.coach.features import is_pawn_ending
from lancehead.coach.findings import Finding
from lancehead.coach.lines import reaches_fifty_moves
from lancehead.coach.registry import Advice, Rank, cause, kind
from lancehead.coach.scores import centipawns, is_tablebase
from lancehead.coach.theory import has_opposition, is_pawn_against_king, known_draw
from lancehead.coach.wording import Phrase
from lancehead.formats.players import side_name

TECHNIQUE = Advice(
    "Endgame technique",
    "Before the last pieces come off, count the pawn race and find where each king gets to. When ahead, look "
    "out for stalemate and perpetual check.",
)
STALEMATE, REPETITION, ENDING = (kind(name, TECHNIQUE) for name in ("stalemate", "repetition", "ending"))

_LEVEL, _LOST = 30, -250  # centipawns
_PLIES_TO_TRADE = 4
_CHECKS_IN_A_ROW = 3
_PLIES_TO_REPEAT = 10  # a later repetition is only one way for a level game to end


@cause(Rank.DRAW)
def throws_away_the_win(case: Case) -> Finding | None:
    """A move that leads to a draw by rule, or to an ending that cannot be won."""
    played = case.played
    if abs(centipawns(played.score)) > _LEVEL:
        return None
    if is_pawn_against_king(played.board):  # any drawn line ends in stalemate or bare kings, so that is no cause
        played = played.cut(_PLIES_TO_TRADE)
    end, plies = played.end(), len(played.moves)
    after = Phrase(" after {}", played.reply().quote()) if plies > 1 else ""
    if end.is_stalemate():
        claim = Phrase("allows stalemate{}", after) if after else Phrase("stalemates {}", side_name(end.turn))
        return case.allowed([STALEMATE], claim, plies)
    if reaches_fifty_moves(end) or end.is_seventyfive_moves():
        return case.allowed([ENDING], Phrase("allows a draw by the fifty-move rule"), plies)
    if (
        plies > 1
        and end.is_repetition(2)
        and all(board.is_check() for board in played.boards()[2::2][-_CHECKS_IN_A_ROW:])
    ):
        return case.allowed([REPETITION], Phrase("allows perpetual check{}", after), plies)
    if end.is_repetition() and plies <= _PLIES_TO_REPEAT:
        return case.allowed([REPETITION], Phrase("allows a draw by repetition{}", after), plies)
    for ply, board in enumerate(played.boards()[1:], start=1):
        if ply in played.pauses() and (why := known_draw(board)):
            return case.allowed([ENDING], Phrase("leads to a known draw: {}", why), ply)
    return None


@cause(Rank.ENDING)
def pawn_against_king(case: Case) -> Finding | None:
    """The engine's own tables hold this ending, so a glance gives its result."""
    for ply, board in enumerate(case.error.boards[1 : _PLIES_TO_TRADE + 1], start=1):
        if is_pawn_against_king(board):
            verdict = case.analyst.glance(board).pov_score.pov(case.side)
            if (verdict.score() and not is_tablebase(verdict)) or centipawns(verdict) > 0:
                return None
            claim = Phrase(
                "leaves a {} ending of king and pawn against king", "lost" if centipawns(verdict) else "drawn"
            )
            if case.remedy.piece == chess.KING and has_opposition(case.remedy.after):
                claim = Phrase("{}, where {} takes the opposition", claim, case.better.quote())
            return case.allowed([ENDING], claim, ply)
    return None


@cause(Rank.ENDING)
def trades_into_a_lost_pawn_ending(case: Case) -> Finding | None:
    is_avoided = not is_pawn_ending(case.remedy.board_after(_PLIES_TO_TRADE))
    if centipawns(case.played.score) < _LOST and is_avoided:
        for ply, board in enumerate(case.error.boards[: _PLIES_TO_TRADE + 1]):
            if is_pawn_ending(board):
                return case.allowed([ENDING], Phrase("allows a trade into a lost pawn ending"), ply)
    return None


@cause(Rank.BARE_RESULT)
def changes_the_tablebase_result(case: Case) -> Finding | None:
    """It says what was lost and not how, so any other cause comes first."""
    played, better = centipawns(case.played.score), centipawns(case.better.score)
    was_won = is_tablebase(case.better.score) and better > 0
    if is_tablebase(case.played.score) and played < 0:
        words = "turns a tablebase win into a loss" if was_won else "leads to a tablebase loss"
        return case.allowed([ENDING], Phrase(words))
    return case.allowed([ENDING], Phrase("gives up a tablebase win")) if was_won and played <= _LEVEL else None
