"""Lasting weaknesses: in the pawns, and the loss of the bishop pair."""

from collections.abc import Iterator

import chess

from lancehead.coach.case import Case
from lancehead.coach.features import file_of, files_beside, has_bishop_pair, passed_pawns, pawns_of
from lancehead.coach.findings import Finding
from lancehead.coach.material import final_net
from lancehead.coach.registry import Advice, Rank, cause, kind
from lancehead.coach.wording import FileOf, Phrase
from lancehead.formats.players import side_name

POSITIONAL = kind(
    "positional",
    Advice(
        "Avoid lasting weaknesses",
        "Before a pawn move or a trade, picture the pawns and the king's shelter that it leaves.",
    ),
)

_PLIES_TO_CONCEDE = 4
DEAREST_WEAKNESS = 150  # centipawns; a greater fall has some sharper cause


@cause(Rank.WEAKNESS)
def leaves_a_weakness(case: Case) -> Finding | None:
    if not case.reply or case.cost > DEAREST_WEAKNESS or not (found := new_weakness(case, _PLIES_TO_CONCEDE)):
        return None
    if final_net(case.played, case.side) != final_net(case.better, case.side):
        return None
    ply, weakness = found
    claim = Phrase("{} after {}", weakness, case.reply.line.quote(ply - 1)) if ply > 1 else weakness
    return case.allowed([POSITIONAL], claim, ply)


def new_weakness(case: Case, plies: int) -> tuple[int, Phrase] | None:
    """One that appears within so many plies of the played line and stays, and that the better line does not have."""
    boards, side = case.error.boards, case.side
    elsewhere = {str(each) for board in (boards[0], case.remedy.boards[-1]) for each in weaknesses(board, side)}
    lasting = set(map(str, weaknesses(boards[-1], side))) - elsewhere
    for ply, board in enumerate(boards[: plies + 1]):
        for weakness in weaknesses(board, side) if ply in case.played.pauses() else ():
            if str(weakness) in lasting:
                return ply, weakness
    return None


def weaknesses(board: chess.Board, side: chess.Color) -> Iterator[Phrase]:
    """The side's weaknesses, in order of gravity."""
    for pawn in passed_pawns(board, not side):
        yield Phrase("gives {} a passed {}-pawn", side_name(not side), FileOf(pawn))
    pawns = pawns_of(board, side)
    for pawn in chess.SquareSet(pawns):
        count, is_isolated = (pawns & file_of(pawn)).bit_count(), not pawns & files_beside(pawn)
        if count == 2:
            yield Phrase("leaves doubled{} {}-pawns", ", isolated" * is_isolated, FileOf(pawn))
        elif count == 1 and is_isolated:
            yield Phrase("leaves an isolated {}-pawn", FileOf(pawn))
    if has_bishop_pair(board, not side) and not has_bishop_pair(board, side):
        yield Phrase("leaves {} with the bishop pair", side_name(not side))
