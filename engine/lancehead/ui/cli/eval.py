"""`lancehead eval`: what each group of features adds to a position's static evaluation."""

import argparse
import json
from pathlib import Path
from typing import TYPE_CHECKING

from lancehead.ui.cli.compile import load_with_progress

if TYPE_CHECKING:
    from lancehead.engine.evaluation.explanation import Contribution

EXAMPLE = 'lancehead eval "r1bq1rk1/pp2bppp/2n1pn2/8/2BP4/2N2N2/PP3PPP/R1BQR1K1 w - - 0 11"'
JSON_VERSION = 1


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("fen", nargs="*", metavar="FEN", help="the position (default: the starting position)")
    parser.add_argument("--chess960", action="store_true", default=None, help="read castling rights as Chess960's")
    parser.add_argument("--json", action="store_true", help="print JSON, with the features of each group")
    parser.add_argument("--men", action="store_true", help="show what each piece is worth where it stands")
    parser.add_argument("--weights", type=Path, metavar="FILE", help="a weights file (default: the built-in weights)")


def run(args: argparse.Namespace) -> int:
    import chess

    from lancehead.compiled.evaluation.evaluate import Evaluator
    from lancehead.engine.evaluation.explanation import explain, with_board
    from lancehead.engine.evaluation.weights import built_in_weights, read_weights
    from lancehead.engine.evaluation.worth import worth_diagram, worth_of_pieces
    from lancehead.formats.fen import parse_fen

    board = parse_fen(" ".join(args.fen or ["startpos"]), args.chess960)
    evaluator = Evaluator()
    (read_weights(args.weights) if args.weights else built_in_weights()).install(evaluator)
    load_with_progress()
    explanation = explain(evaluator, board)
    worths = worth_of_pieces(evaluator, board) if args.men else {}
    if args.json:
        groups = [_fields(group) | {"features": list(map(_fields, group.features))} for group in explanation.groups]
        fields = {"version": JSON_VERSION, "fen": board.fen(), "score": explanation.score.white().score()}
        pieces = {"men": {chess.square_name(square): worth for square, worth in worths.items()}} if args.men else {}
        print(json.dumps({**fields, "groups": groups, **pieces}, indent=2))
    else:
        print(with_board(board, explanation, worth_diagram(board, worths) if args.men else None))
    return 0


def _fields(part: "Contribution") -> dict[str, object]:
    return {"name": part.name, "white": part.white, "black": part.black, "net": part.net}
