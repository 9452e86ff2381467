"""Whatever plays moves, and the pools that keep players busy here or on Dask."""
