"""Trains the network: `model` drives `tile`s, each a slice of the layers in `transformer` and `output`."""
