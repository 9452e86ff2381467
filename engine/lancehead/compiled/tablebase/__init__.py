"""Endgame tables inside the search: Syzygy's win, draw or loss, and our own distances to mate."""
