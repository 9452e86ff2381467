"""One game between two players: its opening, its clocks and its referee."""
