"""Test suites: positions with a known answer."""
