"""Analysis for people: the best lines of a position, annotated games and the HTML report."""
