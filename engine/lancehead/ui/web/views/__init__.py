"""What the pages' scripts are told. Every move comes with the FEN after it, so that they need none of the rules."""

from typing import Any

View = dict[str, Any]
