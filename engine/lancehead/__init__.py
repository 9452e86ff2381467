"""Lancehead, a UCI chess engine. Every submodule is internal and may change in any release."""

__version__ = "0.1.0"
