"""Analysis for people: the best lines of a position, reviews of games, a player's summary and puzzles."""
