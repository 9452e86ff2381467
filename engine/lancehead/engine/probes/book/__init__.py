"""Polyglot opening books: the format, playing from a book, and making one from games."""

from lancehead.engine.probes.book.reader import BUILT_IN, Book, BookMove

__all__ = ["BUILT_IN", "Book", "BookMove"]
