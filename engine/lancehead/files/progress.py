"""How a long job tells of its progress. Nothing is drawn here: a front end supplies the `Display`, or none is shown."""

from pathlib import Path
from typing import Literal, Self

Style = Literal["main", "step", "bytes"]


class Bar:
    """The work done so far, in `n`. This one shows nothing; a display's has the same members."""

    def __init__(self, done: int = 0) -> None:
        self.n = done

    def update(self, amount: int = 1) -> None:
        self.n += amount

    def set_postfix_str(self, note: str, refresh: bool = False) -> None:
        """Show a few words beside the bar, such as the score so far."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        pass


class Display:
    """Where progress and notices go. This one drops them. Worker processes get a copy, so it must pickle."""

    def bar(self, style: Style, total: int | None, unit: str, done: int, label: str | None) -> Bar:
        return Bar(done)

    def line(self, text: str) -> None:
        pass


_display = Display()


def show_on(display: Display) -> None:
    """Send all of this process's progress there from now on."""
    global _display
    _display = display


def current_display() -> Display:
    return _display


def progress_bar(total: int, unit: str, done: int = 0, label: str | None = None) -> Bar:
    """Returns a bar for the main work of a command."""
    return _display.bar("main", total, unit, done, label)


def passing_bar(total: int | None, unit: str, label: str | None = None) -> Bar:
    """Returns a bar for a step of the work, which goes when the step ends."""
    return _display.bar("step", total, unit, 0, label)


def reading_bar(*paths: Path) -> Bar:
    """Returns a bar that counts the bytes of the inputs. With a pipe among them it has no total."""
    from lancehead.files.inputs import size_of  # slow to import, and the engine must start at once

    sizes = [size_of(path) for path in paths]
    total = None if None in sizes else sum(filter(None, sizes))
    return _display.bar("bytes", total, "B", 0, paths[0].name if len(paths) == 1 else "Reading")


def announce(message: str) -> None:
    """Report something that the user should know, in Lancehead's name."""
    say(f"lancehead: {message}")


def say(line: str) -> None:
    """Report a piece of work that is done."""
    _display.line(line)
