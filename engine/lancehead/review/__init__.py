"""Reviews of games. The `reviewer` makes one `record` of a game, and every output is rendered from that."""
