"""What results say of strength: Elo and the SPRT for two players, and ratings for many."""
