"""`lancehead analyse` for a position, or a file of them."""

import argparse
import json
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import chess
from chess.engine import InfoDict, Limit

from lancehead.coach.coach import Coach
from lancehead.coach.judgement import Judgement
from lancehead.coach.lines import Line
from lancehead.coach.scores import mates_in, score_text
from lancehead.engine.library import Engine
from lancehead.errors import InputError, printable
from lancehead.formats.diagram import diagram
from lancehead.formats.epd import parse_epd, position_lines
from lancehead.formats.fen import parse_fen
from lancehead.formats.moves import parse_move
from lancehead.formats.players import side_name
from lancehead.review.as_json import JSON_VERSION, Json, judgement_json, line_json
from lancehead.ui.cli.analyse.deepening import Answer, Question, Table, search
from lancehead.ui.cli.own_engines import EngineStarter, limit_of, option_value

_COMPARING = Limit(depth=16, nodes=300_000)
_ORNAMENTS = re.compile(r"\b\d+\s*[.…]+|[.…]{3}|…|[!?,]")


def run_on_board(board: chess.Board, args: argparse.Namespace) -> int:
    return _answer([("", _question(board, args))], args)


def run_on_text(text: str, args: argparse.Namespace) -> int:
    is_epd = ";" in text or any(field.isalpha() for field in text.split()[4:])
    board = parse_epd(Path("EPD"), 1, text, args.chess960).board if is_epd else parse_fen(text, args.chess960)
    return run_on_board(board, args)


def run_on_file(path: Path, lines: Iterable[str], args: argparse.Namespace) -> int:
    records = (parse_epd(path, number, text, args.chess960) for number, text in position_lines(path, lines))
    return _answer([(record.name, _question(record.board, args)) for record in records], args)


def _question(board: chess.Board, args: argparse.Namespace) -> Question:
    words = _ORNAMENTS.sub(" ", " ".join(args.moves or ())).split()
    if args.moves and not words:
        raise InputError("--moves names no move")
    moves = list(dict.fromkeys(parse_move(board, word) for word in words))
    lines = option_value(args, "multipv") or args.lines or len(moves)
    return Question(board, replace(limit_of(args), mate=args.mate), lines, moves)


def _answer(questions: list[tuple[str, Question]], args: argparse.Namespace) -> int:
    with EngineStarter(args, is_for_the_coach=bool(args.moves))() as engine:
        for index, (name, question) in enumerate(questions):
            if name and not args.json:
                print("\n" * bool(index) + printable(name))
            answer = _print_json(engine, question, name) if args.json else _show(engine, question)
            if answer.was_interrupted and not (args.infinite and len(questions) == 1):
                raise KeyboardInterrupt
    return 0


def _show(engine: Engine, question: Question) -> Answer:
    board, side = question.board, side_name(question.board.turn)
    print(f"{diagram(board)}\n")
    if not any(board.legal_moves):
        print(f"{side} is {'checkmated' if board.is_check() else 'stalemated'}.")
        return Answer([], False)
    print(f"{side} to move. Scores are in pawns. They and the winning chances are White's.\n")
    table = Table(board)
    answer = search(engine, _with_a_rival(engine, question), table.add)
    table.add(answer.infos)
    lines = [_line(board, info) for info in answer.infos]
    print()
    if question.limit.mate:
        length = mates_in(next(line.score for line in lines if _is_asked_for(question, line)))
        is_found = length and length <= question.limit.mate
        print(f"Mate in {length}." if is_found else f"No mate in {question.limit.mate} was found.")
    for line in lines:
        if judgement := _judgement(engine, question, line, lines[0]):
            print(f"{_named(line)}: {judgement.mark.name}. {judgement.sentence}")
        elif question.moves and line is not lines[0]:
            print(_named(line))
    print(f"Best {'of these' if len(question.moves) > 1 else 'move'}: {_named(lines[0])}", flush=True)
    return answer


def _print_json(engine: Engine, question: Question, name: str) -> Answer:
    answer = search(engine, _with_a_rival(engine, question), on_depth=lambda _: None)
    lines = [_line(question.board, info) for info in answer.infos]

    def as_json(line: Line, info: InfoDict) -> Json:
        judgement = _judgement(engine, question, line, lines[0])
        verdict = judgement and judgement_json(judgement)
        return {**line_json(line), "depth": info["depth"], "nodes": info["nodes"], "verdict": verdict}

    pairs = zip(lines, answer.infos, strict=True)
    asked_for = [as_json(line, info) for line, info in pairs if _is_asked_for(question, line)]
    best = line_json(lines[0]) if lines else None
    result = {"version": JSON_VERSION, "id": name or None, "fen": question.board.fen(), "lines": asked_for}
    print(json.dumps({**result, "best": best}), flush=True)
    return answer


def _with_a_rival(engine: Engine, question: Question) -> Question:
    """A single move is searched beside the best of the others, which takes half of any time to find."""
    others = [move for move in question.board.legal_moves if move not in question.moves]
    if len(question.moves) != 1 or not others:
        return question
    limit = replace(question.limit, time=question.limit.time and question.limit.time / 2)
    is_endless = not (limit.time or limit.depth or limit.nodes)
    rival = engine.analyse(question.board, _COMPARING if is_endless else limit, root_moves=others)["pv"][0]
    return Question(question.board, limit, 2, [*question.moves, rival])


def _is_asked_for(question: Question, line: Line) -> bool:
    """False only for a single move's rival."""
    return not question.moves or line.moves[0] in question.moves


def _judgement(engine: Engine, question: Question, line: Line, best: Line) -> Judgement | None:
    """A single move always gets one. Of several, those that are errors beside the best do."""
    coach = Coach(engine, _COMPARING)
    if question.moves == [line.moves[0]]:
        return coach.explain_line(line, best)
    return coach.compare(line, best) if len(question.moves) > 1 and line is not best else None


def _line(board: chess.Board, info: InfoDict) -> Line:
    return Line(board, info["pv"], info["score"].relative)


def _named(line: Line) -> str:
    return f"{line.board.san(line.moves[0])} ({score_text(line.pov_score)})"
