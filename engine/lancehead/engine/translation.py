"""Checks what callers give in python-chess's types, and words results in them."""

import math
from collections.abc import Iterable
from contextlib import suppress

import chess
import chess.engine
from chess.engine import BestMove, ConfigValue, Cp, Info, InfoDict, Limit, Mate, PovScore, PovWdl, Wdl

from lancehead.engine.search.limits import Limits
from lancehead.engine.search.reports import Effort, Line, Report
from lancehead.formats.fen import check_position, has_en_passant
from lancehead.options import EMPTY, Option


def checked_copy(board: chess.Board) -> chess.Board:
    """A copy with its moves, that is safe for the compiled code."""
    if not isinstance(board, chess.Board):
        raise TypeError(f"expected a chess.Board, not {type(board).__name__}")
    if board.uci_variant != "chess":
        raise ValueError(f"Lancehead plays chess and Chess960, not {board.uci_variant}")
    copy = board.copy()
    copy.promoted = chess.BB_EMPTY
    check_position(copy)
    # python-chess trusts the castling rights of a board that has moves, even if they were set afterwards.
    copy.castling_rights = copy.copy(stack=False).clean_castling_rights()
    copy.ep_square = copy.ep_square if has_en_passant(copy) else None
    copy.halfmove_clock = max(copy.halfmove_clock, 0)
    return copy


def to_limits(limit: Limit, board: chess.Board, root_moves: Iterable[chess.Move] | None) -> Limits:
    if not isinstance(limit, Limit):
        raise TypeError(f"expected a chess.engine.Limit, not {type(limit).__name__}")
    clocks = (limit.white_clock, limit.black_clock) if board.turn else (limit.black_clock, limit.white_clock)
    clock = clocks[1] if clocks[0] is None else clocks[0]  # any clock is better than none
    return Limits(
        depth=_count(limit.depth),
        nodes=_count(limit.nodes),
        mate=_count(limit.mate),
        move_time=_seconds(limit.time),
        clock=_seconds(clock),
        increment=_seconds(limit.white_inc if board.turn else limit.black_inc) or 0.0,
        moves_to_go=_count(limit.remaining_moves or None),
        infinite=all(bound is None for bound in (limit.depth, limit.nodes, limit.mate, limit.time, clock)),
        root_moves=() if root_moves is None else _legal_moves(board, root_moves),
    )


def _count(number: int | None) -> int | None:
    return None if number is None else max(int(_finite(number)), 1)


def _seconds(number: float | None) -> float | None:
    return None if number is None else max(_finite(number), 0.0)


def _finite(number: float) -> float:
    if not math.isfinite(number):
        raise ValueError(f"a limit cannot be {number}")
    return number


def _legal_moves(board: chess.Board, moves: Iterable[chess.Move]) -> list[chess.Move]:
    legal = []
    for move in moves:
        if not board.is_legal(move):
            raise ValueError(f"the root move {move} is illegal in {board.fen()}")
        legal.append(board.parse_uci(move.uci()))  # castling has two spellings
    return list(dict.fromkeys(legal))


def to_score(line: Line, turn: chess.Color) -> PovScore:
    return PovScore(Cp(line.centipawns) if line.mate is None else Mate(line.mate), turn)


def to_infos(report: Report, turn: chess.Color, wanted: Info) -> list[InfoDict]:
    infos = []
    for rank, line in enumerate(report.lines, start=1):
        info: InfoDict = {}
        if wanted:
            info = {"depth": line.depth, "seldepth": line.selective_depth, "multipv": rank}
            info.update(_effort(report.effort))
        if wanted & Info.SCORE:
            info["score"] = to_score(line, turn)
            info["wdl"] = PovWdl(Wdl(*line.wdl), turn)
            if line.bound != "exact":
                info["lowerbound" if line.bound == "lower" else "upperbound"] = True
        if wanted & Info.PV and line.moves:
            info["pv"] = list(line.moves)
        infos.append(info)
    return infos


def to_progress(move: chess.Move, number: int, depth: int, effort: Effort) -> InfoDict:
    return {"depth": depth, "currmove": move, "currmovenumber": number, **_effort(effort)}


def _effort(effort: Effort) -> InfoDict:
    return {
        "time": effort.seconds,
        "nodes": effort.nodes,
        "nps": effort.nodes_per_second,
        "hashfull": effort.permille_full,
        "tbhits": effort.tablebase_hits,
    }


def to_best_move(report: Report) -> BestMove:
    move, reply, *_ = (*report.lines[0].moves, None, None)
    return BestMove(move, reply)


def to_option_text(option: Option, value: ConfigValue) -> str:
    """As python-chess would send it: a number is cut to a whole one, and any true value turns a switch on."""
    if value is None:
        return str(option.default)
    if not isinstance(value, str):
        with suppress(TypeError, ValueError, OverflowError):  # the option then refuses it by name
            return str(type(option.default)(value))
    return str(value)


def to_chess_option(option: Option) -> chess.engine.Option:
    if isinstance(option.default, bool):
        return chess.engine.Option(option.name, "check", option.default, None, None, [])
    if isinstance(option.default, int):
        return chess.engine.Option(option.name, "spin", option.default, option.low, option.high, [])
    return chess.engine.Option(option.name, "string", option.default or EMPTY, None, None, [])
