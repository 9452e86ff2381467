"""The HTML report: one page that needs no script, font, image or network."""

from collections import Counter
from pathlib import Path

import chess

from lancehead import identity
from lancehead.analysis import drawings
from lancehead.analysis.annotation import own_words
from lancehead.analysis.markup import Markup, tag
from lancehead.analysis.review import SEVERITIES, Fault, Outlook, Review
from lancehead.analysis.wording import counted, move_text, players, score_text
from lancehead.evaluation.explanation import Explanation, in_pawns
from lancehead.formats.pgn.games import BrokenGame

MAX_GAMES = 500  # browsers labour over a longer page
FEATURES_SHOWN = 5
_STYLE = Path(__file__).with_name("report.css")
_HEAD = Markup(
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">"
)


class HtmlReport:
    def __init__(self, title: str, effort: str) -> None:
        self._title, self._effort = title, effort
        self._contents: list[Markup] = []
        self._sections: list[Markup] = []
        self.games_left_out = 0

    def add(self, number: int, entry: Review | BrokenGame) -> None:
        anchor = f"game-{number}"
        if len(self._sections) == MAX_GAMES:
            self.games_left_out += 1
        elif isinstance(entry, BrokenGame):
            problem = f"Game {number} was not analysed. Line {entry.line}: {entry.cause}."
            self._sections.append(tag("section", tag("p", problem, class_="notice"), id=anchor))
            self._contents.append(tag("li", tag("a", "Not analysed", href=f"#{anchor}"), value=number))
        else:
            self._sections.append(_game(entry, anchor))
            link = tag("a", players(entry.game), href=f"#{anchor}")
            self._contents.append(tag("li", link, " ", _result(entry), value=number))

    def page(self, is_complete: bool) -> str:
        notices = [] if is_complete else ["The analysis was cut short. These are the games that it finished."]
        if self.games_left_out:
            notices.append(f"A report holds {MAX_GAMES} games, so this one leaves out {self.games_left_out:,}.")
        thresholds = ", ".join(f"{each.name} {each.threshold:.0%}" for each in SEVERITIES)
        body = tag(
            "body",
            drawings.shared_shapes(),
            tag("h1", self._title),
            tag("p", f"Analysed by {identity.FULL_NAME} {self._effort}. Scores are in pawns, for White."),
            *(tag("p", notice, class_="notice") for notice in notices),
            tag("nav", tag("ol", *self._contents)) if len(self._contents) > 1 else "",
            tag("main", *self._sections),
            tag(
                "footer",
                f"Winning chances count a draw as half. A move is marked by how much of them it loses: {thresholds}. ",
                "The pieces were drawn by Colin M. L. Burnett (GPL).",
            ),
        )
        head = tag("head", _HEAD, tag("title", self._title), tag("style", Markup(_STYLE.read_text(encoding="utf-8"))))
        return f"<!DOCTYPE html>\n{tag('html', head, body, lang='en')}\n"


def _game(review: Review, anchor: str) -> Markup:
    headers, nodes = review.game.headers, list(review.game.mainline())
    facts = (headers.get(name, "").replace(".??", "").strip("? ") for name in ("Event", "Site", "Date", "Variant"))
    return tag(
        "section",
        tag("h2", players(review.game), " ", _result(review)),
        tag("p", " · ".join(filter(None, facts)), class_="quiet"),
        drawings.graph(review, anchor) if nodes else tag("p", "This game has no moves."),
        tag("div", *(_tally(review, color) for color in chess.COLORS), class_="tallies"),
        *(_fault(fault, own_words(nodes[index]), f"{anchor}-{index + 1}") for index, fault in review.faults.items()),
        id=anchor,
    )


def _result(review: Review) -> Markup:
    return tag("span", review.game.headers["Result"].strip("*"), class_="result")


def _tally(review: Review, color: chess.Color) -> Markup:
    counts = Counter(fault.severity for fault in review.faults.values() if fault.board.turn == color)
    marks = (tag("span", counted(counts[each], each.name), class_=f"count {each.name}") for each in SEVERITIES)
    return tag("p", tag("b", chess.COLOR_NAMES[color].title()), *marks)


def _fault(fault: Fault, comment: str, anchor: str) -> Markup:
    severity, side = fault.severity, chess.COLOR_NAMES[fault.board.turn].title()
    move = move_text(fault.board, fault.played.moves[0]) + severity.symbol
    heading = tag(
        "header",
        tag("h3", move, " ", tag("span", severity.name, class_=f"count {severity.name}")),
        tag("p", f"{side}'s winning chances fall from {fault.better.chances:.0%} to {fault.played.chances:.0%}."),
    )
    details = tag(
        "div",
        _line("Played", fault.board, fault.played),
        _line("Better", fault.board, fault.better),
        tag("blockquote", comment) if comment else "",
        _differences(fault, side),
    )
    return tag("article", heading, drawings.diagram(fault), details, id=anchor)


def _line(label: str, board: chess.Board, outlook: Outlook) -> Markup:
    name = tag("b", f"{label} ({score_text(outlook.score)})", class_=label.lower())
    return tag("p", name, " ", board.variation_san(outlook.moves).replace(". ", "."), class_="line")


def _differences(fault: Fault, side: str) -> Markup:
    played, better = (_features(outlook.explanation) for outlook in (fault.played, fault.better))
    sign = 1 if fault.board.turn == chess.WHITE else -1
    changes = {key: sign * (played[key] - better[key]) for key in (*played, *better) if played[key] != better[key]}
    largest = sorted(changes, key=lambda key: -abs(changes[key]))[:FEATURES_SHOWN]
    rows = []
    for key in largest:
        change, kind = changes[key], "played" if changes[key] < 0 else "better"
        bar = tag("span", class_=f"bar {kind}", style=f"width:{abs(change / changes[largest[0]]):.0%}")
        name = tag("th", key[1], " ", tag("small", key[0]), scope="row")
        rows.append(tag("tr", name, tag("td", in_pawns(change), class_=kind), tag("td", bar)))
    caption = f"{side}'s gains and losses: the played line's end against the better line's."
    for label, outlook in (("played", fault.played), ("better", fault.better)):
        if outlook.score.is_mate() or outlook.end.is_stalemate():
            ending = "mate" if outlook.score.is_mate() else "stalemate"
            caption += f" The {label} line leads to {ending}, which outweighs any feature."
    return tag("table", tag("caption", caption), *rows) if rows else Markup()


def _features(explanation: Explanation) -> Counter[tuple[str, str]]:
    groups = [group for group in explanation.groups if group.name != "Tempo"]  # it tells only where a line was cut
    return Counter({(group.name, each.name): each.net for group in groups for each in group.features})
