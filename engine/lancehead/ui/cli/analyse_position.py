"""`lancehead analyse` for a position, or a file of them."""

import argparse
import json
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import chess
from chess.engine import Limit

from lancehead.errors import InputError, printable
from lancehead.formats.epd import parse_epd, position_lines
from lancehead.formats.fen import parse_fen
from lancehead.formats.moves import find_move
from lancehead.review.position import Question, answer_json, search, show
from lancehead.ui.cli.analyse import LINES, POSITION_SECONDS
from lancehead.ui.cli.analyse_engine import EngineStarter, limit_of, option_value


def run_on_text(text: str, args: argparse.Namespace) -> int:
    is_epd = ";" in text or any(field.isalpha() for field in text.split()[4:])
    board = parse_epd(Path("EPD"), 1, text, args.chess960).board if is_epd else parse_fen(text, args.chess960)
    return _answer([("", _question(board, args))], args)


def run_on_file(path: Path, lines: Iterable[str], args: argparse.Namespace) -> int:
    records = (parse_epd(path, number, text, args.chess960) for number, text in position_lines(path, lines))
    return _answer([(record.name, _question(record.board, args)) for record in records], args)


def _question(board: chess.Board, args: argparse.Namespace) -> Question:
    limit = limit_of(args) or Limit(time=None if args.infinite else POSITION_SECONDS)
    words = [word for text in args.moves or () for word in re.split(r"[,\s]+", text) if word]
    moves = list(dict.fromkeys(_parse_move(board, word) for word in words))
    lines = option_value(args, "multipv") or args.lines or len(moves) or (1 if args.mate else LINES)
    return Question(board, replace(limit, mate=args.mate), lines, moves)


def _parse_move(board: chess.Board, text: str) -> chess.Move:
    try:
        if move := find_move(board, re.sub(r"^\d+\.+|[!?]+$", "", text)):
            return move
    except chess.AmbiguousMoveError:
        raise InputError(f"--moves: {text!r} is ambiguous in {board.fen()}") from None
    raise InputError(f"--moves: {text[:40]!r} is not a legal move in {board.fen()}")


def _answer(questions: list[tuple[str, Question]], args: argparse.Namespace) -> int:
    with EngineStarter(args)() as engine:
        for index, (name, question) in enumerate(questions):
            if args.json:
                answer = search(engine, question, on_depth=lambda _: None)
                print(json.dumps({**answer_json(question.board, answer), "id": name or None}), flush=True)
            else:
                if name:
                    print("\n" * bool(index) + printable(name))
                answer = show(engine, question)
            if answer.was_interrupted and not (args.infinite and len(questions) == 1):
                raise KeyboardInterrupt
    return 0
