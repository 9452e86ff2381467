"""Tunes the search's parameters by letting two versions of the engine play each other."""
