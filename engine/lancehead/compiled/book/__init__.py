"""Replays games for `book build`, where python-chess would take nearly all the time."""
