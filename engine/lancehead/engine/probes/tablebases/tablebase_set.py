"""All the tables that one engine uses."""

import os
from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path

import chess

from lancehead.compiled.tablebase.probe import UNKNOWN, Tablebases, probe_mate
from lancehead.compiled.tablebase.records import MAX_PIECES
from lancehead.engine.probes.tablebases import builtin
from lancehead.engine.probes.tablebases.ranking import RootRanking, rank_moves
from lancehead.engine.probes.tablebases.syzygy import SyzygyFiles
from lancehead.native.bridge import to_position

_PATIENCE = 0.5  # seconds: enough for a five-piece set, so that it is ready for the first search


class TablebaseSet:
    """The built-in tables, and the Syzygy files of the last `open`."""

    def __init__(self, built_in_folder: Path = builtin.FOLDER) -> None:
        self._messages: deque[str] = deque()
        self.built_in = builtin.BuiltInTables(built_in_folder, self._messages.append)
        self._files = SyzygyFiles([], self.built_in.compiled, self._messages.append)

    @property
    def compiled(self) -> Tablebases:
        """Take it anew for each search. It stays valid, also when assigned to a field, whatever is opened later."""
        return self._files.compiled

    def open(self, path_text: str, patience: float | None = _PATIENCE) -> list[str]:
        """Use the folders of a SyzygyPath instead of the earlier ones, and return `take_messages()`.

        What is not ready after `patience` seconds is opened in the background, smallest tables first.
        """
        folders = [folder for part in path_text.split(os.pathsep) if (folder := part.strip().strip('"'))]
        self._files.abandon()
        wanted = [folder for folder in dict.fromkeys(folders) if folder != "<empty>"]
        self._files = SyzygyFiles(wanted, self.built_in.compiled, self._messages.append)
        self._files.finished.wait(patience)
        return self.take_messages()

    def take_messages(self) -> list[str]:
        """What has been found unusable since the last call: by `open`, in the background, or while ranking."""
        return [self._messages.popleft() for _ in range(len(self._messages))]

    def best_root_moves(
        self,
        board: chess.Board,
        moves: Iterable[chess.Move],
        use_rule50: bool = True,
        probe_limit: int = MAX_PIECES,
        should_stop: Callable[[], bool] = lambda: False,
    ) -> RootRanking | None:
        """Rank these legal moves, or return None if the Syzygy tables do not cover the position."""
        files = self._files
        if board.occupied.bit_count() > min(probe_limit, files.compiled.largest) or board.clean_castling_rights():
            return None
        return rank_moves(files, board, moves, use_rule50, should_stop)

    def mate_distances(self, board: chess.Board) -> dict[chess.Move, int]:
        """Each move's plies to mate, itself included: negative if it loses, 0 if it draws. Empty if not built in."""
        self.built_in.read_for(board)
        distances = {}
        for move in board.legal_moves:
            after = board.copy(stack=False)
            after.push(move)
            reply = 0 if after.is_insufficient_material() else probe_mate(self.built_in.compiled, to_position(after))
            if reply == UNKNOWN:
                return {}
            distances[move] = -reply
        return distances
