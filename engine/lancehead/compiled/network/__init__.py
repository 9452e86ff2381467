"""The optional evaluation: a small neural network, in integers."""
