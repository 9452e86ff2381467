"""Games in PGN, as people and programs really write it."""
