"""Puts the board's modules and style sheets into one script and one style, since the report is one file."""

import posixpath
import re
from importlib.resources import files

from lancehead.ui.web import pictures

_IMPORT = re.compile(r'^import \{[^}]*\} from "([^"]+)";\n', re.MULTILINE)


def script(entry: str) -> str:
    """A module after all that it imports. They share one scope, so their top-level names must differ."""
    texts: dict[str, str] = {}

    def add(name: str) -> None:
        if name not in texts:
            text = _static(name)
            for imported in _IMPORT.findall(text):
                add(posixpath.normpath(posixpath.join(posixpath.dirname(name), imported)))
            texts[name] = _IMPORT.sub("", text)

    add(entry)
    return "\n".join(texts.values())


def style(*names: str) -> str:
    return "\n".join([*(_static(f"styles/{name}.css") for name in names), pictures.style_sheet()])


def _static(name: str) -> str:
    return files("lancehead.ui.web").joinpath("static", *name.split("/")).read_text("utf-8")
