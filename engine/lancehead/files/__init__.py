"""Plumbing for files and long jobs: opening text, atomic writes, journals and progress bars."""
