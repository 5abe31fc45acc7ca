"""A race along a numbered track, such as Snakes and Ladders."""
