"""A person's game against the engine: its state, clocks, opponent, advice and saving. It prints nothing."""
