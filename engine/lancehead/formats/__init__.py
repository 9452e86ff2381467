"""Readers and writers for the text and files that users bring."""
