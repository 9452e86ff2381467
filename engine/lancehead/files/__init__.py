"""Plumbing for files and long jobs: inputs and their text, atomic writes, journals, progress and plots."""
