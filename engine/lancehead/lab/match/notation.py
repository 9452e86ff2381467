"""A match game as PGN, and its outcome back from the tags."""

import re
from collections.abc import Iterator, Mapping

import chess
import chess.engine

from lancehead.errors import InputError
from lancehead.formats.moves import next_move_number
from lancehead.formats.players import side_name
from lancehead.lab.games.game import GameRecord
from lancehead.lab.games.limits import Limit
from lancehead.lab.games.notation import format_score, plain
from lancehead.lab.match.tally import Outcome
from lancehead.lab.players.player import Reply
from lancehead.lab.ratings.crosstable import WHITE_HALF_POINTS
from lancehead.play.rules import Fault

SETTINGS_TAG = "LanceheadMatch"
LINE_LENGTH = 79
_FAULT_TAG = "EngineFault"
_TERMINATIONS = {
    Fault.TIME_LOSS: "time forfeit",
    Fault.CRASH: "abandoned",
    Fault.HANG: "abandoned",
    Fault.ILLEGAL_MOVE: "rules infraction",
}
_FAULTS = {f"{side_name(side)}: {fault}": (fault, side) for fault in Fault for side in chess.COLORS}


def first_line(event: str) -> str:
    return f'[Event "Lancehead {event}"]'


def format_game(record: GameRecord, outcome: Outcome, event: str, settings: str) -> str:
    tags = [f'[{name} "{plain(value)}"]' for name, value in _tags(record, outcome)]
    tags.append(f'[{SETTINGS_TAG} "{settings}"]')
    lines = [""]
    for word in _movetext(record):
        if lines[-1] and len(lines[-1]) + len(word) >= LINE_LENGTH:
            lines.append("")
        lines[-1] += f" {word}" if lines[-1] else word
    return "\n".join([first_line(event), *tags, "", *lines, "", ""])


def parse_outcome(tags: Mapping[str, str]) -> Outcome:
    if (
        not (round_ := re.fullmatch(r"([1-9][0-9]{0,8})\.([12])", tags["Round"]))
        or tags["Result"] not in WHITE_HALF_POINTS
    ):
        raise InputError("its Round or Result tag has been changed")
    number = 2 * (int(round_[1]) - 1) + int(round_[2]) - 1
    fault, culprit = _FAULTS.get(tags.get(_FAULT_TAG, ""), (None, None))
    return Outcome(number, tags["White"], tags["Black"], tags["Result"], fault, culprit)


def round_name(number: int) -> str:
    """The pair, and the game within it."""
    return f"{number // 2 + 1}.{number % 2 + 1}"


def _tags(record: GameRecord, outcome: Outcome) -> Iterator[tuple[str, str]]:
    opening, ending = record.spec.opening, record.ending
    yield "Site", "?"
    yield "Date", f"{record.started:%Y.%m.%d}"
    yield "Round", round_name(outcome.number)
    yield "White", outcome.white
    yield "Black", outcome.black
    yield "Result", outcome.result
    if opening.chess960:
        yield "Variant", "Chess960"
    if opening.chess960 or opening.fen != chess.STARTING_FEN:
        yield "SetUp", "1"
        yield "FEN", opening.fen
    yield "Time", f"{record.started:%H:%M:%S}"
    yield from _limit_tags(record.spec.limit, record.spec.black_limit or record.spec.limit)
    yield "PlyCount", str(len(opening.moves) + len(record.replies))
    if ending.fault and ending.culprit is not None:
        yield "Termination", _TERMINATIONS[ending.fault]
        yield _FAULT_TAG, f"{side_name(ending.culprit)}: {ending.fault}"
    else:
        yield "Termination", "adjudication" if ending.adjudicated else "normal"


def _limit_tags(white: Limit, black: Limit) -> Iterator[tuple[str, str]]:
    """Limits that differ get a tag for each side, as in Cute Chess."""
    for side, limit in ({"": white} if white == black else {"White": white, "Black": black}).items():
        yield f"{side}TimeControl", str(limit.clock or "-")
        if not limit.clock:
            yield f"{side}SearchLimit", str(limit)


def _movetext(record: GameRecord) -> Iterator[str]:
    board = record.spec.opening.board().root()
    moves = [(move, ["book"]) for move in record.spec.opening.moves]
    moves += [(reply.move, [_comment(reply)]) for reply in record.replies]
    if moves:
        moves[-1][1].append(plain(record.ending.reason))
    else:
        yield f"{{{plain(record.ending.reason)}}}"
    for move, remarks in moves:
        yield f"{next_move_number(board)} {board.san_and_push(move)}"
        yield f"{{{', '.join(remarks)}}}"
    yield record.ending.result


def _comment(reply: Reply) -> str:
    """As other match runners write it: `+0.31/12 0.052s`."""
    seconds = f"{reply.seconds:.3f}s"
    if reply.score is None:
        return seconds
    return f"{format_score(reply.score, mate_in_plies=True)}/{reply.depth or 0} {seconds}"
