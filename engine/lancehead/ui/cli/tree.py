"""`lancehead tree`: draws a game tree, and compares the textbook's searches on it."""

import argparse
import re
from typing import TYPE_CHECKING, Any

from lancehead.errors import InputError
from lancehead.ui.cli.arguments import whole_number
from lancehead.ui.cli.outputs import add_output, add_overwrite

if TYPE_CHECKING:
    from lancehead.ui.lessons.subject import Subject

EXAMPLE = """lancehead tree "4k3/8/2p5/3p4/8/8/3Q4/4K3 w" --depth 3 --html tree.html
  lancehead tree tictactoe X../.O./...
  lancehead tree "[[3,12,8],[2,4,6],[14,5,2]]"
  lancehead tree "[[(1,2,6),(4,2,3)],[(6,1,2),(7,4,1)]]\""""
CHESS_DEPTH, MAX_DEPTH = 2, 64
_TIC_TAC_TOE = re.compile(r"tic[- ]?tac[- ]?toe(.*)", re.IGNORECASE | re.DOTALL)


def configure(parser: argparse.ArgumentParser) -> None:
    plies = whole_number(1, MAX_DEPTH)
    parser.add_argument("game", nargs="+", metavar="FEN|tictactoe|LISTS", help="a position, startpos, or a typed tree")
    summary = f"plies to search (default: {CHESS_DEPTH} for chess, else to the end)"
    parser.add_argument("--depth", type=plies, metavar="N", help=summary)
    parser.add_argument("--draw", type=plies, metavar="N", help="plies to draw (default: what fits in 1,000 lines)")
    searches = ("minimax", "alpha-beta", "ordered")
    parser.add_argument("--search", choices=searches, help="the search to draw (default: alpha-beta)")
    add_output(parser, "--html", help="also write a page that draws all three")
    add_overwrite(parser, "replace that file if it exists")
    parser.add_argument("--chess960", action="store_true", default=None, help="read castling rights as Chess960's")
    typed = parser.add_argument_group("for a typed tree")
    typed.add_argument("--players", type=int, choices=(2, 3), help="with 3, a leaf may also be written as [1,2,6]")
    typed.add_argument("--min-first", action="store_true", help="MIN moves at the root")


def run(args: argparse.Namespace) -> int:
    from lancehead.files.atomic import write_atomically
    from lancehead.files.progress import passing_bar
    from lancehead.ui.lessons.lesson import Lesson, check_size
    from lancehead.ui.lessons.page.render import as_html
    from lancehead.ui.lessons.plain_chess import PlainChess
    from lancehead.ui.lessons.text import as_text
    from lancehead.ui.lessons.tree import grow

    subject = _subject(args)
    if subject.is_terminal(root := subject.initial_state()):
        raise InputError("the game is over in this position, so there is no tree")
    if args.search not in (None, "minimax") and not subject.has_opposite_interests:
        raise InputError("alpha-beta needs two players with opposite interests")
    depth = args.depth or (CHESS_DEPTH if isinstance(subject, PlainChess) else MAX_DEPTH)
    if isinstance(subject, PlainChess):
        check_size(subject, depth)
    with passing_bar(len(list(subject.actions(root))), "move") as bar:
        lesson = Lesson(subject, grow(subject, depth, bar.update))
    searches = {search.key: search for search in lesson.searches}
    text = as_text(lesson, searches.get(args.search or "alpha-beta", searches["minimax"]), args.draw)
    if args.html:
        write_atomically(args.html, as_html(lesson))
    print(text)
    return 0


def _subject(args: argparse.Namespace) -> "Subject[Any, Any]":
    from lancehead.formats.fen import parse_fen
    from lancehead.ui.lessons.nested_lists import NestedLists
    from lancehead.ui.lessons.plain_chess import PlainChess
    from lancehead.ui.lessons.tic_tac_toe import TicTacToe

    text = " ".join(args.game).strip()
    if text.startswith(("[", "(")):
        return NestedLists(text, args.players, args.min_first)
    if args.players == 3 or args.min_first:
        raise InputError("--players and --min-first are for a tree typed as nested lists")
    if match := _TIC_TAC_TOE.fullmatch(text):
        return TicTacToe.parse(match[1])
    if "/" not in text and text != "startpos":
        raise InputError(f"{text[:60]!r} is not a FEN, startpos, tictactoe or a tree such as [[3,12],[2,4]]")
    return PlainChess(parse_fen(text, args.chess960))
