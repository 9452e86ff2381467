"""For testers: players and their worker pools, games, matches, ratings, test suites and tuning."""
