"""The errors that users see as one line instead of a traceback, and how their own text is shown to them."""

_CONTROLS = (*range(0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A))  # the last reorder text
_SPELT_OUT = {code: ascii(chr(code))[1:-1] for code in _CONTROLS if chr(code) not in "\n\t"}


class InputError(ValueError):
    """Something that the user gave is wrong. The message is one line that names it and the cause."""


class CompileError(InputError):
    """The compiled sources have been edited into something that cannot be built. The message may be long."""


def describe(error: Exception) -> str:
    """Word an error for the user: an operating system's error as its file and cause, without the number."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)


def out_of_memory(error: MemoryError) -> str:
    return f"out of memory: {error}" if str(error) else "out of memory"


def visible(text: str) -> str:
    """The text with whatever could steer a terminal spelt out, as in `\\x1b`. Its lines and tabs stay."""
    return text.translate(_SPELT_OUT)


def printable(text: str) -> str:
    """The same on one line: what would end it, or cannot be seen, becomes a space."""
    spaced = "".join(" " if letter.isspace() else letter for letter in text)
    return "".join(letter if letter.isprintable() else " " for letter in visible(spaced))
