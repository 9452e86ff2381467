"""The machine code: building, caching and loading it, its memory, and the bridge to python-chess."""
