"""`lancehead tree`: small game trees, searched the textbook's ways and drawn with every step."""
