"""The commands' argument parser. Of a flag that is given twice, argparse alone drops the first value without a word."""

import argparse
from pathlib import Path
from typing import Any, NoReturn

from lancehead.errors import visible
from lancehead.files.progress import announce


class Parser(argparse.ArgumentParser):
    def __init__(self, **details: Any) -> None:
        super().__init__(**details)
        self.register("action", None, _Store)

    def error(self, message: str) -> NoReturn:
        super().error(visible(message))  # it may quote a file's name, as the shell found it


class _Store(argparse.Action):
    """Lists are joined, and a second file is refused. Of two settings the last holds, so that a script can override."""

    def __call__(self, parser: object, namespace: argparse.Namespace, value: Any, flag: str | None = None) -> None:
        earlier = getattr(namespace, self.dest, self.default)
        if earlier is not self.default and earlier != value:
            if self.nargs == argparse.ONE_OR_MORE:
                value = [*earlier, *value]
            elif isinstance(value, Path) or self.metavar == "FILE":
                raise argparse.ArgumentError(self, f"it takes one file, not both {earlier} and {value}")
            elif isinstance(value, str):
                announce(f"{flag} is given twice, so {value!r} takes the place of {earlier!r}")
        setattr(namespace, self.dest, value)
