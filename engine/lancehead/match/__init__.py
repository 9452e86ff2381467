"""Drives any UCI engine: games, matches and test suites, on this machine or a cluster."""
