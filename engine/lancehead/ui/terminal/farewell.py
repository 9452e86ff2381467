"""Says where the game is, and how to go on with it."""

import os
import shlex
import subprocess
from collections.abc import Sequence

from lancehead.play.game import Game
from lancehead.play.game_file import folder
from lancehead.play.keeper import Keeper
from lancehead.ui.terminal.console import Console

_command_line = subprocess.list2cmdline if os.name == "nt" else shlex.join


def take_leave(game: Game, keeper: Keeper, console: Console, flags: Sequence[str]) -> None:
    """`flags` are those that resuming needs again, since the file does not hold them."""
    if str(keeper.path) == os.devnull or not keeper.has_begun:
        return
    if not keeper.is_saved:  # a save has failed, or was interrupted
        keeper.save()
    if not keeper.is_saved:
        console.say(f"\nThe game could not be saved, so here it is:\n\n{game.text()}", wrap=False)
        return
    path = keeper.path
    if game.ending:
        advice = f"To review it: {_command_line(['lancehead', 'analyse', str(path), '--html', 'review.html'])}"
    else:
        where = ["--resume"] if path.parent == folder() else ["--pgn", str(path)]
        advice = f"To go on: {_command_line(['lancehead', 'play', *where, *flags])}"
    console.say(f"The game is saved in {path}\n{advice}", wrap=False)
