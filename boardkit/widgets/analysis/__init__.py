"""Asking about a position or a game: the editor, experiments and the review."""
