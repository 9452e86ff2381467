"""A game with its variations, on its way to the page and back."""

import re
from typing import Annotated, Self

import chess
import chess.pgn
from msgspec import Meta, Struct, convert

from lancehead.errors import InputError
from lancehead.formats.fen import parse_fen
from lancehead.formats.pgn.comments import comments_of, set_comments, starting_comments_of
from lancehead.formats.pgn.glyphs import GLYPHS
from lancehead.ui.web.views import View
from lancehead.ui.web.views.moves import position_view, push_and_view

MAX_MOVES = 5000  # in one game, counting its variations
_COMMAND = re.compile(r"\[%[^\]]*\]")  # such as a clock reading: kept, but not shown as words
_SYMBOLS = {number: symbol for symbol, number in reversed(GLYPHS.items())}
_NO_BRACES = str.maketrans("{}", "()")


class Position(Struct):
    """As the page names one: with its history, which decides repetitions."""

    fen: str
    chess960: bool = False
    moves: Annotated[list[str], Meta(max_length=MAX_MOVES)] = []

    def board(self) -> chess.Board:
        board = parse_fen(self.fen, self.chess960)
        for uci in self.moves:
            board.push(legal_move(board, uci))
        return board


class Node(Struct, omit_defaults=True):
    parent: Annotated[int, Meta(ge=0)] = 0  # its place in the list
    uci: str = ""
    nags: list[Annotated[int, Meta(ge=0)]] = []
    preface: str = ""
    comment: str = ""
    commands: str = ""


class Tree(Struct):
    """The root comes first, and every other node after its parent and its elder siblings."""

    headers: dict[str, str]
    fen: str
    chess960: bool
    nodes: Annotated[list[Node], Meta(min_length=1, max_length=MAX_MOVES + 1)]

    @classmethod
    def of(cls, game: chess.pgn.Game) -> Self:
        if len((view := tree_view(game))["nodes"]) > MAX_MOVES + 1:
            raise InputError(f"a game may have up to {MAX_MOVES:,} moves, counting its variations")
        return convert(view, cls)

    def game(self) -> chess.pgn.Game:
        game, start = chess.pgn.Game(), parse_fen(self.fen, self.chess960)
        try:
            game.headers.update(self.headers)
        except ValueError as error:
            raise InputError(str(error)[:200]) from None
        game.setup(start)
        built: list[tuple[chess.pgn.GameNode, chess.Board]] = [(game, start)]
        for node in self.nodes[1:]:
            if node.parent >= len(built):
                raise InputError("a move comes before its parent")
            parent, board = built[node.parent][0], built[node.parent][1].copy(stack=False)
            board.push(move := legal_move(board, node.uci))
            built.append((parent.add_variation(move, starting_comment=_plain(node.preface), nags=node.nags), board))
        for node, (made, _) in zip(self.nodes, built, strict=True):
            set_comments(made, [_plain(node.comment), _plain(node.commands)])
        return game


def legal_move(board: chess.Board, uci: str) -> chess.Move:
    """A pass is legal too, unless in check, as annotators use it to show a threat."""
    try:
        if (move := board.parse_uci(uci)) or not board.is_check():
            return move
    except ValueError:
        pass
    raise InputError(f"{uci[:10]!r} is not a legal move in {board.fen()}")


def tree_view(game: chess.pgn.Game) -> View:
    """A `Tree`, with all that is needed to show each node."""
    start = game.board()
    nodes, pending = (
        [position_view(start) | _notes(game)],
        list[tuple[chess.pgn.GameNode, chess.Board]]([(game, start)]),
    )
    for parent, (node, board) in enumerate(pending):  # which grows as it is read
        for child in node.variations:
            after = board.copy(stack=False)
            nodes.append({"parent": parent, **push_and_view(after, child.move), **_notes(child)})
            pending.append((child, after))
    return {"headers": dict(game.headers), "fen": start.fen(), "chess960": start.chess960, "nodes": nodes}


def _notes(node: chess.pgn.GameNode) -> View:
    text, nags = " ".join(comments_of(node)), sorted(node.nags)
    notes = {
        "comment": _plain(_COMMAND.sub("", text)),
        "commands": " ".join(_COMMAND.findall(text)),
        "preface": " ".join(starting_comments_of(node)),
        "nags": nags,
        "glyphs": " ".join(_SYMBOLS.get(nag, "") for nag in nags).strip(),
        "clock": node.clock(),
    }
    return {name: value for name, value in notes.items() if value or value == 0}


def _plain(comment: str) -> str:
    """On one line and without braces, so that it stays a comment in PGN."""
    return " ".join(comment.translate(_NO_BRACES).split())
