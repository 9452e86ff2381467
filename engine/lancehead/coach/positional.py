"""Sentences about lasting features. One is named only if the evaluation of the two lines agrees with the score."""

from collections import Counter
from collections.abc import Iterator

import chess

from lancehead.coach.lines import Analyst, Line
from lancehead.coach.marks import Kind, Reason
from lancehead.coach.material import final_net
from lancehead.coach.scores import centipawns
from lancehead.coach.wording import move_text, side_name

_NOT_POSITIONAL = ("Material", "Imbalance", "Tempo")
_PLIES_TO_CONCEDE = 4
_DEAREST_WEAKNESS = 150  # centipawns; a greater fall has some sharper cause
_SHARE = 0.5  # of the fall in the score, the least that a cause must account for


def positional_reason(analyst: Analyst, played: Line, better: Line) -> Reason | None:
    side, cost = played.board.turn, centipawns(better.score) - centipawns(played.score)
    if len(played.moves) < 2 or final_net(played, side) != final_net(better, side):
        return None
    at_the_end = _losses(analyst, played, better)
    if at_the_end.total() < _SHARE * cost:
        return None
    if cost <= _DEAREST_WEAKNESS and (reason := _concession(played, better)):
        return reason
    # A cause that comes and goes along the lines is an accident of where they stop.
    (group, loss), *_ = at_the_end.most_common()
    shown = _losses(analyst, played.shown(), better.shown())
    if min(loss, shown[group], shown.total()) < _SHARE * cost or shown[group] < max(shown.values()):
        return None
    reply = move_text(played.reply().board, played.moves[1])
    return Reason(Kind.POSITIONAL, f"Loses ground after {reply}, above all in {group.lower()}")


def _losses(analyst: Analyst, played: Line, better: Line) -> Counter[str]:
    """How much worse for the player each group of features is at the end of the played line."""
    losses: Counter[str] = Counter()
    sign = 1 if played.board.turn == chess.WHITE else -1
    for line, weight in ((better, sign), (played, -sign)):
        for group in analyst.engine.explain(line.end()).groups:
            if group.name not in _NOT_POSITIONAL:
                losses[group.name] += weight * group.net
    return losses


def _concession(played: Line, better: Line) -> Reason | None:
    """A weakness that soon appears in the played line and stays, and that the better line does not have."""
    side, boards = played.board.turn, played.boards()
    elsewhere = {*_weaknesses(played.board, side), *_weaknesses(better.end(), side)}
    lasting = set(_weaknesses(boards[-1], side)) - elsewhere
    for ply, board in enumerate(boards[: _PLIES_TO_CONCEDE + 1]):
        for weakness in _weaknesses(board, side):
            if weakness in lasting:
                after = f" after {move_text(boards[1], played.moves[1])}" if ply > 1 else ""
                return Reason(Kind.POSITIONAL, weakness + after, ply)
    return None


def _weaknesses(board: chess.Board, side: chess.Color) -> Iterator[str]:
    """The gravest first."""
    ours, theirs = board.pieces_mask(chess.PAWN, side), board.pieces_mask(chess.PAWN, not side)
    king = board.king(side)
    assert king is not None
    king_file = chess.square_file(king)
    for square in chess.SquareSet(theirs):
        file, rank = chess.square_file(square), chess.square_rank(square)
        ahead = sum(chess.BB_RANKS[:rank] if side == chess.WHITE else chess.BB_RANKS[rank + 1 :])
        if not ours & ahead & (chess.BB_FILES[file] | _beside(file)):
            yield f"Gives {side_name(not side)} a passed {chess.FILE_NAMES[file]}-pawn"
    if board.pieces(chess.QUEEN, not side):
        if king_file in (3, 4, 5) and not board.has_castling_rights(side):
            yield "Leaves the king in the centre, unable to castle"
        for file in range(8):
            if king_file not in (3, 4) and abs(file - king_file) <= 1 and not ours & chess.BB_FILES[file]:
                yield f"Leaves the king without a pawn's cover on the {chess.FILE_NAMES[file]}-file"
    for file, name in enumerate(chess.FILE_NAMES):
        count, is_isolated = (ours & chess.BB_FILES[file]).bit_count(), not ours & _beside(file)
        if count == 2 and is_isolated:
            yield f"Leaves doubled, isolated {name}-pawns"
        elif count == 1 and is_isolated:
            yield f"Leaves an isolated {name}-pawn"
    if len(board.pieces(chess.BISHOP, side)) < 2 <= len(board.pieces(chess.BISHOP, not side)):
        yield f"Leaves {side_name(not side)} with the bishop pair"


def _beside(file: int) -> chess.Bitboard:
    return chess.shift_left(chess.BB_FILES[file]) | chess.shift_right(chess.BB_FILES[file])
