"""What a game's tags say: their values, the result and the first position."""

import re
from contextlib import suppress

import chess
import chess.pgn

from lancehead.errors import InputError
from lancehead.formats.fen import parse_fen
from lancehead.formats.pgn.split import tag_name
from lancehead.formats.pgn.tokens import Token

BINDING_TAGS = ("FEN", "Variant", "Result")  # they change what the moves mean
_PROPER_NAMES = {name.lower(): name for name in BINDING_TAGS}
_STANDARD_NAMES = {"", "?", "standard", "chess", "normal", "classical", "fromposition"}
_CHESS960_NAMES = {"chess960", "960", "frc", "fischerandom", "fischerrandom", "freestyle"}
_RESULTS = {"10": "1-0", "01": "0-1", "½": "1/2-1/2", "½½": "1/2-1/2"}
_FORFEIT = re.compile(r"0-0|(?:1/2|½)-0|0-(?:1/2|½)|[-+][-:/]?[-+]")  # results that the standard has no word for


def parse_tag(token: Token, unescape: bool = True) -> tuple[str, str]:
    name = tag_name(token)
    value = token.source[-len(token.text) :][token.text.index('"') + 1 : token.text.rindex('"')]
    return _PROPER_NAMES.get(name.lower(), name), re.sub(r'\\([\\"])', r"\1", value) if unescape else value


def parse_result(text: str) -> str:
    """The standard's spelling, or `*`. The result of a forfeit stays as it is."""
    if _FORFEIT.fullmatch(text.strip()):
        return text.strip()
    return _RESULTS.get(re.sub(r"[^\d½*]", "", re.sub(r"1/2|0\.5", "½", text)), "*")


def agreed_result(tagged: str, ending: str) -> str:
    """The result, from that of the tag and that at the end of the moves."""
    if "*" not in (tagged, ending) and tagged != ending and not _FORFEIT.fullmatch(tagged):
        raise InputError(f"the Result tag says {tagged}, but the moves end in {ending}")
    return tagged if ending == "*" else ending


def set_up(game: chess.pgn.Game, chess960: bool) -> chess.Board:
    """The first position. Tags that would make `game.board()` give another are corrected."""
    variant = re.sub(r"[\s_-]", "", game.headers.get("Variant", "").lower())
    if variant not in _STANDARD_NAMES | _CHESS960_NAMES:
        raise InputError(f"the variant {game.headers['Variant'][:40]!r} is not supported")
    if "FEN" not in game.headers and "Variant" not in game.headers and not chess960:
        return chess.Board()
    fen = game.headers.get("FEN", "").strip() or chess.STARTING_FEN
    shuffled = parse_fen(fen, chess960=True).chess960_pos() not in (None, chess.Board().chess960_pos())
    board = parse_fen(fen, chess960=True if chess960 or shuffled or variant in _CHESS960_NAMES else None)
    with suppress(ValueError):
        tagged = game.board()
        if (tagged.chess960, tagged.fen(), tagged.is_valid()) == (board.chess960, board.fen(), board.is_valid()):
            return board
    game.setup(board)
    return board
