"""Turns the compiled functions into one object file. The only importer of numba."""
