"""Saving plots. matplotlib is optional, so a command asks for it before the work."""

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from lancehead.errors import InputError
from lancehead.files.atomic import replacing

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SUFFIXES = (".png", ".svg", ".pdf")
_MAX_BYTES = 1 << 26


def check_plot(path: Path) -> None:
    """Raise `InputError` now if no plot could be saved there after the work."""
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"{path}: the name of a plot must end in one of {', '.join(SUFFIXES)}")
    if not find_spec("matplotlib"):
        raise InputError("--plot needs matplotlib, which the extra 'plot' installs: pip install '.[plot]'")


def save_figure(figure: "Figure", path: Path, title: str | None = None) -> None:
    """The title goes among the file's metadata, where `has_title` finds it."""
    with replacing(path) as file:
        figure.savefig(file, format=path.suffix[1:].lower(), metadata=title and {"Title": title})


def has_title(path: Path, title: str) -> bool:
    """Whether the file is a plot that was saved with this title."""
    marks = (f"Title\0{title}", f"<dc:title>{title}</dc:title>", f"/Title ({title})")  # PNG, SVG and PDF
    return path.stat().st_size < _MAX_BYTES and any(map(path.read_bytes().count, map(str.encode, marks)))
