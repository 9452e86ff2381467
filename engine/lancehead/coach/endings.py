"""Sentences about draws and known endings."""

import chess

from lancehead.coach.lines import Analyst, Line
from lancehead.coach.marks import Kind, Reason
from lancehead.coach.scores import centipawns, is_tablebase
from lancehead.coach.wording import move_text, side_name

_LEVEL = 30  # centipawns
_LOST = 0.15  # winning chances
_PLIES_TO_TRADE = 4
_PLIES_TO_REPEAT = 10  # a later repetition is only one way for a level game to end
_SOLVED_PIECES = 3  # the engine's own tables hold every ending of so many pieces


def thrown_away_win(played: Line) -> Reason | None:
    """A move that leads to a draw by rule, or to an ending that cannot be won."""
    if abs(centipawns(played.score)) > _LEVEL:
        return None
    if _is_pawn_against_king(played.board):  # any drawn line ends in stalemate or bare kings, so that is no cause
        played = played.cut(_PLIES_TO_TRADE)
    end, plies = played.end(), len(played.moves)
    after = f" after {move_text(played.reply().board, played.moves[1])}" if plies > 1 else ""
    if end.is_stalemate():
        sentence = f"Allows stalemate{after}" if after else f"Stalemates {side_name(end.turn)}"
        return Reason(Kind.STALEMATE, sentence, plies)
    if end.is_fifty_moves():
        return Reason(Kind.ENDING, "Allows a draw by the fifty-move rule", plies)
    if plies > 1 and end.is_repetition(2) and all(board.is_check() for board in played.boards()[2::2]):
        return Reason(Kind.REPETITION, f"Allows perpetual check{after}", plies)
    if end.is_repetition() and plies <= _PLIES_TO_REPEAT:
        return Reason(Kind.REPETITION, f"Allows a draw by repetition{after}", plies)
    for ply, board in enumerate(played.boards()[1:], start=1):
        if ply in played.pauses() and (name := _dead_draw(board)):
            return Reason(Kind.ENDING, f"Leads to a known draw: {name}", ply)
    return None


def _dead_draw(board: chess.Board) -> str | None:
    if board.is_insufficient_material():
        return "too little is left to mate with"
    for side in chess.COLORS:
        pieces = board.occupied_co[side] & ~board.kings
        if board.occupied_co[not side] & ~board.kings:
            continue
        if pieces == board.knights and pieces.bit_count() == 2:
            return "two knights cannot force mate"
        if _holds_the_corner(board, side):
            bishop = "the bishop is of the wrong colour, and " if board.bishops else ""
            return f"{bishop}the king holds the corner against the rook's pawn"
    return None


def _holds_the_corner(board: chess.Board, side: chess.Color) -> bool:
    king = board.king(not side)
    assert king is not None
    if not board.pawns or board.knights | board.rooks | board.queens:
        return False
    for file in (0, 7):
        corner = chess.square(file, 7 if side else 0)
        light = chess.BB_LIGHT_SQUARES
        its_colour = light if chess.BB_SQUARES[corner] & light else ~light
        if not board.pawns & ~chess.BB_FILES[file] and not board.bishops & its_colour:
            return chess.square_distance(king, corner) <= 1
    return False


def ending_reason(analyst: Analyst, played: Line, better: Line) -> Reason | None:
    return _pawn_against_king(analyst, played, better) or _tablebase(played, better) or _bad_trade(played, better)


def _is_pawn_against_king(board: chess.Board) -> bool:
    return board.occupied.bit_count() == _SOLVED_PIECES and bool(board.pawns)


def _pawn_against_king(analyst: Analyst, played: Line, better: Line) -> Reason | None:
    for ply, board in enumerate(played.boards()[1 : _PLIES_TO_TRADE + 1], start=1):
        if _is_pawn_against_king(board):
            verdict = analyst.glance(board).pov_score.pov(played.board.turn)
            if (verdict.score() and not is_tablebase(verdict)) or centipawns(verdict) > 0:
                return None
            result = "lost" if centipawns(verdict) else "drawn"
            sentence = f"Leaves a {result} ending of king and pawn against king"
            if _takes_the_opposition(better):
                sentence += f", where {move_text(better.board, better.moves[0])} takes the opposition"
            return Reason(Kind.ENDING, sentence, ply)
    return None


def _takes_the_opposition(line: Line) -> bool:
    board, move = line.cut(1).end(), line.moves[0]
    first, second = chess.SquareSet(board.kings)
    are_facing = chess.square_distance(first, second) == chess.square_manhattan_distance(first, second) == 2
    return are_facing and move.to_square in (first, second) and board.occupied == board.kings | board.pawns


def _tablebase(played: Line, better: Line) -> Reason | None:
    if is_tablebase(played.score) and played.chances < _LOST:
        was_won = is_tablebase(better.score) and better.chances > _LOST
        return Reason(Kind.ENDING, "Turns a tablebase win into a loss" if was_won else "Leads to a tablebase loss")
    if is_tablebase(better.score) and centipawns(played.score) <= _LEVEL:
        return Reason(Kind.ENDING, "Gives up a tablebase win")
    return None


def _bad_trade(played: Line, better: Line) -> Reason | None:
    def has_pieces(board: chess.Board) -> bool:
        return bool(board.occupied & ~board.kings & ~board.pawns)

    if played.chances < _LOST and has_pieces(played.board) and has_pieces(better.cut(_PLIES_TO_TRADE).end()):
        for ply, board in enumerate(played.boards()[: _PLIES_TO_TRADE + 1]):
            if not has_pieces(board):
                return Reason(Kind.ENDING, "Allows a trade into a lost pawn ending", ply)
    return None
