"""Saving plots. matplotlib is optional, so a command asks for it before the work."""

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from lancehead.errors import InputError
from lancehead.files.atomic import replacing

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SUFFIXES = (".png", ".svg", ".pdf")


def require_matplotlib() -> None:
    if not find_spec("matplotlib"):
        raise InputError("--plot needs matplotlib, which the extra 'plot' installs: pip install '.[plot]'")


def save_figure(figure: "Figure", path: Path) -> None:
    with replacing(path) as file:
        figure.savefig(file, format=path.suffix[1:].lower())
