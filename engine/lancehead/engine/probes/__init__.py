"""Knowledge that is looked up instead of searched for: opening books and endgame tablebases."""
