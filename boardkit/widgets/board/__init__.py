"""A game on a board: its canvas, its controls and the panels beside it."""
