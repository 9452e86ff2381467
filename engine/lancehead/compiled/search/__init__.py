"""The alpha-beta search."""
