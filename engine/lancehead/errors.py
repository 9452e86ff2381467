"""The errors that users see as one line instead of a traceback."""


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


def printable(text: str) -> str:
    """Users' text with spaces for whatever could end a line or steer a terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
