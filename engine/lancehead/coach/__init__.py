"""Turns a move into one true sentence: the engine's lines go to detectors, which return findings, worded last."""
