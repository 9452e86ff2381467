"""The engines of `lancehead analyse`, set up as its arguments say."""

import argparse
import logging
import os
from pathlib import Path

from chess.engine import EngineError, Limit

from lancehead.engine.library import Engine, is_managed
from lancehead.errors import InputError
from lancehead.files.progress import announce
from lancehead.options import OPTIONS, is_same_name
from lancehead.ui.cli.compile import load_with_progress


def limit_of(args: argparse.Namespace) -> Limit | None:
    return Limit(time=args.time, depth=args.depth, nodes=args.nodes) if args.time or args.depth or args.nodes else None


def option_value(args: argparse.Namespace, setting: str) -> int | None:
    """Of a numeric option, if it was given."""
    option = OPTIONS[setting]
    values = [int(option.parse(value)) for name, value in args.option if is_same_name(name, option.name)]
    return values[-1] if values else None


class EngineStarter:
    def __init__(self, args: argparse.Namespace) -> None:
        self._options = {"Move Overhead": "0"}
        for name, value in args.option:
            if is_same_name(name, "SyzygyPath"):  # the engine would only warn, as it must in the middle of a game
                for folder in filter(None, value.split(os.pathsep)):
                    os.scandir(Path(folder).expanduser()).close()
            if not is_managed(name):
                self._options[name] = value
        logger = logging.getLogger("lancehead")
        logger.handlers = [_OnceEach(logging.WARNING)]

    def __call__(self) -> Engine:
        load_with_progress()
        engine = Engine()
        try:
            engine.configure(self._options)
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
