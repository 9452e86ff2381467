"""The Python around the compiled code: its cache, memory, clocks, threads and iterative deepening."""
