"""Builds HTML so that a plain string is always text, and can never be taken for markup."""

import html


class Markup(str):
    """HTML that is ready to be written."""


def tag(name: str, /, *children: str, **attributes: object) -> Markup:
    """An underscore in an attribute's name is a hyphen, or is dropped from the end, as in `class_`."""
    pairs = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{html.escape(str(value))}"' for key, value in attributes.items()
    )
    content = "".join(child if isinstance(child, Markup) else html.escape(child) for child in children)
    return Markup(f"<{name}{pairs}>{content}</{name}>")
