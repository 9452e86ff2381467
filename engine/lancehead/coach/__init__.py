"""Turns a move into one true sentence. The engine supplies lines, and each claim is checked on the board."""
