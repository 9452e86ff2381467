"""The engines that a command runs in its own process, set up as its arguments say."""

import argparse
import logging
import os
from pathlib import Path
from typing import cast

from chess.engine import ConfigValue, EngineError, Limit

from lancehead.engine.library import Engine, is_managed
from lancehead.engine.recorded import recorded_settings
from lancehead.errors import InputError
from lancehead.files.progress import announce
from lancehead.options import OPTIONS, is_same_name
from lancehead.review.reviewer import strongest
from lancehead.ui.cli.compile import load_with_progress


def limit_of(args: argparse.Namespace) -> Limit:
    return Limit(time=args.time, depth=args.depth, nodes=args.nodes)


def option_value(args: argparse.Namespace, setting: str) -> int | None:
    """Of a numeric option, if it was given."""
    option = OPTIONS[setting]
    values = [int(option.parse(value)) for name, value in args.option if is_same_name(name, option.name)]
    return values[-1] if values else None


class EngineStarter:
    def __init__(self, args: argparse.Namespace, *, is_for_the_coach: bool) -> None:
        options: dict[str, ConfigValue] = {}
        for name, value in args.option:
            if is_same_name(name, "SyzygyPath"):  # the engine would only warn, as it must in the middle of a game
                for folder in filter(None, value.split(os.pathsep)):
                    os.scandir(Path(folder).expanduser()).close()
            if not is_managed(name):
                options[name] = value
        self._options = strongest(options) if is_for_the_coach else options
        logger = logging.getLogger("lancehead")
        logger.handlers = [_OnceEach(logging.WARNING)]

    def settings(self) -> dict[str, object]:
        """What a review records of its engine. Which evaluation is in force counts, not how it was asked for."""
        settings = recorded_settings((name, str(value)) for name, value in self._options.items())
        options = cast(dict[str, str], settings["options"]).items()
        return settings | {"options": {name: text for name, text in options if not is_same_name(name, "Use NNUE")}}

    def __call__(self, *, is_on_the_clock: bool = False) -> Engine:
        load_with_progress()
        engine = Engine()
        try:
            engine.configure(self._options if is_on_the_clock else {"Move Overhead": 0, **self._options})
        except EngineError as error:
            engine.close()
            raise InputError(str(error)) from None
        return engine


class _OnceEach(logging.Handler):
    """Every engine has the same options, and so the same complaints."""

    def __init__(self, level: int) -> None:
        super().__init__(level)
        self._said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()) not in self._said:
            self._said.add(message)
            announce(message)
