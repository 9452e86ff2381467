"""The inner loops of learning: games that make training data, their records, and the teacher that labels them."""
