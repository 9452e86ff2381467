"""The static evaluation: a weighted sum of named features."""
