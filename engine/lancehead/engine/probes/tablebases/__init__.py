"""Endgame tablebases: the built-in distances to mate, and the user's Syzygy files."""

from lancehead.engine.probes.tablebases.ranking import RankedMove, RootRanking
from lancehead.engine.probes.tablebases.tablebase_set import TablebaseSet

__all__ = ["RankedMove", "RootRanking", "TablebaseSet"]
