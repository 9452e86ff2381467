"""The screen and the keyboard, or the pipes that stand in for them."""

import io
import sys
from contextlib import AbstractContextManager, nullcontext, suppress

import chess
import rich.console

from lancehead.errors import InputError, printable
from lancehead.play.sitting import Sitting
from lancehead.ui.terminal.drawing import draw

MAX_LINE_LENGTH = 1000


class Console:
    def __init__(self, letters: bool = False) -> None:
        self._screen = screen = rich.console.Console(markup=False, highlight=False, emoji=False)
        self._keys = sys.stdin or io.StringIO()
        self.is_interactive = self._keys.isatty() and sys.stdout.isatty()
        self._in_colour = screen.color_system in ("256", "truecolor") and not screen.no_color
        self._with_figurines = not (letters or screen.options.ascii_only)
        if isinstance(self._keys, io.TextIOWrapper):
            self._keys.reconfigure(errors="replace")
        if self.is_interactive:
            with suppress(ImportError):  # Windows' console edits lines by itself
                import readline  # noqa: F401

    def say(self, text: str = "", style: str | None = None, *, wrap: bool = True) -> None:
        text = "\n".join(map(printable, text.split("\n")))
        self._screen.print(text, style=style, soft_wrap=not (wrap and self._screen.is_terminal))

    def warn(self, text: str) -> None:
        self.say(text, "yellow", wrap=False)

    def show(self, sitting: Sitting, bottom: chess.Color) -> None:
        times = {side: sitting.time_left(side) for side in chess.COLORS}
        self._screen.line()
        self._screen.print(draw(sitting.game, times, bottom, self._in_colour, self._with_figurines), soft_wrap=True)
        self._screen.line()

    def busy(self) -> AbstractContextManager[object]:
        return self._screen.status("Thinking", spinner="line") if self.is_interactive else nullcontext()

    def ask(self, prompt: str) -> str:
        """Raises `EOFError` when the input ends. A piped line is echoed, so that the output reads as a dialogue."""
        if self.is_interactive:
            try:
                return input(prompt).strip()
            except (EOFError, KeyboardInterrupt):
                self.say()  # the prompt's line is still open
                raise
        if not (line := self._keys.readline(MAX_LINE_LENGTH + 1)):
            raise EOFError
        if len(line) > MAX_LINE_LENGTH or "\0" in line:
            raise InputError(f"the input must be plain text, in lines of up to {MAX_LINE_LENGTH:,} characters")
        line = line.lstrip("\ufeff").strip()
        self.say(prompt + line)
        return line
