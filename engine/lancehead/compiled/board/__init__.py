"""The rules of chess."""
