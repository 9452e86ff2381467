"""Plays through one game's tokens, with python-chess to judge the moves and build the tree."""

import re

import chess
import chess.pgn

from lancehead.errors import InputError
from lancehead.formats.moves import next_move_number
from lancehead.formats.pgn.glyphs import BEFORE_THE_MOVE, GLYPHS, glyph_number
from lancehead.formats.pgn.split import last_word
from lancehead.formats.pgn.tags import BINDING_TAGS, agreed_result, parse_result, parse_tag, set_up
from lancehead.formats.pgn.tokens import Token

MAX_VARIATION_DEPTH = 100
MAX_COMMENTS_PER_MOVE = 1000
_NOT_SAN = re.compile(r"^P|[:/()+#\s]|e\.p\.?|ep")
_MOVE_THEN_BRACE = re.compile(r"(?:[a-h][1-8]|O-O)[+#!?]*\s*\{")
# python-chess 2 holds tag values unescaped and escapes them on export; version 1 does neither.
_UNESCAPE_TAGS = '\\"' in str(chess.pgn.Game({"Event": '"'}))


class GameParser:
    """Turns one game's tokens into a tree, or raises InputError with `line` at the fault."""

    def __init__(self, chess960: bool, null_moves: bool) -> None:
        self.line = 0
        self.failed_to_castle = False
        self._chess960, self._null_moves = chess960, null_moves
        self._builder: chess.pgn.GameBuilder[chess.pgn.Game] = chess.pgn.GameBuilder()
        self._builder.begin_game()
        self._game = self._builder.result()
        self._boards: list[chess.Board] = []  # the main line's, then one for each open variation
        self._comments = 0  # since the last move
        self._move_is_due = False  # after a move number
        self._early_glyphs: list[int] = []  # that wait for their move

    def parse(self, tokens: list[Token]) -> chess.pgn.Game:
        self._read_tags([token for token in tokens if token.kind == "tag"])
        result = self._game.headers["Result"] = parse_result(self._game.headers["Result"])
        last = last_word(tokens)
        for token in tokens:
            self.line = token.line
            if token is last and token.text == result:  # after a double forfeit, "0-0" is no castling
                self._finish(result)
            else:
                self._read(token)
        self._add_early_glyphs()
        if len(self._boards) > 1:
            raise InputError("a variation is not closed")
        if self._move_is_due:
            raise InputError("the game is cut off after a move number")
        return self._game

    def _read_tags(self, tags: list[Token]) -> None:
        binding: dict[str, str] = {}
        for token in tags:
            name, value = parse_tag(token, _UNESCAPE_TAGS)
            if name in BINDING_TAGS:
                self.line = token.line
                if binding.setdefault(name, value) != value:
                    raise InputError(f"there are two different {name} tags")
            try:
                self._game.headers[name] = value
            except ValueError:
                raise InputError(f"bad tag name {name[:40]!r}") from None
        self._boards.append(set_up(self._game, self._chess960))

    def _read(self, token: Token) -> None:
        match token.kind:
            case "move" | "null":
                self._play(token)
            case "number":
                self._check_number(int(token.text.partition(".")[0]))
                self._move_is_due = True
            case "comment":
                self._add_comment(_parse_comment(token))
            case "glyph" if GLYPHS.get(token.text) in BEFORE_THE_MOVE:
                self._early_glyphs.append(GLYPHS[token.text])
            case "glyph":
                self._builder.visit_nag(glyph_number(token.text, mover=not self._boards[-1].turn))
            case "open":
                self._open_variation()
            case "close" if len(self._boards) > 1:
                self._add_early_glyphs()
                self._boards.pop()
                self._builder.end_variation()
            case "result":
                self._finish(parse_result(token.text))
            case "tag" | "dots" | "escape":
                pass
            case "unclosed":
                raise InputError("a comment is not closed")
            case "bad_tag":
                raise InputError(f"bad tag {token.text[:60]!r}")
            case _:
                raise InputError(f"{token.source.strip()[:40]!r} is not a move")

    def _play(self, token: Token) -> None:
        board = self._boards[-1]
        if token.kind == "null" and (board.is_check() or not (self._null_moves or len(self._boards) > 1)):
            raise InputError(f"null move at move {board.fullmove_number}")
        try:
            move = chess.Move.null() if token.kind == "null" else board.parse_san(_plain_san(token.text))
        except ValueError as error:
            self.failed_to_castle = _plain_san(token.text).startswith("O") and not board.chess960
            fault = "ambiguous" if isinstance(error, chess.AmbiguousMoveError) else "illegal"
            raise InputError(f"{fault} move {next_move_number(board)} {token.text}") from None
        self._builder.visit_move(board, move)
        board.push(move)
        self._comments, self._move_is_due = 0, False
        self._add_early_glyphs()

    def _add_early_glyphs(self) -> None:
        while self._early_glyphs:
            self._builder.visit_nag(self._early_glyphs.pop())

    def _add_comment(self, comment: str) -> None:
        self._comments += 1
        if self._comments > MAX_COMMENTS_PER_MOVE:  # python-chess takes quadratic time over them
            raise InputError(f"a move has more than {MAX_COMMENTS_PER_MOVE} comments")
        self._builder.visit_comment(comment)

    def _check_number(self, number: int) -> None:
        """Lost moves can leave a game legal, but not its numbering. Set-up games are numbered too freely to tell."""
        if number != (expected := self._boards[-1].fullmove_number) and "FEN" not in self._game.headers:
            raise InputError(f"move number {number} stands where {expected} is due")

    def _open_variation(self) -> None:
        if not self._boards[-1].move_stack:
            raise InputError("a variation stands before the move that it replaces")
        if len(self._boards) > MAX_VARIATION_DEPTH:
            raise InputError(f"variations are nested more than {MAX_VARIATION_DEPTH} deep")
        board = self._boards[-1].copy(stack=1)
        board.pop()
        self._boards.append(board)
        self._builder.begin_variation()

    def _finish(self, result: str) -> None:
        self._move_is_due = False
        if len(self._boards) == 1:
            self._game.headers["Result"] = agreed_result(self._game.headers["Result"], result)


def _parse_comment(token: Token) -> str:
    source = token.source.strip().lstrip("\ufeff")
    if source.startswith(";"):
        return source[1:].strip()
    if _MOVE_THEN_BRACE.search(source):  # it has swallowed the moves up to the end of the next comment
        raise InputError("a comment is not closed")
    return source[1:-1].strip()


def _plain_san(text: str) -> str:
    san = _NOT_SAN.sub("", text)
    return san.upper().replace("0", "O") if san[0] in "O0o" else san
