"""Training data: making it, storing it and reading it."""
