"""Draws the board, with the players, their clocks and the last moves beside it."""

import math
from collections.abc import Mapping

import chess
from rich.text import Text

from lancehead.formats.players import side_name
from lancehead.play.game import Game

# Both sides' pieces stand out on every one of these.
_SQUARES, _MOVED, _CHECKED = ("color(94)", "color(137)"), ("color(64)", "color(106)"), "color(160)"
_PIECES = {chess.WHITE: "bold color(231)", chess.BLACK: "color(16)"}
_SHOWN_MOVES = 4


def draw(
    game: Game, times: Mapping[chess.Color, float | None], bottom: chess.Color, in_colour: bool, with_figurines: bool
) -> Text:
    step = 1 if bottom == chess.WHITE else -1
    files, moves = range(8)[::step], _last_moves(game)
    above, below = (_player(game, side, times[side]) for side in (not bottom, bottom))
    beside = [above, "", *moves, *[""] * (5 - len(moves)), below]
    text = Text()
    for rank, note in zip(range(8)[::-step], beside, strict=True):
        text.append(f" {chess.RANK_NAMES[rank]} ")
        for square in (chess.square(file, rank) for file in files):
            letter = game.board.piece_at(square) or "."
            text.append(_tile(game.board, square, with_figurines) if in_colour else f" {letter} ")
        if not in_colour:
            text.rstrip()
        text.append(f"   {note}".rstrip() + "\n")
    return text.append(f"    {'  '.join(chess.FILE_NAMES[file] for file in files)}")


def clock_text(seconds: float) -> str:
    if seconds < 10:
        return f"0:{math.floor(10 * max(seconds, 0)) / 10:04.1f}"
    return f"{int(seconds // 60)}:{int(seconds % 60):02}"


def _tile(board: chess.Board, square: chess.Square, with_figurines: bool) -> Text:
    last = board.peek() if board.move_stack else None
    shades = _MOVED if last and square in (last.from_square, last.to_square) else _SQUARES
    ground = shades[bool(chess.BB_LIGHT_SQUARES & chess.BB_SQUARES[square])]
    if board.is_check() and square == board.king(board.turn):
        ground = _CHECKED
    if not (piece := board.piece_at(square)):
        return Text("   ", f"on {ground}")
    # The solid figurines serve both sides, since the hollow ones are faint at this size.
    symbol = chess.UNICODE_PIECE_SYMBOLS[piece.symbol().lower()] if with_figurines else piece.symbol()
    return Text(f" {symbol} ", f"{_PIECES[piece.color]} on {ground}")


def _player(game: Game, side: chess.Color, left: float | None) -> str:
    name = "You" if side == game.person else f"Lancehead ({game.elo} Elo)" if game.elo else "Lancehead"
    clock = "" if left is None else f"  {clock_text(left)}"
    return f"{side_name(side)}: {name}{clock}"


def _last_moves(game: Game) -> list[str]:
    board, rows = game.board.copy(), dict[int, list[str]]()
    while board.move_stack:
        move = board.pop()
        if board.fullmove_number not in rows and len(rows) == _SHOWN_MOVES:
            break
        rows.setdefault(board.fullmove_number, ["...", ""])[board.turn == chess.BLACK] = board.san(move)
    return [f"{number:>3}. {white:8}{black}" for number, (white, black) in reversed(rows.items())]
