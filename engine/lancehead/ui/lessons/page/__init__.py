"""A lesson as one HTML file, which needs no network and no scripts."""
