"""Many games between engines: which to play, the score, its statistics and the PGN file."""
