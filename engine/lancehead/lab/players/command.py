"""Turns an engine's command, as the user typed it, into the words that start it. No shell is involved."""

import os
import shlex
import shutil
import sys

from lancehead.errors import InputError

OWN_ENGINE = "lancehead"
IN_PROCESS = "in-process"  # the same engine, inside the worker
_OWN_ARGUMENTS = ("uci", "--parameters")  # only listed options can be set


def command_words(command: str) -> list[str]:
    """Split a command. A program whose path has spaces is found with or without quotes around it."""
    if program := _find_program(command):
        return [program]
    words = _split(command)
    if not words:
        raise InputError("the engine's command is empty")
    if words[0] == OWN_ENGINE:
        # Without -P, a chess.py in the current folder would be imported in place of python-chess.
        return [sys.executable, "-P", "-m", "lancehead", *(words[1:] or _OWN_ARGUMENTS)]
    for length in range(len(words), 0, -1):
        if program := _find_program(" ".join(words[:length])):
            return [program, *words[length:]]
    raise InputError(f"cannot start the engine {command!r}: there is no such program, or it is not executable")


def is_own_engine(command: str) -> bool:
    """Whether the command is this installation, in a process of its own or not."""
    return command == IN_PROCESS or command.split()[:1] == [OWN_ENGINE]


def _split(command: str) -> list[str]:
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    if sys.platform == "win32":
        lexer.escape = ""  # there, a backslash separates folders
    try:
        return list(lexer)
    except ValueError as error:
        raise InputError(f"bad engine command {command!r}: {str(error).lower()}") from None


def _find_program(name: str) -> str | None:
    if name == OWN_ENGINE:  # always this installation, whatever is on the PATH
        return None
    name = os.path.expanduser(name)  # noqa: PTH111 (a Path would drop a leading "./")
    return shutil.which(name) or shutil.which(name, path=os.curdir)
