"""Learning the evaluation: training data, and fitting the weights to it."""
