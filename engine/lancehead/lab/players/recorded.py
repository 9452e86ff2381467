"""A player as a run records it, to resume by: what its command and options lead to."""

from contextlib import suppress
from pathlib import Path

from lancehead.engine.recorded import recorded_options, recorded_settings
from lancehead.errors import InputError
from lancehead.files.resuming import file_fingerprint
from lancehead.lab.players.command import command_words, is_own_engine
from lancehead.lab.players.player import EngineSpec


def recorded_player(spec: EngineSpec) -> dict[str, object]:
    """Its `options` and `files`, and our own engine's `evaluation` or another's `program`.

    What cannot be read here counts by its name: it may be on a cluster's workers, and else the player will say so.
    """
    with suppress(InputError, OSError):
        if is_own_engine(spec.command):
            return recorded_settings(spec.options)
        return recorded_options(spec.options) | {"program": file_fingerprint(Path(command_words(spec.command)[0]))}
    return recorded_options(spec.options)
