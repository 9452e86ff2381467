"""Standard output as a command prints to it: text from a file cannot steer the terminal."""

import sys
from contextlib import AbstractContextManager, redirect_stdout
from typing import Any, TextIO, cast

from lancehead.errors import visible


def controls_spelt_out() -> AbstractContextManager[object]:
    """Returns a context in which all that is printed passes through `visible`."""
    return redirect_stdout(sys.stdout and cast(TextIO, _Visible(sys.stdout)))


class _Visible:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._stream.write(visible(text))
        return len(text)
