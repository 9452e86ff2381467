"""The routes behind each page. They translate between JSON and the game, the coach and the review, and no more."""
