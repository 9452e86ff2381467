"""What surrounds the compiled search: limits, the clock, deepening, threads and reports."""
