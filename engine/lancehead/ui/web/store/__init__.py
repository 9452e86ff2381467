"""What the board remembers, in one SQLite file: analyses, reviewed games, and the schedule of practice."""
